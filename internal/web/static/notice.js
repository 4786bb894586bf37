// A message at the foot of the page.

import { $, write } from './dom.js';

let fading = 0;

/**
 * Shows a message for a few seconds, unless it is to stay.
 * @param {string} text
 */
export function notice(text, stay = false) {
  clearTimeout(fading);
  write($('#notice'), text);
  if (!stay) fading = setTimeout(() => write($('#notice'), ''), 5000);
}
