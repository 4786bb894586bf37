// The virtual table: hands and eyes for a table that has no wood of its own.

import { refreshArchive } from './archive.js';
import { captionButtons, drawButtons } from './buttons.js';
import { countBeeps } from './buzzer.js';
import { writeMoves, writeRules, writeStatus } from './cards.js';
import { drawRing, drawSpin } from './dial.js';
import { $, element, write } from './dom.js';
import { forgetVersion, receivePieces, send } from './hands.js';
import './keyboard.js';
import { listParked } from './parked.js';
import './pointer.js';
import { rove } from './rove.js';
import { notice } from './notice.js';
import { follow } from './server.js';
import { holdSpeech } from './speech.js';
import { drawLights, drawMat, drawMeanings, stage } from './stage.js';
import { writeTerms } from './terms.js';
import { listBroken, nameParts, offerParts } from './workshop.js';

let games = [];
let mat, view;

// A game's tab goes back to that game if it is in play or parked, and otherwise lays one out.
function openTab(name, title) {
  if (view.state === 'playing' && view.title === title) return send('restore');
  return send(view.parked.some(({ game }) => game === name) ? 'restore' : 'lay', { game: name });
}

function offer(box) {
  games = box.games;
  $('#games').replaceChildren(...games.map(({ name, title, number, refusal }) => {
    const lay = () => openTab(name, title);
    return element('button', { value: name, disabled: !!refusal, title: refusal ?? `Lay out ${title}`, onclick: lay }, element('small', {}, number), title);
  }));
  offerParts(box.parts);
  $('#workshop').open ||= !games.length;
}

function showMat(next) {
  mat = next;
  const focused = stage.contains(document.activeElement) ? document.activeElement.dataset.place : undefined;
  drawMat(mat, 'button');
  stage.classList.toggle('stacks', mat.spins); // only the Indicator's games put one piece on another
  rove();
  stage.querySelector(`[data-place="${focused}"]`)?.focus();
  receivePieces();
  writeRules(mat);
  nameParts(mat);

  for (const button of $('#games').children) button.ariaCurrent = button.value === mat.game;
  $('#games').scrollLeft = ($('#games [aria-current=true]')?.offsetLeft ?? 0) - 40; // on a phone, with some of the tab before
  const setups = games.find((game) => game.name === mat.game)?.setups ?? [];
  $('#setup').replaceChildren(...setups.map(({ name }, n) => new Option(name, n, false, n === mat.setup)));
  $('#setups').hidden = setups.length < 2;
  if (view) showView(view);
}

function showView(next) {
  view = next;
  if (view.state !== document.body.dataset.state) refreshArchive();
  writeStatus(view);
  writeMoves(view.moves);
  drawSpin(view.spin, view.left, view.moves.length);
  captionButtons(view);
  write($('#opponent'), opponent(view));
  drawMeanings(view);
  const current = ['playing', 'lesson'].includes(view.state);
  $('#restore').hidden = !current;
  write($('#restore'), view.title === mat.title ? 'Put the pieces right' : `Back to ${view.title}`);
  listParked(view.parked, (game, skip) => send('restore', { game, skip: String(skip) }));
  $('#far-play').hidden = !view.far_play;
  $('#learn').hidden = view.state === 'lesson';
  $('#afresh').hidden = !['playing', 'parked', 'over'].includes(view.state);
}

function opponent({ state, level, far, buttons }) {
  if (state === 'lesson') return 'You move for both sides, and the lights show each move.';
  if (level) return `You are playing the computer, at level ${level}. It lights its move, and you make it for it.`;
  if (far) return 'You are playing somebody far away. The table lights his move, and you make it for him.';
  if (state === 'playing') return buttons.next.press === 'hint' ? 'Stuck? Press “next” for a hint.' : '';
  return 'On your own? Press “back” to play the computer, and again for a stronger one. In play, “next” gives a hint.';
}

$('#setup').addEventListener('change', (event) => send('lay', { game: mat.game, setup: event.target.value }));
$('#choose').addEventListener('click', () => location.assign(`/choose?game=${mat.game}`));
$('#far-play').addEventListener('click', () => location.assign('/choose'));
$('#restore').addEventListener('click', () => send('restore'));
$('#afresh').addEventListener('click', () => send('lay', { game: mat.game, setup: Math.max(mat.setup, 0) }));
$('#learn').addEventListener('click', () => {
  send('learn', { game: mat.game });
  scrollTo(0, 0); // on a phone, the board is above
});
$('#voice').addEventListener('silent', () => notice('This browser has no voice: install one in its settings, or try another browser.'));

/**
 * Says that the program behind the page has finished, and leaves nothing to work.
 * @param {string} outcome empty while it is still running
 */
function showEnd(outcome) {
  if (!outcome) return;
  stopFollowing();
  write($('#headline'), 'The test has ended');
  write($('#prompt'), outcome);
  for (const part of [$('#table'), $('#workshop')]) part.inert = true;
}

const stopFollowing = follow({
  open: forgetVersion,
  box: offer,
  mat: showMat,
  view: showView,
  terms: writeTerms,
  pieces: receivePieces,
  broken: listBroken,
  ended: showEnd,
  buttons: drawButtons,
  beeps: countBeeps,
  speech: holdSpeech,
  lights(lit) {
    drawLights(lit);
    drawRing(lit);
  },
});
