// The words beside the table: the turn, the moves, the rules and any fault.

import { $, capital, element, style, write } from './dom.js';
import { offerRules } from './rules.js';

/**
 * @typedef {{colour: string, text: string}} Holding
 * @typedef {{side: string, colour: string, spin?: string, move: string, words: string}} Move
 *
 * @typedef {object} Status
 * @property {string} [name] of the table
 * @property {string} state
 * @property {string} headline
 * @property {string} [colour]
 * @property {string} [news]
 * @property {string} prompt
 * @property {string} [reason]
 * @property {Holding[]} [holdings]
 * @property {{message: string}[]} faults
 */

const titled = { name: $('h1').textContent ?? '', game: '', call: '' };

/** @param {Partial<typeof titled>} change a call comes first, so that it shows in a narrow tab */
export function writeTitle(change) {
  const { name, game, call } = Object.assign(titled, change);
  write($('h1'), name);
  document.title = [call, game, name].filter(Boolean).join(' · ');
}

/** @param {import('./stage.js').Mat} mat */
export function writeRules(mat) {
  writeTitle({ game: mat.title });
  write($('#goal'), mat.goal);
  $('#rules').replaceChildren(...mat.rules.map((rule) => element('li', {}, rule)));
  offerRules(mat.game);
  $('#brief').hidden = $('#record').hidden = $('#play').hidden = !mat.game;
}

/** @param {Status} status */
export function writeStatus({ name, state, headline, colour, news = '', prompt, reason, holdings = [], faults }) {
  if (name) writeTitle({ name });
  document.body.dataset.state = state;
  write($('#headline'), headline);
  style($('#headline'), { colour }).classList.toggle('sided', !!colour);
  write($('#news'), news);
  write($('#prompt'), capital(prompt));
  $('#status').classList.toggle('refusal', !!reason);
  $('#holdings').replaceChildren(...holdings.map(({ colour, text }) => style(element('li', {}, element('span', {}, text)), { colour })));
  $('#faults').replaceChildren(...faults.map((fault) => element('li', {}, capital(fault.message))));
}

/**
 * Lists the moves, and keeps the nth in sight.
 * @param {Move[]} moves
 * @param {(n: number) => void} [choose] makes each a button
 */
export function writeMoves(moves, n = moves.length, choose) {
  const list = $('#moves');
  const focused = document.activeElement?.matches('#moves button');
  list.replaceChildren(...moves.map(({ side, colour, spin, move, words }, index) => {
    const line = element(choose ? 'button' : 'span', { title: capital(side) }, `${words} `, element('small', {}, `(${spin ? `${spin}: ${move}` : move})`));
    if (choose) line.onclick = () => choose(index + 1);
    return style(element('li', { ariaCurrent: index + 1 === n ? 'step' : null }, line), { colour });
  }));
  const current = list.querySelectorAll('li')[n - 1];
  if (focused) (current ?? list).querySelector('button')?.focus({ preventScroll: true });
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
}
