// The list of finished games, newest first. The games of a match are gathered under one heading.

import { $, element } from './dom.js';
import { notice } from './notice.js';
import { request } from './server.js';

const archive = $('#archive');
const list = archive.querySelector('ul');

// The list of each match that is showing, by the id of the earlier game that it still lacks.
const awaited = new Map();

// Fetches the list again, if it can be seen.
export function refreshArchive() {
  if (!archive.open) return;
  load('/games', () => {
    list.replaceChildren();
    awaited.clear();
  });
}

async function load(path, makeRoom) {
  try {
    const { games, older } = await (await request(path)).json();
    makeRoom();
    for (const game of games) (game.match ? addToMatch : addSingle)(game);
    if (older) {
      const more = element('li', {}, element('button', { onclick: () => load(older, () => more.remove()) }, 'Older games'));
      list.append(more);
    }
    if (!list.children.length) list.append(element('li', {}, 'None yet.'));
  } catch (error) {
    notice(error.message);
  }
}

const link = (id, text) => element('a', { href: `/watch?game=${encodeURIComponent(id)}` }, text);

// One small line for each text that is not empty.
const notes = (...texts) => texts.filter(Boolean).map((text) => element('small', {}, text));

function addSingle({ id, title, date, result, players }) {
  list.append(element('li', {}, link(id, title), ...notes(players, `${result} · ${date}`)));
}

// A match's latest game comes first, so the heading has the latest score.
function addToMatch({ id, title, date, result, players, match }) {
  let games = awaited.get(id);
  if (!games) {
    games = element('ul');
    list.append(element('li', { className: 'match' }, `A match of ${title}`, ...notes(players, match.score), games));
  }
  games.prepend(element('li', {}, link(id, `Game ${match.game}`), ...notes(`${result} · ${match.worth} · ${date}`)));
  if (match.previous) awaited.set(match.previous, games);
}

archive.addEventListener('toggle', refreshArchive);
