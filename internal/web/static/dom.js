// Making and finding elements. Text goes in as text, never as markup.

/** @param {string} selector of an element that the page has */
export const $ = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Sets custom properties, which the style sheets turn into places and colours.
 * @param {HTMLElement} target
 * @param {Record<string, string | number | null | undefined>} variables
 */
export function style(target, variables) {
  for (const [name, value] of Object.entries(variables)) {
    target.style.setProperty(`--${name}`, String(value ?? ''));
  }
  return target;
}

/**
 * Leaves unchanged text alone, so that a screen reader does not repeat it.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
