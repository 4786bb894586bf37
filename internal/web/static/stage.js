// The drawing that the pages share: boards, trays, lights and pieces.
//
// A place is a cell such as "reed:c4", or a tray, "north" or "south". Lengths
// are in cells, from the stage's top left corner.

import { $, element, style } from './dom.js';

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {w: number, h: number}} Box
 * @typedef {Box & {node: HTMLElement, title: string, holds?: string}} Place
 * @typedef {{name: string, paint: string, glow: string}} Side
 * @typedef {{place: string, side: number, square?: boolean, mark?: string}} Piece
 * @typedef {Piece & {id: number}} NumberedPiece
 * @typedef {{cells: Record<string, string[]>, frozen: string[]}} Meanings
 *
 * @typedef {object} Board
 * @property {number} files
 * @property {number} ranks
 * @property {string[]} cells
 * @property {string[]} fileNames
 * @property {string[]} rankNames
 * @property {string[]} places
 * @property {(Point & {text: string, dark?: boolean})[]} numbers
 * @property {string} art
 * @property {boolean} turned
 *
 * @typedef {object} Mat
 * @property {string} game
 * @property {string} title
 * @property {string} goal
 * @property {string[]} rules
 * @property {Side[]} sides
 * @property {boolean} clear
 * @property {boolean} spins
 * @property {Board[]} boards
 * @property {boolean} [noTrays]
 * @property {boolean} [sideways] the board is seen from the west or the east, so its ranks run across
 */

const frame = 0.3; // round a board
const trayDepth = 0.9;
const gap = 0.18;

export const stage = $('#stage');

/** @type {Map<string, Place>} each place's centre and element, by name */
export const places = new Map();

/** @param {string} place */
export const isTray = (place) => !place.includes(':');

/** @type {Side[]} */
let sides = [];
let width = 1;
/** @type {Record<string, string>} */
let lit = {};
/** @type {Meanings} */
let meanings = { cells: {}, frozen: [] };
/** @type {{id: number, point: Point} | null} kept here, since the mat may be redrawn in mid-drag */
let dragged = null;
/** @type {Map<number, HTMLElement>} the pieces' elements, by id */
const drawn = new Map();

/**
 * Draws a mat with nothing on it.
 * @param {Mat} mat
 * @param {'div' | 'button'} tag of each place's element
 */
export function drawMat(mat, tag = 'div') {
  sides = mat.sides;
  places.clear();
  drawn.clear();
  stage.replaceChildren();
  stage.dataset.game = mat.game;
  stage.classList.toggle('clear', mat.clear);
  if (!mat.boards.length) return;

  const depth = Math.max(...mat.boards.map((board) => board.ranks)) + 2 * frame;
  const top = mat.noTrays ? 0 : trayDepth + gap;
  let left = 0;
  for (const board of mat.boards) {
    drawBoard(board, { x: left + frame, y: top + (depth - board.ranks) / 2 }, tag, !!mat.sideways);
    left += board.files + 2 * frame + gap;
  }
  width = left - gap;
  if (!mat.noTrays) {
    addPlace('north', tag, 'tray', { x: width / 2, y: trayDepth / 2, w: width, h: trayDepth });
    addPlace('south', tag, 'tray', { x: width / 2, y: top + depth + gap + trayDepth / 2, w: width, h: trayDepth });
  }
  style($('#well'), { across: width, down: depth + 2 * top });
  drawLights(lit);
}

/**
 * @param {Board} board
 * @param {Point} corner its top left
 * @param {'div' | 'button'} tag
 * @param {boolean} sideways
 */
function drawBoard(board, { x: left, y: top }, tag, sideways) {
  const { files, ranks } = board;
  const slab = element('div', { className: board.art ? 'board' : 'board bare' });
  if (board.art) {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${files} ${ranks}" aria-hidden="true">${board.art}</svg>`;
    slab.append(new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement);
    slab.classList.toggle('turned', board.turned);
  }
  stage.append(style(slab, { x: left + files / 2, y: top + ranks / 2, w: files, h: ranks }));

  /** @type {(text: string, x: number, y: number) => void} */
  const label = (text, x, y) => stage.append(style(element('span', { className: 'label', ariaHidden: 'true' }, text), { x, y }));
  board.fileNames.forEach((name, file) => label(name, left + file + 0.5, top + ranks + frame / 2));
  board.rankNames.forEach((name, rank) => label(name, left - frame / 2, top + ranks - rank - 0.5));

  for (const { x, y, text, dark } of board.numbers) {
    const tag = element('span', { className: dark ? 'tag dark' : 'tag', ariaHidden: 'true' }, element('b', {}, text));
    stage.append(style(tag, board.turned ? { x: left + files - x, y: top + ranks - y } : { x: left + x, y: top + y }));
  }

  board.cells.forEach((name, n) => {
    const file = n % files, rank = Math.floor(n / files);
    const across = board.fileNames[file], up = board.rankNames[rank];
    const coordinates = sideways ? up + across : across + up;
    const square = ['', coordinates].includes(board.places[n]) ? coordinates : `${coordinates} (${board.places[n]})`;
    addPlace(name, tag, 'cell', { x: left + file + 0.5, y: top + ranks - rank - 0.5, w: 1, h: 1 }, square);
  });
}

/**
 * @param {string} name
 * @param {'div' | 'button'} tag
 * @param {string} className
 * @param {Box} box
 */
function addPlace(name, tag, className, box, title = `${name} tray`) {
  const node = style(element(tag, { className }), box);
  node.dataset.place = name;
  places.set(name, { ...box, node, title });
  stage.append(node);
}

/**
 * Stands pieces on their places, later ones on top. For a moment they may be another
 * mat's, with sides and places that this one lacks.
 * @param {NumberedPiece[]} pieces
 * @param {number} hand the id of the piece in hand, which hovers
 */
export function drawPieces(pieces, hand = 0) {
  const standing = pieces.filter((piece) => places.has(piece.place));
  for (const [id, node] of drawn) {
    if (!standing.some((piece) => piece.id === id)) {
      node.remove();
      drawn.delete(id);
    }
  }
  for (const [name, place] of places) {
    const stack = standing.filter((piece) => piece.place === name);
    stack.forEach((piece, level) => {
      const node = drawPiece(piece, piece.id === hand);
      style(node, { level, ...(isTray(name) ? inRow : inStack)(place, level, stack.length) });
    });
    place.holds = describe(stack, hand);
  }
  stage.classList.toggle('holding', hand !== 0);
  drawLights(lit);
  drawMeanings(meanings);
}

/**
 * Labels each place with its pieces and what its light means, and marks a frozen pawn.
 * @param {Meanings} view
 */
export function drawMeanings(view) {
  meanings = view;
  for (const [name, { node, title, holds = 'empty' }] of places) {
    if (node.matches('button')) node.ariaLabel = `${title}: ${[holds, ...(view.cells[name] ?? [])].join(', ')}`;
  }
  for (const node of drawn.values()) node.classList.toggle('frozen', view.frozen.includes(node.dataset.at ?? ''));
}

/**
 * @param {NumberedPiece} piece
 * @param {boolean} held
 */
function drawPiece(piece, held) {
  const node = drawn.get(piece.id) ?? stage.appendChild(element('div', { className: 'piece', ariaHidden: 'true' }));
  drawn.set(piece.id, node);
  Object.assign(node.dataset, { id: piece.id, at: piece.place, side: piece.side, mark: piece.mark ?? '' });
  node.classList.toggle('square', !!piece.square);
  node.classList.toggle('spare', isTray(piece.place));
  node.classList.toggle('held', held);
  if (dragged?.id === piece.id) dragPiece(piece.id, dragged.point);
  return style(node, { paint: sides[piece.side]?.paint });
}

/** @type {(tray: Box, n: number, count: number) => Point} */
function inRow(tray, n, count) {
  const step = Math.min(0.85, (tray.w - 1) / Math.max(count - 1, 1));
  return { x: tray.x + (n - (count - 1) / 2) * step, y: tray.y };
}

/**
 * A stack leans, so that each of its pieces can be seen and picked up.
 * @type {(cell: Box, n: number, count: number) => Point}
 */
function inStack(cell, n, count) {
  const lean = (n - (count - 1) / 2) * Math.min(0.24, 0.4 / count);
  return { x: cell.x + lean, y: cell.y - lean };
}

/** @type {(stack: NumberedPiece[], hand: number) => string} */
function describe(stack, hand) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const piece of stack) {
    const kind = stage.classList.contains('clear') ? (piece.square ? 'square' : 'round') : sides[piece.side]?.name;
    const name = [kind, piece.mark, piece.id === hand && 'in hand'].filter(Boolean).join(' ');
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].map(([name, count]) => (count > 1 ? `${count} ${name}` : name)).join(', ') || 'empty';
}

/**
 * Lights the cells, and the pieces that stand over them. The rest go dark.
 * @param {Record<string, string>} colours by place
 */
export function drawLights(colours) {
  lit = colours;
  for (const [name, { node }] of places) shine(node, lit[name]);
  for (const node of drawn.values()) shine(node, node.classList.contains('held') ? undefined : lit[node.dataset.at ?? '']);
}

/**
 * Lights an element as an LED: a dim colour is a faint glow, never a dark blot.
 * The root makes up for a screen, which cannot outshine the mat as an LED does.
 * @param {HTMLElement} node
 */
export function shine(node, colour = '') {
  if ((node.dataset.lit ?? '') === colour) return;
  node.dataset.lit = colour;
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) || 0);
  const peak = Math.max(...channels);
  style(node, {
    hue: peak ? channels.map((value) => Math.round((255 * value) / peak)).join(' ') : null,
    power: peak ? Math.sqrt(peak / 255).toFixed(2) : null,
  });
}

/** @param {string} colour such as "#ff8200" */
export const faint = (colour) => colour.replace(/\w\w/g, (channel) => (parseInt(channel, 16) >> 2).toString(16).padStart(2, '0'));

/**
 * Makes a piece follow a point of the stage or, with none, go back to its place.
 * @param {number} id
 * @param {Point | null} point
 */
export function dragPiece(id, point) {
  dragged = point && { id, point };
  const node = drawn.get(id);
  if (node) style(node, { 'drag-x': point?.x, 'drag-y': point?.y }).classList.toggle('dragged', !!point);
}

/**
 * Turns a point of the window into a point of the stage.
 * @param {{clientX: number, clientY: number}} event
 */
export function onStage({ clientX, clientY }) {
  const box = stage.getBoundingClientRect();
  const cell = box.width / width;
  return { x: (clientX - box.left) / cell, y: (clientY - box.top) / cell };
}

/**
 * The cell under a point of the stage, or beside it on the frame; else null.
 * @param {Point} point
 */
export function cellAt({ x, y }) {
  let nearest = null, least = 0.5 + frame;
  for (const [name, place] of places) {
    const distance = Math.max(Math.abs(place.x - x), Math.abs(place.y - y));
    if (!isTray(name) && distance < least) [nearest, least] = [name, distance];
  }
  return nearest;
}

/**
 * A point of the stage as a cell and how far it is from that cell's middle; else null.
 * @param {Point} point
 */
export function positionAt(point) {
  const cell = cellAt(point), middle = places.get(cell ?? '');
  if (!middle) return null;
  return { cell, east: (point.x - middle.x).toFixed(3), north: (middle.y - point.y).toFixed(3) };
}
