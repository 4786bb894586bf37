// The words beside the table: the turn, the moves, the rules and any fault.

import { $, capital, element, style, write } from './dom.js';

export function writeRules(mat) {
  document.title = mat.title ? `${mat.title} · Parlour` : 'Parlour';
  write($('#goal'), mat.goal);
  $('#rules').replaceChildren(...mat.rules.map((rule) => element('li', {}, rule)));
  $('#moves').classList.toggle('long', mat.spins);
  $('#brief').hidden = $('#record').hidden = $('#play').hidden = !mat.game;
}

export function writeStatus({ state, headline, colour, prompt, faults }) {
  document.body.dataset.state = state;
  write($('#headline'), headline);
  style($('#headline'), { colour }).classList.toggle('sided', !!colour);
  write($('#prompt'), capital(prompt));
  $('#faults').replaceChildren(...faults.map((fault) => element('li', {}, capital(fault.message))));
}

// Lists the moves, and keeps the nth in sight. With choose, each is a button.
export function writeMoves(moves, n = moves.length, choose) {
  const list = $('#moves');
  list.replaceChildren(...moves.map(({ side, colour, spin, move }, index) => {
    const line = element(choose ? 'button' : 'span', { title: capital(side) }, ...(spin ? [element('small', {}, `${spin} `)] : []), move);
    if (choose) line.onclick = () => choose(index + 1);
    return style(element('li', { ariaCurrent: index + 1 === n ? 'step' : null }, line), { colour });
  }));
  const current = list.children[n - 1];
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
}
