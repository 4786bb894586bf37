// The ring of LEDs, drawn as the Indicator: a dial with two arrows.

import { $, element, style } from './dom.js';
import { shine } from './stage.js';

const size = 24;
const dial = $('#dial');

/**
 * Number n owns LEDs 4(n-1) to 4n-1, clockwise from north.
 * @param {number} number
 */
const angleOf = (number) => (4 * (number - 1) + 1.5) * (360 / size);

/** @type {(className: string, angle: number, ...text: string[]) => HTMLElement} */
const add = (className, angle, ...text) => dial.appendChild(style(element('i', { className }, ...text), { angle: `${angle}deg` }));

const leds = Array.from({ length: size }, (_, n) => add('led', (n * 360) / size));
for (let number = 1; number <= 6; number++) {
  add('spoke', angleOf(number) + 30);
  add('number', angleOf(number), String(number));
}
const rest = [angleOf(6) + 30, angleOf(3) + 30];
const arrows = rest.map((angle, n) => ({ angle, node: add(`arrow ${n ? 'second' : 'first'}`, angle) }));
add('hub', 0);

let showing = '';

/** @param {Record<string, string>} lit the colour of each LED, such as "ring:0" */
export function drawRing(lit) {
  leds.forEach((node, n) => shine(node, lit[`ring:${n}`]));
}

/**
 * Swings the arrows round to a turn's spin. An arrow with no plays left fades.
 * @param {number[]} spin
 * @param {number[]} [left] the plays left of each arrow
 * @param {number} [turn] tells a spin from an equal one before it
 */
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

/**
 * Draws a spin, and lights the ring as the table would. It is for pages that do not get the table's own lights.
 * @type {typeof drawSpin}
 */
export function showSpin(spin, left, turn) {
  drawSpin(spin, left, turn);
  /** @type {Record<string, string>} */
  const lit = {};
  const colours = getComputedStyle(dial);
  spin.forEach((number, arrow) => {
    if (!number || left?.[arrow] === 0) return;
    const first = spin[0] === spin[1] ? 2 * arrow : 0;
    for (let n = first; n < 4; n++) lit[`ring:${4 * (number - 1) + n}`] = colours.getPropertyValue(`--arrow-${arrow}`).trim();
  });
  drawRing(lit);
}
