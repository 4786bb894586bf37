// The drawing that both pages share: boards, trays, lights and pieces.
//
// A place is a cell such as "reed:c4", or a tray, "north" or "south". Lengths
// are in cells, from the stage's top left corner.

import { $, element, style } from './dom.js';

const frame = 0.3; // round a board
const trayDepth = 0.9;
const gap = 0.18;

export const stage = $('#stage');

// Each place's centre and element, by name.
export const places = new Map();

export const isTray = (place) => !place.includes(':');

let sides = [];
let width = 1;
let lit = {};
let meanings = { cells: {}, frozen: [] };
let dragged = null; // kept here, since the mat may be redrawn in mid-drag
const drawn = new Map(); // the pieces' elements, by id

// Draws a mat with nothing on it. Each place is an element of the given tag.
export function drawMat(mat, tag = 'div') {
  sides = mat.sides;
  places.clear();
  drawn.clear();
  stage.replaceChildren();
  stage.dataset.game = mat.game;
  stage.classList.toggle('clear', mat.clear);
  if (!mat.boards.length) return;

  const depth = Math.max(...mat.boards.map((board) => board.ranks)) + 2 * frame;
  const top = trayDepth + gap;
  let left = 0;
  for (const board of mat.boards) {
    drawBoard(board, left + frame, top + (depth - board.ranks) / 2, tag);
    left += board.files + 2 * frame + gap;
  }
  width = left - gap;
  addPlace('north', tag, 'tray', { x: width / 2, y: trayDepth / 2, w: width, h: trayDepth });
  addPlace('south', tag, 'tray', { x: width / 2, y: top + depth + gap + trayDepth / 2, w: width, h: trayDepth });
  style(stage.parentElement, { across: width, down: depth + 2 * top });
  drawLights(lit);
}

function drawBoard(board, left, top, tag) {
  const { files, ranks } = board;
  const slab = element('div', { className: board.art ? 'board' : 'board bare' });
  if (board.art) {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${files} ${ranks}" aria-hidden="true">${board.art}</svg>`;
    slab.append(new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement);
    slab.classList.toggle('turned', board.turned);
  }
  stage.append(style(slab, { x: left + files / 2, y: top + ranks / 2, w: files, h: ranks }));

  const label = (text, x, y) => stage.append(style(element('span', { className: 'label', ariaHidden: true }, text), { x, y }));
  board.fileNames.forEach((name, file) => label(name, left + file + 0.5, top + ranks + frame / 2));
  board.rankNames.forEach((name, rank) => label(name, left - frame / 2, top + ranks - rank - 0.5));

  for (const { x, y, text, dark } of board.numbers) {
    const tag = element('span', { className: dark ? 'tag dark' : 'tag', ariaHidden: true }, element('b', {}, text));
    stage.append(style(tag, board.turned ? { x: left + files - x, y: top + ranks - y } : { x: left + x, y: top + y }));
  }

  board.cells.forEach((name, n) => {
    const file = n % files, rank = Math.floor(n / files);
    const coordinates = board.fileNames[file] + board.rankNames[rank];
    const square = ['', coordinates].includes(board.places[n]) ? coordinates : `${coordinates} (${board.places[n]})`;
    addPlace(name, tag, 'cell', { x: left + file + 0.5, y: top + ranks - rank - 0.5, w: 1, h: 1 }, square);
  });
}

function addPlace(name, tag, className, box, title = `${name} tray`) {
  const node = style(element(tag, { className }), box);
  node.dataset.place = name;
  places.set(name, { ...box, node, title });
  stage.append(node);
}

// Stands pieces on their places, later ones on top. The one in hand hovers. For a
// moment they may be another mat's, with sides and places that this one lacks.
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

// Labels each place with its pieces and what its light means, and marks a frozen pawn.
export function drawMeanings(view) {
  meanings = view;
  for (const [name, { node, title, holds = 'empty' }] of places) {
    if (node.matches('button')) node.ariaLabel = `${title}: ${[holds, ...(view.cells[name] ?? [])].join(', ')}`;
  }
  for (const node of drawn.values()) node.classList.toggle('frozen', view.frozen.includes(node.dataset.at));
}

function drawPiece(piece, held) {
  if (!drawn.has(piece.id)) drawn.set(piece.id, stage.appendChild(element('div', { className: 'piece', ariaHidden: true })));
  const node = drawn.get(piece.id);
  Object.assign(node.dataset, { id: piece.id, at: piece.place, side: piece.side, mark: piece.mark ?? '' });
  node.classList.toggle('square', !!piece.square);
  node.classList.toggle('spare', isTray(piece.place));
  node.classList.toggle('held', held);
  if (dragged?.id === piece.id) dragPiece(piece.id, dragged.point);
  return style(node, { paint: sides[piece.side]?.paint });
}

function inRow(tray, n, count) {
  const step = Math.min(0.85, (tray.w - 1) / Math.max(count - 1, 1));
  return { x: tray.x + (n - (count - 1) / 2) * step, y: tray.y };
}

// A stack leans, so that each of its pieces can be seen and picked up.
function inStack(cell, n, count) {
  const lean = (n - (count - 1) / 2) * Math.min(0.24, 0.4 / count);
  return { x: cell.x + lean, y: cell.y - lean };
}

function describe(stack, hand) {
  const counts = new Map();
  for (const piece of stack) {
    const kind = stage.classList.contains('clear') ? (piece.square ? 'square' : 'round') : sides[piece.side]?.name;
    const name = [kind, piece.mark, piece.id === hand && 'in hand'].filter(Boolean).join(' ');
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].map(([name, count]) => (count > 1 ? `${count} ${name}` : name)).join(', ') || 'empty';
}

// Lights the cells, and the pieces that stand over them. The rest go dark.
export function drawLights(colours) {
  lit = colours;
  for (const [name, { node }] of places) shine(node, lit[name]);
  for (const node of drawn.values()) shine(node, node.classList.contains('held') ? undefined : lit[node.dataset.at]);
}

// Lights an element as an LED: a dim colour is a faint glow, never a dark blot.
// The root makes up for a screen, which cannot outshine the mat as an LED does.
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

// Makes a piece follow a point of the stage or, with none, go back to its place.
export function dragPiece(id, point) {
  dragged = point && { id, point };
  const node = drawn.get(id);
  if (node) style(node, { 'drag-x': point?.x, 'drag-y': point?.y }).classList.toggle('dragged', !!point);
}

// Turns a point of the window into a point of the stage.
export function onStage({ clientX, clientY }) {
  const box = stage.getBoundingClientRect();
  const cell = box.width / width;
  return { x: (clientX - box.left) / cell, y: (clientY - box.top) / cell };
}

// The cell under a point of the stage, or beside it on the frame; else null.
export function cellAt({ x, y }) {
  let nearest = null, least = 0.5 + frame;
  for (const [name, place] of places) {
    const distance = Math.max(Math.abs(place.x - x), Math.abs(place.y - y));
    if (!isTray(name) && distance < least) [nearest, least] = [name, distance];
  }
  return nearest;
}

// A point of the stage as a cell and how far it is from that cell's middle; else null.
export function positionAt(point) {
  const cell = cellAt(point), middle = places.get(cell);
  return cell && { cell, east: (point.x - middle.x).toFixed(3), north: (middle.y - point.y).toFixed(3) };
}
