// The buzzer, which can be seen as well as heard.

import { $ } from './dom.js';

const buzzer = $('#buzzer');
/** @type {AudioContext | undefined} */
let audio;
let heard = Infinity; // the first count is of beeps from before the page was opened

// A browser allows sound only once the page has been touched.
for (const type of ['pointerup', 'keydown']) addEventListener(type, () => (audio ??= new AudioContext()));

buzzer.addEventListener('click', () => (buzzer.ariaPressed = String(!isSoundOn())));

export const isSoundOn = () => buzzer.ariaPressed === 'true';

/**
 * Beeps if the table's count of beeps has gone up.
 * @param {number} beeps
 */
export function countBeeps(beeps) {
  if (beeps > heard) beep();
  heard = beeps;
  buzzer.dataset.beeps = String(beeps);
}

function beep() {
  buzzer.animate({ boxShadow: ['0 0 0 0 #ffe2a0', '0 0 0 1.5rem #ffe2a000'] }, 500);
  if (!audio || !isSoundOn()) return;
  const now = audio.currentTime;
  const tone = new OscillatorNode(audio, { type: 'triangle', frequency: 1320 });
  const volume = new GainNode(audio, { gain: 0.12 });
  volume.gain.setTargetAtTime(0, now + 0.1, 0.01);
  tone.connect(volume).connect(audio.destination);
  tone.start(now);
  tone.stop(now + 0.2);
}
