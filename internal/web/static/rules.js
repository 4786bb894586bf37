// A game's whole rules, taken from its own page when somebody opens them.

const section = /** @type {HTMLDetailsElement} */ (document.querySelector('#whole'));
const link = /** @type {HTMLAnchorElement} */ (section.querySelector('a'));
const body = /** @type {HTMLElement} */ (section.querySelector('.rules'));

let wanted = '';
let shown = '';

/** @param {string} game its name, or empty if there is none */
export function offerRules(game) {
  wanted = game;
  section.hidden = !game;
  link.href = `rules/${encodeURIComponent(game)}`;
  load();
}

async function load() {
  const game = wanted;
  if (!section.open || !game || game === shown) return;
  shown = game;
  body.replaceChildren();
  const page = await fetch(link.href).then((response) => response.text(), () => '');
  if (game !== shown) return;
  const rules = new DOMParser().parseFromString(page, 'text/html').querySelector('.rules');
  if (rules) {
    // A picture's address is relative to the page that it came from.
    for (const picture of rules.querySelectorAll('img')) picture.src = new URL(picture.getAttribute('src') ?? '', link.href).href;
    body.replaceChildren(...rules.children);
  } else {
    body.textContent = 'The table does not answer. Close this and open it to try again.';
    shown = '';
  }
}

section.addEventListener('toggle', load);
