// The stage is one stop for Tab, and the arrow keys go about it.

import { isTray, places, stage } from './stage.js';

/** @typedef {import('./stage.js').Place} Place */

/** @type {Record<string, number[]>} */
const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Makes one place the stage's stop for Tab. */
export function rove(to = 'south') {
  for (const [name, { node }] of places) node.tabIndex = name === to ? 0 : -1;
}

/**
 * The place at which an event was aimed, or "".
 * @param {Event} event
 */
export const placeOf = (event) => /** @type {HTMLElement} */ (event.target).dataset.place ?? '';

/**
 * The nearest place in a direction, with a strong liking for straight ahead.
 * @param {Place} from
 * @param {number[]} direction
 */
function neighbour(from, [dx, dy]) {
  let best, least = Infinity;
  for (const [name, place] of places) {
    if (dx && isTray(name)) continue;
    const x = isTray(name) ? 0 : place.x - from.x, y = place.y - from.y;
    const ahead = x * dx + y * dy, aside = Math.abs(x * dy + y * dx);
    if (ahead > 0.1 && ahead + 3 * aside < least) [best, least] = [place, ahead + 3 * aside];
  }
  return best;
}

stage.addEventListener('focusin', (event) => rove(placeOf(event)));

stage.addEventListener('keydown', (event) => {
  const from = places.get(placeOf(event));
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (!from || isShortcut) return;
  if (event.key in directions) {
    neighbour(from, directions[event.key])?.node.focus();
    event.preventDefault();
  } else if (event.key === 'Enter' && event.repeat) {
    event.preventDefault(); // a key that is held would pick a piece up and put it down again
  }
});
