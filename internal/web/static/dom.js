// Making and finding elements. Text goes in as text, never as markup.

export const $ = (selector) => document.querySelector(selector);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Sets custom properties, which the style sheets turn into places and colours.
export function style(target, variables) {
  for (const [name, value] of Object.entries(variables)) {
    target.style.setProperty(`--${name}`, value ?? '');
  }
  return target;
}

// Leaves unchanged text alone, so that a screen reader does not repeat it.
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
