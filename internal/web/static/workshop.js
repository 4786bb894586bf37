// The switches that break and mend parts of the virtual table.

import { $, element } from './dom.js';
import { send } from './hands.js';

const form = $('#workshop form');
const { part, kind } = form.elements;
let kinds = new Map();
let printed = new Map(); // what the mat calls each sensor

// Offers groups of parts, each with the faults that its parts can have.
export function offerParts(groups) {
  kinds = new Map(groups.flatMap((group) => group.parts.map((name) => [name, group.kinds])));
  part.replaceChildren(...groups.map((group) => element('optgroup', { label: group.title }, ...group.parts.map((name) => new Option(name, name)))));
  offerKinds();
  nameParts();
}

// Names the sensors also as a mat does.
export function nameParts(mat) {
  if (mat) printed = new Map(mat.boards.flatMap((board) => board.cells.map((name, n) => [name, board.places[n]])));
  for (const option of part.options) option.text = [option.value, printed.get(option.value)].filter(Boolean).join(' · ');
}

function offerKinds() {
  kind.replaceChildren(...(kinds.get(part.value) ?? []).map((name) => new Option(name)));
}

export function listBroken(broken) {
  $('#workshop ul').replaceChildren(...Object.entries(broken).map(([name, how]) =>
    element('li', { className: 'row' }, `${name}: ${how}`, element('button', { onclick: () => send('mend', { part: name }) }, 'Mend it'))));
}

part.addEventListener('change', offerKinds);
form.addEventListener('submit', (event) => {
  event.preventDefault();
  send('fault', { part: part.value, kind: kind.value });
});
