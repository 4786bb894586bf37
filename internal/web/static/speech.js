// The virtual table's voice, which is the browser's own.

/**
 * @typedef {object} Utterance
 * @property {number} number counts them, so that none is spoken twice
 * @property {string} text
 * @property {string} language
 * @property {boolean} terse the terse voice says it too
 */

const grace = 1200; // ms for which a sentence may go on once it no longer holds

const setting = /** @type {HTMLSelectElement} */ (document.querySelector('#voice'));

/** @type {Utterance[]} */
let holding = [];
/** @type {Set<number>} */
let spoken = new Set();
/** @type {{text: string, sound: SpeechSynthesisUtterance} | undefined} */
let speaking;
let cutOff = 0;

/**
 * Takes all the sentences that hold now. Each is spoken once, unless it has ceased to hold by then.
 * @param {Utterance[]} utterances
 */
export function holdSpeech(utterances) {
  holding = utterances;
  spoken = new Set(holding.map(({ number }) => number).filter((number) => spoken.has(number)));
  if (holding.some(({ text }) => text === speaking?.text)) {
    clearTimeout(cutOff);
    cutOff = 0;
  } else if (speaking) {
    cutOff ||= setTimeout(hush, grace);
  }
  speakNext();
}

function hush() {
  const cut = speaking;
  speechSynthesis.cancel();
  finish(cut?.sound);
}

/** @param {SpeechSynthesisUtterance | undefined} sound */
function finish(sound) {
  if (sound !== speaking?.sound) return;
  clearTimeout(cutOff);
  cutOff = 0;
  speaking = undefined;
  speakNext();
}

function speakNext() {
  if (setting.value === 'off') return;
  for (const { number, text, language, terse } of holding) {
    if (text === speaking?.text) spoken.add(number);
    if (speaking || spoken.has(number) || (!terse && setting.value === 'terse')) continue;
    const sound = new SpeechSynthesisUtterance(text);
    sound.lang = language;
    sound.onend = () => finish(sound);
    sound.onerror = ({ error }) => {
      if (error !== 'interrupted' && error !== 'canceled') giveUp();
      finish(sound);
    };
    spoken.add(number);
    speaking = { text, sound };
    speechSynthesis.speak(sound);
  }
}

function giveUp() {
  setting.value = 'off';
  setting.dispatchEvent(new Event('silent'));
}

setting.addEventListener('change', () => {
  if ('speechSynthesis' in window) hush();
  else giveUp();
});
