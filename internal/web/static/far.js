// The far player's page. It draws the view that the table sends, with his own turn as far as he has built it.

import { countBeeps, isSoundOn } from './buzzer.js';
import { writeMoves, writeRules, writeStatus, writeTitle } from './cards.js';
import { showSpin } from './dial.js';
import { $, element, write } from './dom.js';
import { drawBoard, drawScene } from './far-board.js';
import { listenToHands } from './far-hands.js';
import { Refusal, follow, get } from './far-link.js';
import { give, sending, settle, watchOrders } from './far-orders.js';
import { Turn } from './far-turn.js';
import { notice } from './notice.js';
import { places } from './stage.js';
import { writeTerms } from './terms.js';

/**
 * @typedef {object} Picture
 * @property {string} key
 * @property {import('./far-board.js').Scene} scene
 * @property {import('./cards.js').Move[]} moves
 * @property {import('./cards.js').Holding[]} holdings
 * @property {number[]} spin
 * @property {number} spins how many there have been
 * @property {import('./far-turn.js').Stage} [stage] the start of the player's turn, if he is to move
 *
 * @typedef {object} View
 * @property {string} tag
 * @property {string} status
 * @property {number} revision
 * @property {string} turn
 * @property {string[]} due
 * @property {boolean} hints
 * @property {string} name
 * @property {{headline: string, colour: string, prompt: string, news: string, offer: string, call: string, resign: string}} card
 * @property {import('./terms.js').Terms} terms
 * @property {string} cube
 * @property {import('./stage.js').Mat & {key: string}} [mat] left out if the page has it
 * @property {Picture} [picture] likewise
 */

const finishCaptions = { end: 'End the turn', stop: 'Stop here', pass: 'Pass' };
const orderButtons = /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll('button[value]'));
const resigning = /** @type {HTMLDialogElement} */ ($('#resigning'));

/** @type {View} */
let view;
/** @type {Picture | undefined} */
let picture;
/** @type {Turn | null} */
let turn = null;
/** @type {{turn: string, text: string, places: string[]} | null} */
let hint = null;
let matKey = '';
let calls = 0;
let usesKeys = false;

const may = (/** @type {string} */ verb) => view.due.includes(verb) && !sending();

/** The turn, if the player can play in it now. */
const openTurn = () => (turn && may('move') ? turn : null);

/** @param {View} next */
function show(next) {
  const before = view;
  view = next;
  if (view.mat) showMat(view.mat);
  picture = view.picture ?? picture;
  if (view.status === 'gone') [picture, matKey] = [undefined, ''];
  if (turn && turn.key !== view.turn) {
    turn.drop();
    turn = null;
  }
  if (picture?.stage) turn ??= new Turn(view.turn, picture.stage, { draw, send });
  settle(view);
  draw();
  if (view.picture) writeMoves(view.picture.moves); // only a list that shows can be scrolled to its end
  callPlayer(before);
}

/** @param {NonNullable<View['mat']>} mat */
function showMat(mat) {
  matKey = mat.key;
  drawBoard(mat);
  writeRules(mat);
  write($('#title'), mat.title);
  $('#dial').hidden = !mat.spins;
}

/**
 * Beeps and vibrates when the game comes to wait for the player, or for something new from him.
 * @param {View | undefined} before
 */
function callPlayer(before) {
  const { call, offer } = view.card;
  const isNewOffer = offer !== before?.card.offer && view.due.includes('agree');
  const isCalled = !!call && (!before?.card.call || isNewOffer);
  writeTitle({ call });
  countBeeps(isCalled ? ++calls : calls);
  if (isCalled && before && isSoundOn()) navigator.vibrate?.(200); // not every browser can
}

function draw() {
  const focused = document.activeElement;
  document.body.classList.toggle('boardless', !picture);
  drawCard();
  drawButtons();
  if (picture) drawTable(picture);
  if (usesKeys && focused?.matches('#status button')) keepFocus(focused);
}

function drawCard() {
  const { headline, colour, news, offer } = view.card;
  const prompt = sending() ? 'On its way to the table…' : (openTurn()?.prompt ?? view.card.prompt);
  writeStatus({ name: view.name, state: view.status, headline, colour, news, prompt, holdings: picture?.holdings, faults: [] });
  writeTerms(view.terms);
  write($('#offered'), offer);
  write($('#advice'), hint?.turn === view.turn ? hint.text : '');
  write($('#cube'), view.cube);
  $('#cube').hidden = !view.cube;
  $('#status').classList.toggle('called', !!view.card.call);
}

function drawButtons() {
  const now = openTurn();
  for (const button of orderButtons) {
    button.hidden = !view.due.includes(button.value);
    button.ariaDisabled = String(!!sending());
  }
  $('#resign').hidden = !view.due.includes('resign');
  write($('#resign-question'), view.card.resign);
  if (!view.due.includes('resign')) resigning.close();
  $('#hint').hidden = !now || !view.hints;
  $('#undo').hidden = !now?.isBegun;
  $('#finish').hidden = !now?.stage.finish;
  if (now?.stage.finish) write($('#finish'), finishCaptions[now.stage.finish]);
  offerRivals(now);
}

/** @type {Turn['rivals'] | undefined} */
let rivalsOffered;

/**
 * Asks which piece is meant, if two of a stack could make the play.
 * @param {Turn | null} now
 */
function offerRivals(now) {
  if (now?.rivals === rivalsOffered) return; // a clock's tick must not replace a button under a finger
  rivalsOffered = now?.rivals;
  const buttons = (now?.rivals ?? []).map((play) => element('button', { onclick: () => now?.play(play) }, play.words));
  $('#which').replaceChildren(...buttons);
  buttons[0]?.focus();
}

/** @param {Picture} picture */
function drawTable({ scene, spin, spins }) {
  const built = turn?.isBegun ? { ...scene, layout: turn.stage.layout, waiting: true } : scene;
  drawScene(built, openTurn(), hint?.turn === view.turn ? hint.places : []);
  showSpin(spin, turn?.stage.left, spins);
  $('#stage').ariaBusy = String(!!sending());
}

/**
 * Takes the keyboard on to what comes next, if the button that had it has gone.
 * @param {Element} button
 */
function keepFocus(button) {
  if (button.isConnected && !button.matches('[hidden]')) return;
  const piece = places.get(openTurn()?.stage.plays[0]?.lifts ?? '')?.node;
  const next = piece ?? $('#status .primary:not([hidden])') ?? $('#stage [tabindex="0"]');
  next?.focus();
}

/** @param {string} move */
function send(move) {
  give(view, 'move', move);
}

async function askForHint() {
  const asked = view.turn;
  hint = { turn: asked, text: 'The computer is thinking.', places: [] };
  draw();
  try {
    hint = await get('hint', { turn: asked });
  } catch (error) {
    hint = null;
    notice(error instanceof Refusal ? error.message : 'The table gave no hint: try again in a moment.');
  }
  draw();
}

/** @param {import('./far-orders.js').Settled} [settled] */
function showOrder(settled) {
  if (settled?.failure) {
    notice(settled.failure);
    if (settled.verb === 'move') turn?.reopen();
  } else if (settled?.verb === 'call') {
    notice('The table has been called. Somebody there must accept.');
  }
  draw();
}

/** @param {string} trouble */
function showConnection(trouble) {
  write($('#offline'), trouble);
  document.body.classList.toggle('offline', !!trouble);
}

/** @param {Refusal} refusal */
function showDeadLink({ message }) {
  showConnection('');
  document.body.classList.add('boardless', 'dead');
  writeTitle({ call: '' });
  writeStatus({ state: 'refused', headline: 'This link does not work', prompt: message, faults: [] });
}

for (const button of orderButtons) button.onclick = () => give(view, button.value);
$('#finish').onclick = () => send(turn?.stage.move ?? '');
$('#undo').onclick = () => openTurn()?.undo();
$('#hint').onclick = askForHint;
$('#resign').onclick = () => resigning.showModal();
$('#play-on').onclick = () => resigning.close();
$('#resign-now').onclick = () => {
  resigning.close();
  give(view, 'resign');
};

watchOrders(showOrder);
addEventListener('keydown', () => (usesKeys = true));
addEventListener('pointerdown', () => (usesKeys = false));
listenToHands({ turn: openTurn, whyNot: () => $('#prompt').textContent ?? '' });
follow({ has: () => ({ mat: matKey, picture: picture?.key ?? '' }), show, showConnection }).then(showDeadLink);
