// The computer's review of a finished game: who stood better, and the worst moves.

/**
 * @typedef {{colour: string, words: string, move: string, spin?: string, side: string}} Move
 * @typedef {{name: string, colour: string, prospects: number[]}} Line at the start and after each move, out of 1000
 * @typedef {{number: number, played: number, best: number, better: Move}} Mistake
 * @typedef {{lines: Line[], worst: Mistake[]}} Review
 * @typedef {{done: number, moves: number, waiting: boolean}} Progress
 */

/**
 * @typedef {object} Replay
 * @property {string} path of the game
 * @property {Move[]} moves
 * @property {(n: number) => void} go shows the position after the nth move
 * @property {(mistake: Mistake) => void} suppose shows the position after the better move
 */

/** @param {string} name */
const part = (name) => /** @type {HTMLElement} */ (document.getElementById(name));

/** @param {number} prospects */
const percent = (prospects) => `${Math.round(prospects / 10)}%`;

/** @type {Line[]} */
let lines = [];
let shownMove = 0;

/** @param {Replay} replay */
export function offerReview(replay) {
  part('review').hidden = replay.moves.length === 0;
  part('review-ask').onclick = () => ask(replay);
}

/**
 * Moves the graph's marker.
 * @param {number} n the move that the board shows
 */
export function markMove(n) {
  shownMove = n;
  if (lines.length === 0) return;
  const standing = lines.map(({ name, prospects }) => `${name} ${percent(prospects[n])}`);
  const graph = part('review-graph');
  graph.style.setProperty('--at', across(n));
  graph.ariaValueNow = String(n);
  graph.ariaValueText = `${n ? `Move ${n}` : 'The start'}: ${standing.join(', ')}`;
  part('review-key').replaceChildren(...lines.map(({ colour }, i) => coloured('span', colour, standing[i])));
}

/** @param {Replay} replay */
function ask(replay) {
  const button = part('review-ask');
  const bar = /** @type {HTMLProgressElement} */ (part('review-progress'));
  if (!bar.hidden) return;
  const source = new EventSource(`${replay.path}/review`);
  /** @param {string} text */
  const finish = (text) => {
    source.close();
    bar.hidden = true;
    button.ariaDisabled = null;
    say(text);
  };
  // Unlike disabled, this leaves the keyboard's focus where it is.
  button.ariaDisabled = 'true';
  bar.hidden = false;
  bar.value = 0;
  say('Reviewing…');
  source.onerror = () => finish('The table is busy, or does not answer: try again in a moment.');
  source.addEventListener('failure', ({ data }) => finish(JSON.parse(data)));
  source.addEventListener('progress', (event) => {
    /** @type {Progress} */
    const { done, moves, waiting } = JSON.parse(/** @type {MessageEvent<string>} */ (event).data);
    bar.value = done / moves;
    say(waiting ? 'Waiting for the review of another game…' : 'Reviewing…');
  });
  source.addEventListener('review', ({ data }) => {
    const focused = document.activeElement === button;
    finish('');
    show(JSON.parse(data), replay);
    button.hidden = true;
    if (focused) part('review-graph').focus();
  });
}

/**
 * Leaves unchanged text alone, so that a screen reader does not repeat it.
 * @param {string} text
 */
function say(text) {
  if (part('review-news').textContent !== text) part('review-news').textContent = text;
}

/**
 * @param {Review} review
 * @param {Replay} replay
 */
function show(review, replay) {
  lines = review.lines;
  drawGraph(review, replay);
  part('review-worst').replaceChildren(...review.worst.map((mistake) => entry(mistake, replay)));
  part('review-heading').textContent = review.worst.length ? 'The worst moves' : 'The computer finds no clear mistake.';
  part('review-result').hidden = false;
  markMove(shownMove);
}

/** @param {number} n */
const across = (n) => `${(100 * n) / (lines[0].prospects.length - 1)}%`;

/**
 * Two sides share the height between them, the first from below. More have a line each.
 * @param {Review} review
 * @param {Replay} replay
 */
function drawGraph({ worst }, { moves, go }) {
  const last = moves.length;
  /** @param {Line} line */
  const points = (line) => line.prospects.map((prospects, n) => `${n},${1000 - prospects}`).join(' ');
  const two = lines.length === 2;
  const drawing = shape('svg', { viewBox: `0 0 ${last} 1000`, preserveAspectRatio: 'none', 'aria-hidden': 'true' });
  if (two) {
    drawing.append(...lines.map(({ colour }, i) => {
      const edge = 1000 * (1 - i);
      return shape('polygon', { points: `0,${edge} ${points(lines[0])} ${last},${edge}`, fill: colour });
    }));
  } else {
    drawing.append(...lines.map((line) => shape('polyline', { points: points(line), stroke: line.colour })));
  }
  drawing.append(shape('line', { x1: '0', x2: String(last), y1: '500', y2: '500' }));

  const dots = worst.map(({ number, played }) => {
    const dot = document.createElement('i');
    dot.style.left = across(number);
    dot.style.bottom = `${(two ? lines[0].prospects[number] : played) / 10}%`;
    return dot;
  });

  const graph = part('review-graph');
  graph.replaceChildren(drawing, ...dots);
  graph.ariaValueMax = String(last);
  graph.onclick = ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    go(Math.round((last * (clientX - left)) / width));
  };
  // The page itself takes the left and right arrows, Home and End.
  graph.onkeydown = (event) => {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    go(shownMove + (event.key === 'ArrowUp' ? 1 : -1));
  };
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/**
 * @param {string} tag
 * @param {string} colour of the dot before it
 * @param {string} text
 */
function coloured(tag, colour, text) {
  const made = document.createElement(tag);
  made.style.setProperty('--colour', colour);
  made.append(text);
  return made;
}

/**
 * @param {Mistake} mistake
 * @param {Replay} replay
 */
function entry(mistake, { moves, go, suppose }) {
  const { number, played, best, better } = mistake;
  const item = document.createElement('li');
  item.append(
    choice(`Move ${number}`, moves[number - 1], played, () => go(number)),
    choice('Better', better, best, () => suppose(mistake)),
  );
  return item;
}

/**
 * @param {string} label
 * @param {Move} move
 * @param {number} prospects of the mover, after it
 * @param {() => void} showIt
 */
function choice(label, { colour, words, side }, prospects, showIt) {
  const button = coloured('button', colour, `${label}: ${words} `);
  const figure = document.createElement('small');
  figure.append(`(${side} ${percent(prospects)})`);
  button.append(figure);
  button.onclick = () => {
    showIt();
    part('stage').scrollIntoView({ block: 'nearest' });
  };
  return button;
}
