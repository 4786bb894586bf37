// The players' names, their clocks and the score of their match.

/**
 * @typedef {{name: string, colour: string, clock: string, running: boolean, note?: string}} Player
 * @typedef {{players: Player[], match: string, choose: boolean}} Terms
 */

/**
 * @param {string} tag
 * @param {string} text
 * @returns {HTMLElement}
 */
function holding(tag, text) {
  const node = document.createElement(tag);
  node.textContent = text;
  return node;
}

/**
 * @param {Player} player
 * @returns {HTMLElement}
 */
function badge({ name, colour, clock, running, note }) {
  const node = document.createElement('li');
  node.style.setProperty('--colour', colour);
  node.classList.toggle('running', running);
  const who = holding('bdi', name);
  if (note) who.append(holding('small', note));
  node.append(who, holding('b', clock));
  return node;
}

/** @param {Terms} terms */
export function writeTerms({ players, match, choose }) {
  document.querySelector('#players')?.replaceChildren(...players.map(badge));
  const score = document.querySelector('#match');
  if (score && score.textContent !== match) score.textContent = match;
  document.querySelector('#propose')?.toggleAttribute('hidden', !choose);
}
