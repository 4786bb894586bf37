// The three buttons. One is down for as long as its request stays open, so a
// page that goes away lets go of it.

import { $, write } from './dom.js';
import { inTurn } from './hands.js';
import { request } from './server.js';

const names = ['back', 'ok', 'next'];
const fingers = new Map(); // for each button that is down, the way to let it up

function press(name) {
  if (fingers.has(name)) return;
  const finger = new AbortController();
  fingers.set(name, finger);
  $(`#${name}`).classList.add('touched');
  inTurn(() => request(`/press?button=${name}`, { method: 'POST', signal: finger.signal }).then((response) => {
    response.text().catch(() => {}); // an unread answer might be collected, and its request closed
  }));
}

function release(name) {
  const finger = fingers.get(name);
  if (!fingers.delete(name)) return;
  $(`#${name}`).classList.remove('touched');
  inTurn(() => finger.abort());
}

function buttonFor(event) {
  if (event.key === 'Enter' || event.key === ' ') return names.find((name) => name === event.target.id);
  return names.find((name) => name[0] === event.key.toLowerCase());
}

for (const name of names) {
  const node = $(`#${name}`);
  node.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    node.setPointerCapture(event.pointerId);
    press(name);
  });
  node.addEventListener('lostpointercapture', () => release(name));
  node.addEventListener('contextmenu', (event) => event.preventDefault()); // a long touch is a hold
  node.addEventListener('click', (event) => {
    if (event.detail !== 0) return; // else a screen reader's
    press(name);
    release(name);
  });
}

addEventListener('keydown', (event) => {
  const name = buttonFor(event);
  if (!name || event.altKey || event.ctrlKey || event.metaKey || event.target.matches('select')) return;
  event.preventDefault();
  if (!event.repeat) press(name);
});
addEventListener('keyup', (event) => release(buttonFor(event)));
addEventListener('blur', () => names.forEach(release));

// Shows which buttons the table feels, whoever is pressing them.
export function drawButtons(down) {
  for (const name of names) $(`#${name}`).classList.toggle('down', down.includes(name));
}

// Says under each button what it would do now.
export function captionButtons({ buttons }) {
  for (const name of names) {
    const { press = '', hold = '' } = buttons[name] ?? {};
    write($(`#${name} small`), press);
    write($(`#${name} i`), hold && `hold: ${hold}`);
  }
}
