// The far player's hands: drag a piece, or choose it and then its place, by touch, mouse or keyboard.

import { inHand } from './far-board.js';
import { notice } from './notice.js';
import { placeOf } from './rove.js';
import { cellAt, dragPiece, onStage, stage } from './stage.js';

/** @typedef {import('./far-turn.js').Turn} Turn */

const wobble = 8; // pixels that a tap may wander

/**
 * @param {object} page
 * @param {() => Turn | null} page.turn the turn, if the player can play now
 * @param {() => string} page.whyNot what to tell him if he cannot
 */
export function listenToHands({ turn, whyNot }) {
  /** @type {{start: PointerEvent, place: string, dragged: number} | null} */
  let gesture = null;

  /** @param {string} place */
  function tap(place) {
    const now = turn();
    notice(now ? choose(now, place) : whyNot());
  }

  /** Ends the gesture, and lets go of any piece that it drags. */
  function release() {
    const ended = gesture;
    gesture = null;
    dragPiece(ended?.dragged ?? 0, null);
    return ended;
  }

  stage.addEventListener('pointerdown', (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    // Only pieces take a drag from the page's scrolling, so they are what a finger touches.
    const piece = /** @type {HTMLElement} */ (event.target).dataset.at;
    gesture = { start: event, place: piece || placeOf(event) || placeAt(event), dragged: 0 };
    stage.setPointerCapture(event.pointerId);
  });

  stage.addEventListener('pointermove', (event) => {
    const now = turn();
    if (!event.isPrimary || !gesture || !now) return;
    const { start, place } = gesture;
    const hasWandered = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > wobble;
    if (!gesture.dragged && hasWandered && now.playsFrom(place).length) {
      now.hold(place);
      gesture.dragged = inHand;
    }
    if (gesture.dragged) dragPiece(gesture.dragged, onStage(event));
  });

  stage.addEventListener('pointerup', (event) => {
    const ended = event.isPrimary && release();
    if (!ended) return;
    const now = turn();
    if (!ended.dragged) tap(ended.place);
    else if (now) notice(drop(now, placeAt(event)));
  });

  stage.addEventListener('pointercancel', release);

  // Enter, Space and screen readers click with no pointer.
  stage.addEventListener('click', (event) => {
    if (event.detail === 0 && placeOf(event)) tap(placeOf(event));
  });

  addEventListener('keydown', (event) => {
    if (event.key === 'Escape') turn()?.hold('');
    if (event.key === 'Backspace') turn()?.undo();
  });
}

/**
 * The cell under a pointer. Anywhere off the board stands for the player's own tray.
 * @param {PointerEvent} event
 */
const placeAt = (event) => cellAt(onStage(event)) ?? 'south';

/**
 * Does what a tap on a place means, and returns any reason why nothing can be done.
 * @param {Turn} turn
 * @param {string} place
 */
function choose(turn, place) {
  const { plays, refusals, unreachable } = turn.stage;
  const [from] = turn.playsFrom(place);
  if (turn.optionsTo(place).length) {
    turn.land(place);
    return '';
  }
  if (from) {
    turn.hold(from.lifts === turn.held ? '' : place);
    return '';
  }
  if (turn.held) return unreachable;
  // A tap on where only one piece can go picks that piece up, so that a second tap plays it.
  const comers = new Set(plays.filter((play) => play.to.includes(place)).map((play) => play.lifts));
  if (comers.size === 1) {
    turn.hold([...comers][0]);
    return '';
  }
  return refusals[place] ?? '';
}

/**
 * Puts a dragged piece down, and returns any reason why it cannot go there. It then stays in hand.
 * @param {Turn} turn
 * @param {string} place
 */
function drop(turn, place) {
  if (turn.optionsTo(place).length) {
    turn.land(place);
    return '';
  }
  const isBackHome = turn.options.some((play) => play.from.includes(place));
  return isBackHome ? '' : turn.stage.unreachable;
}
