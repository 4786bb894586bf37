package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// Referee follows one game. Its caller keeps the history: it carries out each
// verdict, and then calls Open for the turn that follows.
type Referee struct {
	*surface
	game   *engine.Game
	settle time.Duration

	history *engine.History
	terms   Terms
	turn    *turn // at the end of the history
	owed    gap
	turns   map[engine.Position]*turn // see turnAt

	dark      bool         // pieces have moved while no sensor was read
	swept     bool         // the board has been cleared since the position last stood
	returning *engine.Move // taken back by the button: its pieces are on their way home

	// revocable is the turn of a win on top of another piece. If that piece comes
	// down after all, it was only in the hand.
	revocable *turn

	// playedAgain is the landing of the last move, or Off, if that came with a take-back. Its piece
	// may really have been on its way further home.
	playedAgain engine.Spot

	readings     []*reading // of the surface, the best first
	taken        journey    // the last move, which the next should follow
	takenAt      time.Duration
	unfelt       Unfelt // of the play last taken
	handsStopped bool   // the surface has been still for as long as a stray may stand
	longStill    bool   // and for longer than patience

	pieces   pieceLog
	swapped  bool    // the picture is right again, but some pieces are known to stand in each other's places
	declined picture // that has been asked about by offerPicture

	lifted   refusal // of a piece in the hand that may not move
	called   refusal // of the mismatch
	mismatch bool
	refused  bool          // ok came with no whole play, and nothing has moved since
	okUntil  time.Duration // ok has been pressed and is judged by then; or 0
	question *question

	blame    blame
	revision int
	judgedAt int // the revision at which trouble was last judged
	status   Status
	statusAt int // its revision

	knownGoal memo[*reading]
	carried   memo[[]misplaced]
}

// memo is something that is worked out at most once for each revision.
type memo[T any] struct {
	value    T
	revision int
}

func (m *memo[T]) get(revision int, workOut func() T) T {
	if m.revision != revision {
		m.value, m.revision = workOut(), revision
	}
	return m.value
}

// Terms say what may be played in a turn.
type Terms struct {
	Wait bool        // nothing, as yet
	Spin engine.Spin // with the Indicator
	Only *engine.Move

	// Otherwise is why nothing may be played, or only that move.
	Otherwise engine.Reason

	// Undoable is how many of the history's last moves hands may take back.
	Undoable int

	// Strict says that the players have agreed to take no move back.
	Strict bool
}

// Verdict is something that the referee has decided.
type Verdict struct {
	Kind Kind

	// Of Played: so many moves are taken back, and then any Move is made.
	Back      int
	Move      *engine.Move
	Unfelt    []engine.Cell
	Confirmed bool          // by ok
	MadeAt    time.Duration // when the player had done his part

	Options []string // of Ask
}

// Kind is a kind of verdict.
type Kind uint8

// The kinds of verdict.
const (
	Nothing Kind = iota
	Played
	Ask
	Mismatch
)

// New returns a referee for a board that feels as given. Call Open next.
func New(now time.Duration, g *engine.Game, settle time.Duration, feel func(engine.Cell) Feel) *Referee {
	r := &Referee{surface: newSurface(&g.Board, feel), game: g, settle: settle, turns: map[engine.Position]*turn{}}
	r.changedAt, r.stillFrom, r.stillBefore = now, now, now
	r.taken, r.takenAt, r.playedAgain = unfeltJourney, -forever, engine.Off
	return r
}

// Open begins the turn at the end of a history, or changes its terms.
func (r *Referee) Open(h *engine.History, terms Terms) {
	samePosition := r.turn != nil && r.turn.position == h.Position()
	sameMoves := r.terms.Wait == terms.Wait && r.terms.Spin == terms.Spin && r.terms.Only == terms.Only
	if r.history, r.terms = h, terms; !samePosition || !sameMoves {
		r.newTurn()
	}
	r.reread()
}

func (r *Referee) newTurn() {
	h, terms := r.history, r.terms
	t := &turn{position: h.Position(), picture: pictureOf(r.board, h.Position()), listed: true}
	switch {
	case terms.Wait:
	case terms.Only != nil:
		t.moves = []engine.Move{*terms.Only}
	default:
		t.moves = t.position.Moves(terms.Spin)
	}
	if r.game.Spins() && len(t.moves) > 0 {
		t.listStages(r.board, terms.Spin)
	}
	if n := len(h.Moves); r.turn == nil && n > 0 {
		r.owed, _ = r.compare(nil, t.picture).split(gap{}.withChores(h.Moves[n-1].Steps))
	}
	if r.turn == nil {
		r.trustPieces(t.position)
	}
	r.turn, r.question, r.refused, r.declined = t, nil, false, nil
}

// Wake tells the referee that pieces may have moved while no sensor was read.
func (r *Referee) Wake(now time.Duration) {
	r.changedAt, r.stillFrom, r.stillBefore = now, now, now
	if r.returning != nil {
		r.Return(now, r.returning)
		return
	}
	r.trustPieces(r.turn.position)
	r.dark, r.swept, r.taken = true, false, unfeltJourney
	r.assume(now-straightenTime, r.gap())
	r.reread()
}

// Return tells the referee that a move has been taken back by the button, with any
// after it, and that the pieces are to be guided home. Call Open first.
func (r *Referee) Return(now time.Duration, undone *engine.Move) {
	r.owed = slices.DeleteFunc(r.owed, func(d difference) bool { return d.by < 0 })
	r.returning, r.revocable, r.unfelt, r.mismatch, r.okUntil, r.question = undone, nil, Unfelt{}, false, 0, nil
	r.taken = unfeltJourney
	if r.pieces.position == r.turn.position && undone.After != nil { // the power has been off since
		r.trustPieces(undone.After)
	}
	r.assume(now-straightenTime, r.gap())
	if !r.game.Spins() {
		lift, _ := r.cellsOf(r.gap())
		r.callStrays(lift)
	}
	r.reread()
}

// Feel notes a lift or a landing.
func (r *Referee) Feel(now time.Duration, c engine.Cell, f Feel) {
	at := r.cell(c).spot
	if at == engine.Off {
		return
	}
	was, restoring := r.picture[at], r.mismatch && r.goal().changesNothing() && !r.goal().resting
	if !r.feel(now, c, f) {
		return
	}
	r.pieces.note(r.cell(c), was, r.picture)
	if restoring {
		r.forgetIfMended(r.cell(c))
	}
	r.mismatch = r.mismatch && r.called.reason != arrowLeft // which is being played
	r.refused, r.handsStopped, r.longStill = false, false, false
	r.reread()
	if f != Empty { // a piece that has only been lifted fits a play on to a stack, too
		r.trustPiecesIfExact()
	}
}

// gap is how the surface differs from the position, owed chores apart.
func (r *Referee) gap() gap {
	_, rest := r.compare(nil, r.turn.picture).split(r.owed)
	return rest
}

// lateChores lists the touches that only brought a cell to how the position has it.
func (r *Referee) lateChores() (set touchSet) {
	for i, t := range r.touches {
		at := t.cell.spot
		owed := slices.ContainsFunc(r.owed, func(d difference) bool { return d.spot == at })
		if !t.undoes && !owed && !r.game.Spins() && (t.feel == Empty) == (r.turn.picture[at] == 0) && !r.dark {
			set |= only(i)
		}
	}
	return set
}

func (r *Referee) reread() {
	r.swapped = r.returning != nil && !r.moved() && len(r.carriesTo(r.turn.position, r.owed)) > 0
	if r.returning != nil && !r.moved() && !r.swapped { // home again, and the way there is no evidence
		r.returning, r.touches = nil, r.touches[:0]
		r.trustPieces(r.turn.position)
	}
	if !r.moved() {
		r.dark, r.swept = false, false
	}
	r.forget(r.lateChores(), 0, 0)
	r.readings = r.read(false)
	best := r.readings[0]
	r.swept = r.swept || best.wrong() > mostAstray
	if r.mismatch && best.exact() && !best.hitsUnfelt() {
		r.swapped = slices.ContainsFunc(r.carriesTo(best.position, best.undone), func(c Carry) bool { return c.From.OnBoard() })
	}
	r.lifted = r.wrongPiece()
	r.revision++
}

// trustPieces takes every piece on the board to be one that a position has there.
func (r *Referee) trustPieces(position engine.Position) {
	r.pieces.trust(position, r.picture)
	if r.game.Spins() {
		r.noteSides(position)
	}
}

// trustPiecesIfExact takes every piece to be where the best reading has it, unless the
// players are being asked to put some right.
func (r *Referee) trustPiecesIfExact() {
	best := r.readings[0]
	isGuessed := best.unfeltLifts+best.unfeltLandings > 0 || best.farFetched() || best.hitsUnfelt()
	isBeingMended := r.swapped || r.returning != nil
	if best.exact() && !isGuessed && !isBeingMended {
		r.trustPieces(best.position)
	}
}

// Tick lets time pass. After a verdict, call it again.
func (r *Referee) Tick(now time.Duration) Verdict {
	r.expire(now)
	r.believeAgain(now)
	if r.okUntil != 0 {
		return r.judgeOK(now)
	}
	if q := r.question; q != nil && r.stillAsking(now) {
		return q.announce()
	}
	if best := r.readings[0]; r.waitingFor(now, best) == "" {
		return r.take(now, best, false)
	}
	if tied := r.deadlock(now); tied != nil {
		return r.ask(tied).announce()
	}
	return r.watchMismatch(now)
}

// mostAstray is how many pieces a knock may displace. With more, the board is being cleared.
const mostAstray = 8

// stale reports whether the touches that undo each other are no longer evidence,
// but for some. Where the position stands again, a piece that has come home took
// its landings with it, and a Reserve may only look like one that has.
func (r *Referee) stale(now time.Duration) (spared touchSet, due bool) {
	best, last := r.readings[0], len(r.touches)-1
	switch {
	case r.game.Spins() || last < 1 || !r.still(now, glitchTime):
		return 0, false
	case best.decides() || len(best.gap) > 0:
		return 0, best.wrong() > mostAstray && r.still(now, missingLimit)
	case r.still(now, missingLimit):
		return 0, true
	}
	lift := slices.IndexFunc(r.touches, func(t touch) bool { return t.cell == r.touches[last].cell && t.until == r.touches[last].at })
	return (^touchSet(0)).before(lift+1) | only(last), lift != noTouch && r.touches[last].feel != Empty
}

// expire drops what time has made stale.
func (r *Referee) expire(now time.Duration) {
	if len(r.owed) > 0 && r.readings[0].back == 0 && r.dropDoneChores(now) {
		r.reread()
	}
	if spared, due := r.stale(now); due && r.forget(0, spared, len(r.touches)) {
		r.reread()
	}
	if r.revocable != nil && now-r.takenAt >= missingLimit {
		r.revocable = nil
		r.reread()
	}
	if len(r.unfelt.Played)+len(r.unfelt.Lift)+len(r.unfelt.Place) > 0 && now-r.takenAt >= unfeltTime {
		r.unfelt = Unfelt{}
		r.revision++
	}
	if !r.handsStopped && r.still(now, strayLimit) {
		r.handsStopped = true
		r.lookAgain()
	}
	if !r.longStill && r.still(now, patience) {
		r.longStill = true
		r.lookAgain()
	}
}

// dropDoneChores owes no longer those whose spots have been right for more than a glitch. It
// reports whether there were any.
func (r *Referee) dropDoneChores(now time.Duration) bool {
	var buffer [16]difference
	g, before := r.compare(buffer[:0], r.turn.picture), len(r.owed)
	hasJustChanged := func(c engine.Cell) bool { return now-r.cell(c).changedAt < glitchTime }
	r.owed = slices.DeleteFunc(r.owed, func(d difference) bool {
		return d.excused(g) == 0 && !slices.ContainsFunc(r.board.Spots[d.spot], hasJustChanged)
	})
	return len(r.owed) < before
}

// lookAgain follows hands having stopped for longer, which may make a wrong move of a reading
// that was short of touches.
func (r *Referee) lookAgain() {
	if r.moved() || r.returning != nil || r.swapped {
		r.reread()
	}
}

// take makes a reading's decision the referee's, and keeps the touches that could
// belong to what follows.
func (r *Referee) take(now time.Duration, rd *reading, confirmed bool) Verdict {
	v := Verdict{Kind: Played, Back: rd.back, Move: rd.move, Confirmed: confirmed, MadeAt: now}
	if rd.needsNoOK() {
		v.MadeAt = r.madeAt(rd)
	}
	chores, after := r.owed, rd.turn.position
	if rd.back > 0 {
		chores = rd.pending
	}
	r.unfelt, r.revocable, r.playedAgain = Unfelt{}, nil, engine.Off
	if rd.back > 0 && rd.move != nil {
		r.playedAgain = steps(rd.move.Steps).landing()
	}
	if rd.move != nil {
		chores, after = chores.withChores(rd.move.Steps), rd.move.After
		r.unfelt = r.unfeltOf(rd)
		v.Unfelt = r.unfelt.Cells()
		if _, wins := rd.move.After.Result(); wins && len(v.Unfelt) > 0 {
			r.revocable = rd.turn
		}
	}
	r.owed, _ = r.compare(nil, pictureOf(r.board, after)).split(chores)
	r.trustPieces(after)

	if lift, _ := r.cellsOf(rd.gap); rd.stage == nil && !rd.resting { // left behind by a move, they are no later one
		r.callStrays(lift)
	}
	r.taken = unfeltJourney
	if rd.move != nil && rd.stage == nil {
		r.taken.lifted = rd.lifted
	}
	if r.forget(rd.decided, rd.claimed, rd.decided.last()+1); rd.stage != nil && rd.move != nil {
		r.touches = r.touches[:0]
	}
	r.blame.confirm()
	r.takenAt, r.returning, r.mismatch, r.question = now, nil, false, nil
	r.dark = r.dark && rd.moves > 1
	clear(r.turns)
	r.revision++
	return v
}

// Revision changes whenever Guide would.
func (r *Referee) Revision() int { return r.revision }

// SetSettle changes how long a board must be still before a move is taken.
func (r *Referee) SetSettle(settle time.Duration) { r.settle = settle }
