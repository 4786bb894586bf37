// The keyboard on the stage, which is one stop for Tab. Arrows go about it.

import { inHand, lift, put, stackAt } from './hands.js';
import { isTray, places, stage } from './stage.js';

const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Makes one place the stage's stop for Tab.
export function rove(to = 'south') {
  for (const [name, { node }] of places) node.tabIndex = name === to ? 0 : -1;
}

// The nearest place in a direction, with a strong liking for straight ahead.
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

function use(place, bottom) {
  const piece = stackAt(place).at(bottom ? 0 : -1);
  if (inHand()) put(place);
  else if (piece) lift(piece);
}

stage.addEventListener('focusin', (event) => rove(event.target.dataset.place));

stage.addEventListener('keydown', (event) => {
  const { place } = event.target.dataset;
  if (!place || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in directions) {
    neighbour(places.get(place), directions[event.key])?.node.focus();
  } else if (event.key === 'Delete' || event.key === 'Backspace') {
    if (!inHand()) use(place, event.shiftKey);
    put(null);
  } else if (!(event.key === 'Enter' && event.repeat)) {
    return;
  }
  event.preventDefault();
});

// Enter, Space and screen readers click with no pointer.
stage.addEventListener('click', (event) => {
  if (event.detail === 0 && event.target.dataset.place) use(event.target.dataset.place, event.shiftKey);
});

addEventListener('keydown', (event) => {
  if (event.key === 'Escape') put(inHand()?.place);
});
