// A position's pieces have no ids. This gives them some, so that those that have moved glide.

/**
 * @typedef {import('./stage.js').Piece} Piece
 * @typedef {import('./stage.js').NumberedPiece} NumberedPiece
 */

let lastID = 0;

/**
 * Gives each piece the id of a like one that is already drawn: on the same place, if there is one.
 * @template {Piece} P
 * @param {NumberedPiece[]} before
 * @param {P[]} after
 * @param {boolean} clear pieces are told apart by shape, since their colours change
 * @returns {(P & {id: number})[]}
 */
export function carryOver(before, after, clear) {
  const spare = new Set(before);
  /** @type {(a: Piece, b: Piece) => boolean} */
  const alike = (a, b) => (clear ? a.square === b.square : a.side === b.side);
  /** @param {(old: Piece) => boolean} fits */
  const claim = (fits) => {
    const found = [...spare].find(fits);
    if (found) spare.delete(found);
    return found?.id;
  };
  const stayed = after.map((piece) => claim((old) => alike(old, piece) && old.place === piece.place));
  return after.map((piece, n) => ({ ...piece, id: stayed[n] ?? claim((old) => alike(old, piece)) ?? ++lastID }));
}
