// The far player's turn, as he builds it play by play. The table says what may come next: no rule is here.

import { Refusal, get, pause } from './far-link.js';

/**
 * @typedef {import('./stage.js').Piece} Piece
 * @typedef {{pieces: Piece[], left: string[], landed: string[], unlit: string[]}} Layout
 *
 * @typedef {object} Play
 * @property {string[]} from
 * @property {string[]} to
 * @property {string} lifts
 * @property {string} lands
 * @property {string} mark
 * @property {string} words
 * @property {boolean} [costly]
 * @property {string} [move]
 *
 * @typedef {object} Stage
 * @property {Layout} layout
 * @property {number[]} left
 * @property {string} prompt
 * @property {string} lift
 * @property {string} land
 * @property {string} which
 * @property {Play[]} plays
 * @property {string} [move]
 * @property {'end' | 'stop' | 'pass'} [finish]
 * @property {Record<string, string>} refusals
 * @property {string} unreachable
 */

const retryEvery = 1000;

/** One turn. It is dropped when the game moves on, so a slow answer cannot touch the next. */
export class Turn {
  /** The place of the piece in hand, or "". */
  held = '';

  /** @type {Play[]} plays that join the same places, of which the player has yet to choose one */
  rivals = [];

  /** @type {number[]} */
  #path = [];
  #dropped = false;
  #stages;
  #page;

  /**
   * @param {string} key the table's name for the turn
   * @param {Stage} first
   * @param {{draw: () => void, send: (move: string) => void}} page
   */
  constructor(key, first, page) {
    this.key = key;
    this.#stages = [first];
    this.#page = page;
  }

  get stage() {
    return this.#stages[this.#stages.length - 1];
  }

  get isBegun() {
    return this.#path.length > 0;
  }

  /** What to tell the player. */
  get prompt() {
    const { prompt, lift, land, which } = this.stage;
    if (this.rivals.length) return which;
    return `${prompt} ${this.held ? land : lift}`.trim();
  }

  /** The plays of the piece in hand. */
  get options() {
    return this.stage.plays.filter((play) => play.lifts === this.held);
  }

  /** @param {string} place */
  playsFrom(place) {
    return this.stage.plays.filter((play) => play.from.includes(place));
  }

  /** @param {string} place */
  optionsTo(place) {
    return this.options.filter((play) => play.to.includes(place));
  }

  /** @param {string} place of a piece that can move, or "" to empty the hand */
  hold(place) {
    this.held = this.playsFrom(place)[0]?.lifts ?? '';
    this.rivals = [];
    this.#page.draw();
  }

  /** @param {string} place where the piece in hand may land */
  land(place) {
    const plays = this.optionsTo(place);
    if (plays.length === 1) {
      this.play(plays[0]);
    } else {
      this.rivals = plays;
      this.#page.draw();
    }
  }

  /** @param {Play} play */
  async play(play) {
    this.#path.push(this.stage.plays.indexOf(play));
    const guess = guessStage(this.stage, play);
    this.#stages.push(guess);
    this.hold('');
    if (play.move) {
      this.#page.send(play.move);
      return;
    }
    const isWanted = () => !this.#dropped && this.stage === guess;
    const stage = await fetchStage({ turn: this.key, path: this.#path.join('.') }, isWanted);
    if (!isWanted()) return;
    if (!stage) {
      this.undo();
      return;
    }
    this.#stages[this.#stages.length - 1] = stage;
    this.#holdPieceThatGoesOn(play.lands);
  }

  /**
   * Keeps a piece in hand if no other can move, as in the middle of a jump.
   * @param {string} place where it has just landed
   */
  #holdPieceThatGoesOn(place) {
    this.hold(this.stage.plays.every((play) => play.lifts === place) ? place : '');
  }

  undo() {
    if (!this.isBegun) return;
    this.#path.pop();
    this.#stages.pop();
    this.#holdPieceThatGoesOn(this.isBegun ? this.stage.layout.landed[0] : '');
  }

  /** Goes back to the last stage at which the player had a choice, after the table has not taken his move. */
  reopen() {
    if (!this.stage.move) this.undo();
  }

  drop() {
    this.#dropped = true;
  }
}

/**
 * Asks for a stage for as long as it is wanted. The answer is null if the table refuses.
 * @param {Record<string, string>} query
 * @param {() => boolean} isWanted
 * @returns {Promise<Stage | null>}
 */
async function fetchStage(query, isWanted) {
  while (isWanted()) {
    try {
      return await get('stage', query);
    } catch (error) {
      if (error instanceof Refusal && !error.isPassing) break;
      await pause(retryEvery);
    }
  }
  return null;
}

/**
 * What to show until the table answers: the piece on its new place, and nothing to do.
 * @param {Stage} stage
 * @param {Play} play
 * @returns {Stage}
 */
function guessStage(stage, play) {
  const pieces = [...stage.layout.pieces];
  const lifted = pieces.map((piece) => piece.place === play.lifts && (piece.mark ?? '') === play.mark).lastIndexOf(true);
  pieces.push({ ...pieces.splice(lifted, 1)[0], place: play.lands });
  const layout = { pieces, left: [play.lifts], landed: [play.lands], unlit: [play.lands] };
  return { ...stage, layout, plays: [], move: undefined, finish: undefined, refusals: {} };
}
