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

	history    *engine.History
	allowed    Allowed
	turn       *turn                     // at the end of the history
	owedChores gap                       // the chores of moves already taken that are still undone
	turns      map[engine.Position]*turn // a cache; see turnAt

	unwatched      bool         // pieces have moved while no sensor was read
	wasCleared     bool         // the board has been cleared since the position last stood
	wasBare        bool         // all its pieces have been off since then, though they may be so few that it was a knock
	beingTakenBack *engine.Move // the move that the back button took back, until its pieces are home

	// revocableTurn is the turn of a win whose last piece seemed to land on top of another. If that
	// piece comes down elsewhere after all, it was only in the hand, and the win is taken back.
	revocableTurn *turn

	// doubtfulLanding is where the last move landed, if that may really have been a piece on its way
	// home. Otherwise it is Off. See mayBeGoingHome.
	doubtfulLanding engine.Spot

	readings     []*reading // the best first; never empty
	lastTaken    journey    // the last move taken, which the next should follow in time
	takenAt      time.Duration
	restoredAt   time.Duration // when pieces were last guided back to the position
	unfelt       Unfelt        // the parts of the last play that were taken on trust
	handsStopped bool          // the surface has been still for strayLimit
	longStill    bool          // the surface has been still for heldPieceWait

	pieces           pieceLog
	piecesAreSwapped bool    // the picture is right again, but some pieces are known to stand in each other's places
	askedPicture     picture // the last that judgeByPicture asked about, so that it asks only once

	heldPieceRefusal refusal // why the piece in the hand may not move, if it may not
	mismatchRefusal  refusal // why the mismatch was called
	mismatch         bool
	okWasRefused     bool          // ok came before the play was finished, and nothing has moved since
	okDeadline       time.Duration // the latest time at which a press of ok is judged, or 0 if none is waiting
	question         *question

	blame    blame
	revision int // counts the changes to anything that the table shows
	judgedAt int // the revision at which judgeTrouble last looked
	status   Status
	statusAt int // the revision that status is for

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

// Allowed says what may be played in a turn.
type Allowed struct {
	Nothing bool         // no move is allowed yet
	Spin    engine.Spin  // the arrows to play, in a game with spins
	Only    *engine.Move // the one move that is allowed, or nil for any legal move

	// Refusal is the reason to give for a move that Wait or Only forbids.
	Refusal engine.Reason

	// Undoable is how many of the history's last moves hands may take back.
	Undoable int

	// NoTakeBack is the reason to give for a last move that is put back, if the players have agreed
	// that none may be.
	NoTakeBack engine.Reason
}

// Verdict is something that the referee has decided.
type Verdict struct {
	Kind Kind

	// These are for Played. First Back moves are taken back, and then any Move is made.
	Back      int
	Move      *engine.Move
	Unfelt    []engine.Cell // where no sensor could feel the move
	Confirmed bool          // the players pressed ok for it
	MadeAt    time.Duration // when the player had done his part

	Options []string // for Ask, the choices in the order that next shows them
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
	r.restartStillness(now)
	r.lastTaken, r.takenAt = unfeltJourney, -forever
	r.doubtfulLanding = engine.Off
	return r
}

// Open begins the turn at the end of a history, or changes what is allowed in it.
func (r *Referee) Open(h *engine.History, allowed Allowed) {
	samePosition := r.turn != nil && r.turn.position == h.Position()
	sameMoves := r.allowed.Nothing == allowed.Nothing && r.allowed.Spin == allowed.Spin && r.allowed.Only == allowed.Only
	r.history, r.allowed = h, allowed
	if !samePosition || !sameMoves {
		r.newTurn()
	}
	r.reread()
}

func (r *Referee) newTurn() {
	h, allowed := r.history, r.allowed
	t := &turn{position: h.Position(), picture: pictureOf(r.board, h.Position()), listed: true}
	switch {
	case allowed.Nothing: // the turn has no moves
	case allowed.Only != nil:
		t.moves = []engine.Move{*allowed.Only}
	default:
		t.moves = t.position.Moves(allowed.Spin)
	}
	if r.game.Spins() && len(t.moves) > 0 {
		t.listStages(r.board, allowed.Spin)
	}
	if isFirst := r.turn == nil; isFirst {
		if n := len(h.Moves); n > 0 { // a game that is continued may have its last move's chores undone
			r.owedChores, _ = r.compare(nil, t.picture).split(gap{}.withChores(h.Moves[n-1].Steps))
		}
		r.trustPieces(t.position)
	}
	r.turn = t
	r.question, r.askedPicture = nil, nil
	r.okWasRefused = false
}

// Wake tells the referee that pieces may have moved while no sensor was read.
func (r *Referee) Wake(now time.Duration) {
	r.restartStillness(now)
	if r.beingTakenBack != nil {
		r.Return(now, r.beingTakenBack)
		return
	}
	r.trustPieces(r.turn.position)
	r.unwatched, r.wasCleared, r.wasBare = true, false, false
	r.lastTaken = unfeltJourney
	r.assumeTouches(now-straightenTime, r.gap())
	r.reread()
}

// Return tells the referee that a move has been taken back by the button, with any
// after it, and that the pieces are to be guided home. Call Open first.
func (r *Referee) Return(now time.Duration, undone *engine.Move) {
	r.owedChores = slices.DeleteFunc(r.owedChores, func(d difference) bool { return d.extra < 0 })
	r.beingTakenBack = undone
	r.lastTaken, r.revocableTurn, r.unfelt = unfeltJourney, nil, Unfelt{}
	r.mismatch, r.okDeadline, r.question = false, 0, nil
	// After a power cut the log of pieces begins at the earlier position, though they stand at the later.
	if r.pieces.position == r.turn.position && undone.After != nil {
		r.trustPieces(undone.After)
	}
	r.assumeTouches(now-straightenTime, r.gap())
	if !r.game.Spins() {
		lift, _ := r.cellsOf(r.gap())
		r.markStrays(lift)
	}
	r.reread()
}

// Feel notes a lift or a landing.
func (r *Referee) Feel(now time.Duration, c engine.Cell, f Feel) {
	at := r.cell(c).spot
	if at == engine.Off {
		return
	}
	was := r.picture[at]
	var restoring *reading // the reading that the lights are leading back to, if they are
	if r.mismatch && !r.goal().restsMidMove && r.goal().arrows == 0 {
		restoring = r.goal()
	}
	if !r.feel(now, c, f) {
		return
	}
	r.pieces.note(r.cell(c), was, r.picture)
	if restoring != nil {
		r.forgetIfMended(r.cell(c), restoring)
	}
	if r.mismatchRefusal.reason == arrowLeft { // any touch may be that arrow being played
		r.mismatch = false
	}
	r.okWasRefused, r.handsStopped, r.longStill = false, false, false
	r.reread()
	if f != Empty { // not after a lift, which also fits a finished play on to a stack
		r.trustPiecesIfExact()
	}
}

// gap is how the surface differs from the position, owed chores apart.
func (r *Referee) gap() gap {
	_, rest := r.compare(nil, r.turn.picture).split(r.owedChores)
	return rest
}

// lateChores lists the touches that only brought a cell to how the position has it, such as
// taking off a piece that an earlier move captured.
func (r *Referee) lateChores() (set touchSet) {
	if r.game.Spins() || r.unwatched {
		return 0
	}
	for i, t := range r.touches {
		at := t.cell.spot
		owed := slices.ContainsFunc(r.owedChores, func(d difference) bool { return d.spot == at })
		fitsThePosition := (t.feel == Empty) == (r.turn.picture[at] == 0)
		if fitsThePosition && !t.undoes && !owed {
			set |= setOf(i)
		}
	}
	return set
}

// reread ranks the readings afresh. It follows every change to the surface or the turn.
func (r *Referee) reread() {
	r.piecesAreSwapped = r.beingTakenBack != nil && !r.piecesHaveMoved() && len(r.carriesTo(r.turn.position, r.owedChores)) > 0
	if r.beingTakenBack != nil && !r.piecesHaveMoved() && !r.piecesAreSwapped { // the pieces are home, and carrying them there was no move
		r.beingTakenBack = nil
		r.forgetRestoring()
		r.trustPieces(r.turn.position)
	}
	if !r.piecesHaveMoved() {
		r.unwatched, r.wasCleared, r.wasBare = false, false, false
	}
	r.forget(r.lateChores(), 0, 0)
	r.readings = r.read()
	best := r.readings[0]
	r.wasCleared = r.wasCleared || best.astray() > mostKnocked
	r.wasBare = r.wasBare || best.missing > mostInHands && r.isBare()
	if r.mismatch && best.isExact() && !best.hitsUnfelt() {
		r.piecesAreSwapped = slices.ContainsFunc(r.carriesTo(best.position, best.undoneChores), func(c Carry) bool { return c.From.OnBoard() })
	}
	r.heldPieceRefusal = r.refuseHeldPiece()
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
	isGuessed := best.unfeltLifts+best.unfeltLandings > 0 || best.lacksTouches() || best.hitsUnfelt()
	isBeingMended := r.piecesAreSwapped || r.beingTakenBack != nil
	if best.isExact() && !isGuessed && !isBeingMended {
		r.trustPieces(best.position)
	}
}

// Tick lets time pass. After a verdict, call it again.
func (r *Referee) Tick(now time.Duration) Verdict {
	r.expire(now)
	r.believeAgain(now)
	if r.okDeadline != 0 {
		return r.judgeOK(now)
	}
	if q := r.question; q != nil && r.stillAsking(now) {
		return q.announce()
	}
	if best := r.readings[0]; r.waitingFor(now, best) == "" {
		return r.take(now, best)
	}
	if tied := r.deadlock(now); tied != nil {
		return r.ask(tied).announce()
	}
	return r.watchMismatch(now)
}

// Revision changes whenever Guide would.
func (r *Referee) Revision() int { return r.revision }

// SetSettle changes how long a board must be still before a move is taken.
func (r *Referee) SetSettle(settle time.Duration) { r.settle = settle }
