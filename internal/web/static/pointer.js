// Mouse and touch: drag a piece, or tap it and then tap its place.

import { drag, inHand, lift, pieceWith, put, stackAt } from './hands.js';
import { cellAt, dragPiece, isTray, onStage, positionAt, stage } from './stage.js';

const wobble = 6; // pixels that a tap may wander

let gesture = null;

// Whether touching a piece means "take this one" and not "put mine here".
function takes(piece, held) {
  if (!held || piece.id === held.id) return true;
  return isTray(piece.place) ? isTray(held.place) : !stage.classList.contains('stacks');
}

stage.addEventListener('pointerdown', (event) => {
  if (!event.isPrimary || event.button !== 0) return;
  const touched = event.target.closest('.piece, [data-place]');
  const piece = pieceWith(Number(touched?.dataset.id)) ?? stackAt(touched?.dataset.place).at(-1);
  const held = inHand();
  gesture = { start: event, place: piece?.place ?? touched?.dataset.place };
  if (piece && takes(piece, held)) {
    gesture.id = piece.id;
    gesture.lifted = piece.id !== held?.id;
    if (gesture.lifted) lift(piece);
  }
  stage.setPointerCapture(event.pointerId);
});

stage.addEventListener('pointermove', (event) => {
  if (!event.isPrimary || !gesture?.id) return;
  gesture.dragged ||= Math.hypot(event.clientX - gesture.start.clientX, event.clientY - gesture.start.clientY) > wobble;
  if (!gesture.dragged) return;
  dragPiece(gesture.id, onStage(event));
  drag(positionAt(onStage(event)));
});

stage.addEventListener('pointerup', (event) => {
  if (!event.isPrimary || !gesture) return;
  const { dragged, lifted, place } = finish();
  if (dragged) put(cellAt(onStage(event)));
  else if (place && !lifted) put(place);
});

// The browser took the touch for scrolling. A piece in hand stays there.
stage.addEventListener('pointercancel', () => {
  if (finish()?.dragged) drag(null);
});

function finish() {
  const finished = gesture;
  gesture = null;
  dragPiece(finished?.id, null);
  return finished;
}
