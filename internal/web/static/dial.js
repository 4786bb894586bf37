// The ring of LEDs, drawn as the Indicator: a dial with two arrows.

import { $, element, style } from './dom.js';
import { shine } from './stage.js';

const size = 24;
const dial = $('#dial');

// Number n owns LEDs 4(n-1) to 4n-1, clockwise from north.
const angleOf = (number) => (4 * (number - 1) + 1.5) * (360 / size);

const add = (className, angle, ...text) => dial.appendChild(style(element('i', { className }, ...text), { angle: `${angle}deg` }));

const leds = Array.from({ length: size }, (_, n) => add('led', (n * 360) / size));
for (let number = 1; number <= 6; number++) {
  add('spoke', angleOf(number) + 30);
  add('number', angleOf(number), number);
}
const rest = [angleOf(6) + 30, angleOf(3) + 30];
const arrows = rest.map((angle, n) => ({ angle, node: add(`arrow ${n ? 'second' : 'first'}`, angle) }));
add('hub', 0);

let showing = '';

export function drawRing(lit) {
  leds.forEach((node, n) => shine(node, lit[`ring:${n}`]));
}

// Swings the arrows round to a turn's spin. An arrow with no plays left fades.
export function drawSpin(spin, left, turn) {
  const spun = spin[0] > 0;
  arrows.forEach((arrow, n) => {
    arrow.node.classList.toggle('spent', !spun || left?.[n] === 0);
    if (!spun || `${spin} ${turn}` === showing) return;
    const apart = spin[0] === spin[1] ? 18 * n - 9 : 0;
    arrow.angle = (Math.floor(arrow.angle / 360) + 2) * 360 + angleOf(spin[n]) + apart;
    style(arrow.node, { angle: `${arrow.angle}deg` });
  });
  showing = `${spin} ${turn}`;
  dial.dataset.spin = spun ? spin.join('-') : '';
  dial.ariaLabel = spun ? `The Indicator shows ${spin[0]} and ${spin[1]}` : 'The Indicator';
}
