// Getting an order to the table exactly once.
//
// An order names the revision that it answers, so sending it again is harmless. It is sent until the table has it.
// One that plays, such as a move, is kept even then, until a view shows that the turn has changed: the table may lose
// power first, or an offer may cross it and make it late.

import { Refusal, pause, post } from './far-link.js';

/**
 * @typedef {{revision: number, turn: string, due: string[]}} Moment what an order needs of a view
 * @typedef {{verb: string, failure: string}} Settled an order that is no longer on its way, and why if it has failed
 * @typedef {{revision: number, verb: string, move?: string}} Order
 */

const resendEvery = 2000;
const plays = ['move', 'spin', 'double', 'take', 'drop', 'resign'];
const overtaken = ['late', 'not-due', 'ended'];

/** @type {(settled?: Settled) => void} */
let report = () => {};

/** @param {typeof report} listener is called when an order sets out, and again when it is settled */
export function watchOrders(listener) {
  report = listener;
}

/** @type {{order: Order, turn: string} | null} */
let pending = null;

/** The verb of the order that is on its way, or "". */
export const sending = () => pending?.order.verb ?? '';

/**
 * Sends an order, unless one is already on its way.
 * @param {Moment} view the one that the player has answered
 * @param {string} verb
 * @param {string} [move]
 */
export function give(view, verb, move) {
  if (pending) return;
  deliver({ order: { revision: view.revision, verb, move }, turn: view.turn });
  report();
}

/** @param {NonNullable<typeof pending>} parcel */
async function deliver(parcel) {
  const isPlay = plays.includes(parcel.order.verb);
  for (pending = parcel; pending === parcel; await pause(resendEvery)) {
    try {
      await post(parcel.order);
      if (!isPlay) finish();
    } catch (error) {
      if (pending !== parcel || !(error instanceof Refusal)) continue;
      // A play that is overtaken may be the repeat of one that was taken. The next view tells which.
      const isWorthKeeping = isPlay && (error.isPassing || overtaken.includes(error.code));
      if (!isWorthKeeping) finish(error.message);
    }
  }
}

/**
 * Settles a play that is on its way by a new view.
 * @param {Moment} view
 */
export function settle(view) {
  if (!pending || !plays.includes(pending.order.verb)) return;
  const { order, turn } = pending;
  const resigns = order.verb === 'resign';
  if (resigns && !view.due.includes('resign')) {
    finish();
  } else if (view.turn !== turn) {
    finish(resigns ? 'The game moved on first, so you have not resigned. Resign again if you still want to.' : '');
  } else if (!view.due.includes(order.verb)) {
    finish('Something happened at the table first, so that was not played. Play it again when the game goes on.');
  } else if (view.revision !== order.revision) {
    deliver({ order: { ...order, revision: view.revision }, turn });
  }
}

function finish(failure = '') {
  const verb = sending();
  pending = null;
  report({ verb, failure });
}
