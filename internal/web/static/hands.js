// The pieces of the virtual table, and what a hand can do with them.
//
// The server owns the pieces. A deed is drawn at once and sent in its turn, and
// the server's word is drawn when no deed is on its way.

import { notice } from './notice.js';
import { request } from './server.js';
import { drawPieces, isTray, stage } from './stage.js';

let latest = { version: -1, hand: 0, pieces: [] }; // the server's word
let shown = latest;
let queue = Promise.resolve();
let waiting = 0;
let unsent = null; // the last deed in the queue, if it is a drag

const dragPeriod = 25; // ms between two drags, at least

export const inHand = () => shown.pieces.find((piece) => piece.id === shown.hand);
export const pieceWith = (id) => shown.pieces.find((piece) => piece.id === id);

// The pieces at a place, the top one last.
export const stackAt = (place) => shown.pieces.filter((piece) => piece.place === place);

export function receivePieces(news = latest) {
  if (news.version >= latest.version) latest = news;
  if (!waiting) draw(latest);
}

// A server that has restarted counts its versions afresh.
export function forgetVersion() {
  latest = { ...latest, version: -1 };
}

function draw(state) {
  shown = state;
  drawPieces(shown.pieces, shown.hand);
}

// Runs a task when all that were asked for before it are done.
export function inTurn(task) {
  stage.ariaBusy = ++waiting > 0;
  queue = queue.then(task).catch((error) => notice(error.message)).then(() => {
    stage.ariaBusy = --waiting > 0;
    receivePieces();
  });
}

async function post(deed, fields) {
  const response = await request(`/${deed}?${new URLSearchParams(fields)}`, { method: 'POST' });
  receivePieces(await response.json());
}

export function send(deed, fields = {}) {
  unsent = null;
  inTurn(() => post(deed, fields));
}

// Moves the magnet of the piece in hand to a position, or with none off the boards.
// A drag that still waits its turn is replaced, so they never pile up.
export function drag(position) {
  if (!inHand()) return;
  const fields = { piece: shown.hand, ...position };
  if (unsent) {
    unsent.fields = fields;
    return;
  }
  const mine = (unsent = { fields });
  inTurn(async () => {
    if (unsent === mine) unsent = null;
    await Promise.all([post('drag', mine.fields), new Promise((done) => setTimeout(done, dragPeriod))]);
  });
}

export function lift(piece) {
  draw({ ...shown, hand: piece.id });
  send('lift', { piece: piece.id });
}

// Puts the piece in hand down on a cell; at any other place, in its tray.
export function put(place) {
  const piece = inHand();
  if (!piece) return;
  const cell = place && !isTray(place) ? place : '';
  const others = shown.pieces.filter((other) => other !== piece);
  draw({ ...shown, hand: 0, pieces: [...others, { ...piece, place: cell || piece.tray }] });
  send('put', { piece: piece.id, cell });
}
