// The list of finished games, newest first.

import { $, element } from './dom.js';
import { notice, request } from './server.js';

const archive = $('#archive');
const list = archive.querySelector('ul');

// Fetches the list again, if it can be seen.
export function refreshArchive() {
  if (archive.open) load('/games', () => list.replaceChildren());
}

async function load(path, makeRoom) {
  try {
    const { games, older } = await (await request(path)).json();
    makeRoom();
    list.append(...games.map(entry));
    if (older) {
      const more = element('li', {}, element('button', { onclick: () => load(older, () => more.remove()) }, 'Older games'));
      list.append(more);
    }
    if (!list.children.length) list.append(element('li', {}, 'None yet.'));
  } catch (error) {
    notice(error.message);
  }
}

function entry({ id, title, date, result }) {
  const link = element('a', { href: `/watch?game=${encodeURIComponent(id)}` }, title);
  return element('li', {}, link, element('small', {}, `${result} · ${date}`));
}

archive.addEventListener('toggle', refreshArchive);
