// The read-only page: the live table or, with ?game=, a finished game.

import { refreshArchive } from './archive.js';
import { writeMoves, writeRules, writeStatus } from './cards.js';
import { showSpin } from './dial.js';
import { $, element, write } from './dom.js';
import { carryOver } from './glide.js';
import { markMove, offerReview } from './review.js';
import { follow, request } from './server.js';
import { drawLights, drawMat, drawMeanings, drawPieces, faint, isTray, stage } from './stage.js';
import { writeTerms } from './terms.js';

let mat;
let standing = [];

function showMat(next) {
  mat = next;
  standing = [];
  drawMat(mat);
  writeRules(mat);
  write($('#title'), mat.title);
  stage.ariaLabel = mat.game ? `The board of ${mat.title}` : 'No game';
  $('#dial').hidden = !mat.spins;
}

// Draws a position, lit as the table lights it.
function showPosition({ pieces, field }) {
  standing = carryOver(standing, pieces, mat.clear);
  drawPieces(standing);
  const lit = {};
  for (const { place, side } of field) lit[place] = faint(mat.sides[side].glow);
  for (const piece of pieces) {
    if (!isTray(piece.place)) lit[piece.place] = mat.sides[piece.side].glow;
  }
  drawLights(lit);
}

function watch() {
  follow({
    mat: showMat,
    position: showPosition,
    terms: writeTerms,
    view(view) {
      if (view.state !== document.body.dataset.state) refreshArchive();
      writeStatus(view);
      writeMoves(view.moves);
      showSpin(view.spin, view.left, view.moves.length);
      drawMeanings(view);
    },
  }, '/watch/events');
}

async function replay(id) {
  $('#live').hidden = false;
  refreshArchive();
  const path = `/games/${encodeURIComponent(id)}`;
  const game = await (await request(path)).json();
  const last = game.moves.length;
  let at;

  function go(n) {
    at = Math.max(0, Math.min(n, last));
    showPosition(game.positions[at]);
    showSpin(game.moves[at - 1]?.spin?.split('-').map(Number) ?? [0, 0]);
    writeMoves(game.moves, at, go);
    const prompt = at ? `Move ${at} of ${last}: ${game.moves[at - 1].words}. ${at === last ? game.field : ''}` : 'The start';
    writeStatus({ state: 'replay', headline: game.result, news: game.date, prompt, holdings: game.holdings[at], faults: [] });
    markMove(at);
  }

  // Shows what a review would have had played, in place of a move.
  function suppose({ number, better, position, holdings }) {
    go(number);
    showPosition(position);
    writeStatus({ state: 'replay', headline: game.result, news: game.date, prompt: `Better than move ${number}: ${better.words}.`, holdings, faults: [] });
  }

  showMat(game.mat);
  const part = game.match && `Game ${game.match.game} of its match: ${game.match.worth}. ${game.match.score}`;
  write($('#match'), [game.players && `${game.players}.`, part].filter(Boolean).join(' '));
  offerReview({ path, moves: game.moves, go, suppose });
  $('#downloads').append('Download:', ...game.formats.map((format) => element('a', { href: `${path}/${format}` }, format.toUpperCase())));
  $('#buttons').hidden = false;
  $('#earlier').onclick = () => go(at - 1);
  $('#later').onclick = () => go(at + 1);
  addEventListener('keydown', (event) => {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(to);
  });
  go(0);
}

const id = new URLSearchParams(location.search).get('game');
if (id === null) {
  watch();
} else {
  replay(id).catch((error) => writeStatus({ state: 'replay', headline: 'No such game', prompt: error.message, faults: [] }));
}
