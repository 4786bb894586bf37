// Draws the far player's board: its pieces, the last move, and what he may do.

import { carryOver } from './glide.js';
import { rove } from './rove.js';
import { drawLights, drawMat, drawMeanings, drawPieces, faint, isTray, places, stage } from './stage.js';

/**
 * @typedef {import('./far-turn.js').Layout} Layout
 * @typedef {import('./far-turn.js').Turn} Turn
 * @typedef {import('./stage.js').Piece} Piece
 * @typedef {import('./stage.js').Mat} Mat
 *
 * @typedef {object} Scene
 * @property {Layout} layout
 * @property {boolean} waiting the layout shows a move that has yet to be carried out
 * @property {Piece[]} colours of empty cells in Touché: the last move's landings, or the field once the game is over
 * @property {string[]} frozen
 * @property {string[]} winning
 */

const green = '#00ff30';
const amber = '#ff9000';

/** What each mark on a place means, for those who cannot see it. Each is a class in far.css. */
const meanings = {
  'may-move': 'may move',
  'may-land': 'may land',
  costly: 'may land, at the cost of a piece',
  left: 'just left',
  landed: 'just landed on',
  waiting: 'not yet carried out',
  hinted: 'in the hint',
  winning: 'winning',
};

/** @type {Mat} */
let mat;

/** @type {import('./stage.js').NumberedPiece[]} */
let standing = [];

/** The id of the piece in hand, or 0. */
export let inHand = 0;

/** @param {Mat} next */
export function drawBoard(next) {
  mat = next;
  standing = [];
  drawMat(mat, 'button');
  stage.ariaLabel = `The board of ${mat.title}`;
  const { cells, files } = mat.boards[0];
  rove(cells[Math.floor(files / 2)]);
}

/**
 * @param {Scene} scene
 * @param {Turn | null} turn if the player can play now
 * @param {string[]} hinted
 */
export function drawScene(scene, turn, hinted) {
  const { layout } = scene;
  const options = turn?.options ?? [];
  standing = carryOver(standing, layout.pieces, mat.clear);
  inHand = standing.filter((piece) => piece.place === turn?.held).pop()?.id ?? 0;
  drawPieces(standing, inHand);

  /** @type {Record<keyof typeof meanings, string[]>} */
  const marks = {
    'may-move': turn && !turn.held ? turn.stage.plays.map((play) => play.lifts) : [],
    'may-land': options.filter((play) => !play.costly).map((play) => play.lands),
    costly: options.filter((play) => play.costly).map((play) => play.lands),
    left: layout.left,
    landed: scene.waiting ? [] : layout.landed,
    waiting: scene.waiting ? layout.landed : [],
    hinted,
    winning: scene.winning,
  };
  const lit = coloursOf(scene);
  drawMeanings({ cells: mark(marks, scene), frozen: scene.frozen });
  for (const place of marks['may-land']) lit[place] = isTray(place) ? '' : green;
  for (const place of marks.costly) lit[place] = amber;
  drawLights(lit);
}

/**
 * In Touché, the pieces that show a colour, and the empty cells that do. Other games have painted pieces.
 * @param {Scene} scene
 */
function showing({ layout, colours }) {
  if (!mat.clear) return { pawns: [], cells: [] };
  const isTaken = (/** @type {Piece} */ { place }) => layout.pieces.some((piece) => piece.place === place);
  return {
    pawns: layout.pieces.filter(({ place }) => !isTray(place) && !layout.unlit.includes(place)),
    cells: colours.filter((cell) => !isTaken(cell)),
  };
}

/** @param {Scene} scene */
function coloursOf(scene) {
  const { pawns, cells } = showing(scene);
  /** @type {Record<string, string>} */
  const lit = {};
  for (const { place, side } of cells) lit[place] = faint(mat.sides[side].glow);
  for (const { place, side } of pawns) lit[place] = mat.sides[side].glow;
  return lit;
}

/**
 * Gives the places their marks as classes, and returns all that there is to say of each.
 * @param {Record<keyof typeof meanings, string[]>} marks
 * @param {Scene} scene
 */
function mark(marks, scene) {
  const { pawns, cells } = showing(scene);
  /** @type {Record<string, string[]>} */
  const said = {};
  for (const [place, { node }] of places) {
    said[place] = [...pawns, ...cells].filter((piece) => piece.place === place).map(({ side }) => mat.sides[side].name);
    if (scene.frozen.includes(place)) said[place].push('frozen');
    for (const [name, meaning] of Object.entries(meanings)) {
      const isMarked = marks[/** @type {keyof typeof meanings} */ (name)].includes(place);
      node.classList.toggle(name, isMarked);
      if (isMarked) said[place].push(meaning);
    }
  }
  return said;
}
