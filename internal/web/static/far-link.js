// The far player's requests. Each bears the secret from his link's fragment, which is in no URL that is sent.

const secret = location.hash.slice(1);
const patience = 25000; // the table answers even a long poll within 15 s
const silence = new Error('The table does not answer.');
const firstRetry = 500;
const slowestRetry = 5000;

// Another link has been pasted over this one, which a browser does not count as another page.
addEventListener('hashchange', () => location.reload());

/** The table's own answer that it will not do something. Any other error means that it was not reached. */
export class Refusal extends Error {
  /** @param {{code: string, text: string}} said */
  constructor({ code, text }) {
    super(text);
    this.code = code;
  }

  /** The same request may well be granted in a moment. */
  get isPassing() {
    return this.code === 'too-fast' || this.code === 'unavailable';
  }
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function request(path, options) {
  const headers = { Authorization: `Bearer ${secret}`, ...options.headers };
  const response = await fetch(path, { signal: AbortSignal.timeout(patience), ...options, headers });
  if (response.ok) return response;
  const said = await response.json();
  throw said.code && said.text ? new Refusal(said) : silence; // a proxy may have answered in the table's place
}

/**
 * @template T
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {RequestInit} options
 * @returns {Promise<T>}
 */
export async function get(path, query, options = {}) {
  return (await request(`${path}?${new URLSearchParams(query)}`, options)).json();
}

/** @param {{revision: number, verb: string, move?: string}} order */
export async function post(order) {
  await request('order', { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(order) });
}

/**
 * Waits for a time, or until a signal cuts that short.
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function pause(ms, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    signal?.addEventListener('abort', () => resolve());
  });
}

/**
 * Polls for each new view, until the link is refused.
 * @template {{tag: string}} View
 * @param {object} page
 * @param {() => Record<string, string>} page.has what it has already drawn, and need not be sent again
 * @param {(view: View) => void} page.show
 * @param {(trouble: string) => void} page.showConnection with "" if all is well
 * @returns {Promise<Refusal>}
 */
export async function follow({ has, show, showConnection }) {
  let after = '';
  let retry = firstRetry;
  let poll = new AbortController();
  // A phone that wakes, or finds another network, may be waiting on a connection that is dead.
  addEventListener('online', () => poll.abort());
  addEventListener('offline', () => poll.abort());
  document.addEventListener('visibilitychange', () => document.hidden || poll.abort());

  for (;;) {
    poll = new AbortController();
    const timer = setTimeout(() => poll.abort(silence), patience);
    /** @type {View} */
    let view;
    try {
      view = await get('view', { after, ...has() }, { signal: poll.signal });
    } catch (error) {
      if (error instanceof Refusal && !error.isPassing) return error;
      after = ''; // so that the next answer comes at once
      if (poll.signal.aborted && poll.signal.reason !== silence) continue;
      showConnection(error instanceof Refusal ? error.message : `${silence.message} Trying again…`);
      await pause(retry, poll.signal);
      retry = Math.min(2 * retry, slowestRetry);
      continue;
    } finally {
      clearTimeout(timer);
    }
    [after, retry] = [view.tag, firstRetry];
    showConnection('');
    show(view);
  }
}
