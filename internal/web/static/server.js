// Talking to the table: one stream of events, and requests.

import { notice } from './notice.js';

const retry = 1000;
const silence = 40000; // the table says that it is alive every 15 s
const lost = 'The table does not answer. Trying again…';

// Like fetch, but a refusal is thrown, in the server's words.
export async function request(path, options) {
  const response = await fetch(path, options).catch((error) => {
    throw error.name === 'AbortError' ? error : new Error('The table does not answer.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// Calls handlers[name] with each event of that name, and handlers.open at each
// new connection, after which the table sends everything afresh. It returns a
// function that stops following for good.
export function follow({ open, ...handlers }, path = '/events') {
  let source, timer, stopped;

  function connect() {
    if (stopped) return;
    source?.close();
    source = new EventSource(path);
    connectIn(silence);
    source.onopen = () => {
      notice('');
      open?.();
    };
    source.onerror = () => {
      source.close();
      notice(lost, true);
      connectIn(retry);
    };
    source.addEventListener('again', connect);
    source.addEventListener('alive', () => {
      connectIn(silence);
      // A browser has six connections to a host: hidden tabs must not use them up.
      if (document.hidden) source.close();
    });
    for (const [name, handle] of Object.entries(handlers)) {
      source.addEventListener(name, (event) => handle(JSON.parse(event.data)));
    }
  }

  function connectIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(connect, ms);
  }

  document.addEventListener('visibilitychange', () => document.hidden || connect());
  connect();
  return () => {
    stopped = true;
    source.close();
  };
}
