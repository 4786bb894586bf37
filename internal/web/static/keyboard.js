// The keys that pick the virtual table's pieces up, and put them down.

import { inHand, lift, put, stackAt } from './hands.js';
import { stage } from './stage.js';

function use(place, bottom) {
  const piece = stackAt(place).at(bottom ? 0 : -1);
  if (inHand()) put(place);
  else if (piece) lift(piece);
}

stage.addEventListener('keydown', (event) => {
  const { place } = event.target.dataset;
  if (!place || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key !== 'Delete' && event.key !== 'Backspace') return;
  if (!inHand()) use(place, event.shiftKey);
  put(null);
  event.preventDefault();
});

// Enter, Space and screen readers click with no pointer.
stage.addEventListener('click', (event) => {
  if (event.detail === 0 && event.target.dataset.place) use(event.target.dataset.place, event.shiftKey);
});

addEventListener('keydown', (event) => {
  if (event.key === 'Escape') put(inHand()?.place);
});
