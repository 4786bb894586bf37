package live

import (
	"slices"

	"parlour/engine"
	"parlour/engine/touche"
	"parlour/internal/play/far"
	"parlour/internal/play/houserules"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
)

// This file brings a guest's game up to its host's, one record at a time. The host is not trusted: each thing that it
// says is checked against the rules before it is stored. If one fails, the game stays as it is and the table says so.

// followed is all that following depends on. While it is unchanged, there is nothing to do.
type followed struct {
	host          *far.State
	revision      int
	arrowsRunning bool
	isHeldUp      bool
}

// progress is what one of the follower's steps has come to.
type progress uint8

const (
	level      progress = iota // the two games agree on this, so the next step may be tried
	advanced                   // it has written a record, so the steps begin again
	heldBack                   // it must wait for hands, the arrows or the host
	unlawful                   // the host has broken the rules
	mismatched                 // the host's game is another
)

// follower compares a game with one state of its host.
type follower struct {
	*Game
	host *far.State

	// hurries says that the host's moves are to be stored without being lit one by one.
	hurries bool
}

func (g *Game) followHost() {
	if g.guest.host == nil {
		return
	}
	now := func() followed { return followed{g.guest.host, g.Revision(), g.arrows.running, g.isHeldUp()} }
	if g.guest.followed != now() {
		doubt := map[progress]situation.Doubt{unlawful: situation.AgainstTheRules, mismatched: situation.AnotherGame}[g.catchUp()]
		if doubt != "" && g.guest.doubt == "" {
			g.Top.Emit(situation.Event{Event: "disagree", Code: string(doubt)})
		}
		tabletop.Update(g.Top, &g.guest.doubt, doubt)
		g.guest.followed = now()
	}
	g.forgetAnsweredOrder()
}

// catchUp follows the host as far as it can, and says what stopped it.
func (g *Game) catchUp() progress {
	h := g.hostsGame()
	if h == nil {
		return g.awaitHostsGame()
	}
	if min(h.Revision, h.TakeBacks, h.Skipped) < 0 || max(h.Revision, h.TakeBacks) > stored.MostRevisions {
		return unlawful
	}
	f := &follower{Game: g, host: h}
	endedEarly := h.End != nil && !isEndingByRule(h.End.Code)
	f.hurries = endedEarly || h.Count()-len(g.Moves) > 2*len(g.seated())
	steps := []func() progress{f.ended, f.lineup, f.lead, f.earlierMoves, f.cube, f.spin, f.nextMove, f.end}
	result := firstNotLevel(steps)
	hasAdvanced := result == advanced
	for result == advanced {
		result = firstNotLevel(steps)
	}
	if hasAdvanced && g.HostsRevision != h.Revision { // so that no older state is believed after a power cut
		g.record(stored.FollowedRecord(h.Revision))
	}
	if f.hurries && !g.Over() && !g.Restoring {
		g.AwaitPieces()
	}
	return result
}

func firstNotLevel(steps []func() progress) progress {
	for _, step := range steps {
		if result := step(); result != level {
			return result
		}
	}
	return level
}

// awaitHostsGame is for a host that has not begun this game.
func (g *Game) awaitHostsGame() progress {
	h := g.guest.host
	switch {
	case g.Over():
		return level
	case h.Status == far.Gone, len(g.Moves) > 0, h.Number() > g.Number:
		return mismatched
	case h.Status == far.Over: // it has left the match
		g.end(stored.UnfinishedRecord(stored.GivenUp))
	}
	return heldBack
}

func isEndingByRule(code string) bool {
	early := []string{stored.Resigned, stored.Dropped, stored.OutOfTime, stored.Agreed, stored.GivenUp, stored.GaveWay}
	return !slices.Contains(early, code)
}

// ended stops at the end, unless the host's referee has withdrawn the winning move, as it may for a few seconds.
func (f *follower) ended() progress {
	if !f.Over() {
		return level
	}
	_, endedByAMove := f.Result()
	if !endedByAMove || f.host.End != nil || len(f.Moves) <= f.FixedMoves() {
		return heldBack
	}
	f.goBackTo(len(f.Moves) - 1)
	return advanced
}

// lineup checks that both games began alike, and learns this table's side, the first colours and any leave for hints.
func (f *follower) lineup() progress {
	side, isSeated := f.seatedSide(f.host.Side)
	switch own := f.tablesSide(); {
	case !f.BeganAs(f.host) || !isSeated:
		return mismatched
	case own == engine.Nobody:
		if !f.learn(f.Start.Pieces(), f.host.StartColours) {
			return unlawful
		}
		others := slices.DeleteFunc(f.seated(), func(s engine.Side) bool { return s == side })
		f.record(f.FarRecord(stored.Far{Invitation: f.Far.Invitation, Sides: others, Guest: true}))
		f.seatOccupants()
		f.advance()
		return advanced
	case own != side:
		return mismatched
	case f.host.Hints && !f.Far.Hints && !f.Rules.Strict:
		f.record(stored.HintsRecord)
	}
	return level
}

// lead follows the spins for the lead.
func (f *follower) lead() progress {
	n := len(f.Leads)
	if n > len(f.host.Leads) || !slices.EqualFunc(f.Leads, f.host.Leads[:n], isSpin) {
		return mismatched
	}
	switch {
	case f.Led && f.Game.Game.Spins() && f.host.Leader != f.name(f.Start.Turn()):
		return mismatched
	case f.Led:
		return level
	case f.mustWaitForArrows():
		return heldBack
	case n < len(f.host.Leads):
		return f.spinForLead(f.host.Leads[n])
	case f.host.Leader == "":
		return f.end() // the game may have been given up
	}
	leader, settled := f.Leader()
	if n == 0 { // the players gave a position, whose side to move begins
		leader, settled = f.Start.Turn(), true
	}
	if !settled || f.name(leader) != f.host.Leader {
		return unlawful
	}
	f.record(f.LeadsRecord(leader))
	f.Top.Emit(situation.Event{Event: "lead", Side: f.name(leader), Position: f.Position().String()})
	f.advance()
	return advanced
}

func isSpin(spin engine.Spin, text string) bool { return spin.String() == text }

func (f *follower) mustWaitForArrows() bool { return f.arrows.running && !f.hurries }

func (f *follower) spinForLead(text string) progress {
	spin, err := engine.ParseSpin(text)
	side, settled := f.Leader()
	if err != nil || settled {
		return unlawful
	}
	f.record(stored.LeadRecord(spin))
	if _, settled := f.Leader(); !settled || f.MatchAtStart.Length == 0 { // else it is shown as the first turn's spin
		f.showSpin(awaitingHost{}, side, spin)
	}
	return advanced
}

// showSpin runs the arrows, unless the table has something else to show.
func (f *follower) showSpin(p phase, side engine.Side, spin engine.Spin) {
	if !f.hurries && !f.isHeldUp() {
		f.runArrows(p, side, spin)
		return
	}
	f.emitSpin(side, spin)
	f.recallSpin()
	f.advance()
}

// earlierMoves takes back whatever the host no longer has, and notes when it has this table's last move.
func (f *follower) earlierMoves() progress {
	h := f.host
	if h.Skipped > len(f.Moves) {
		return heldBack // the state will come again, cut to fit this game
	}
	agreed := h.Skipped
	for agreed < min(len(f.Moves), h.Count()) && f.isHostsMove(agreed, f.Moves[agreed]) {
		agreed++
	}
	switch {
	case agreed == len(f.Moves)-1 && f.lastMoveIsOnItsWay(h):
		return heldBack
	case agreed < len(f.Moves):
		return f.goBack(agreed)
	case f.Chosen != nil && (agreed == h.Count() || !f.isHostsMove(agreed, *f.Chosen)):
		return f.goBack(agreed)
	case f.Unheard:
		return f.hearOwnMove()
	case f.HostsTakeBacks != h.TakeBacks:
		f.record(stored.HeardRecord(h.TakeBacks))
	}
	return level
}

func (f *follower) hostsTurn(n int) far.Turn { return f.host.Moves[n-f.host.Skipped] }

// isHostsMove reports whether the host's move with index n is a given one, with the same spin.
func (f *follower) isHostsMove(n int, move engine.Move) bool {
	turn, spin := f.hostsTurn(n), f.Spin(n)
	if f.Game.Game.Spins() && !isSpin(spin, turn.Spin) {
		return false
	}
	if n < len(f.plays) && f.plays[n].Move == turn.Move {
		return true
	}
	hosts, legal := far.FindMove(f.At(n), spin, turn.Move)
	return legal && f.At(n).Notate(hosts) == f.At(n).Notate(move)
}

// goBack follows the host back to the move with index n, if the rules allow it.
func (f *follower) goBack(n int) progress {
	neverCounted := f.Unheard && n == len(f.Moves)-1
	_, undoesAWin := f.Result()
	isAllowed := !f.movesAreFinal() || neverCounted || undoesAWin && n == len(f.Moves)-1
	if !isAllowed || n < f.FixedMoves() {
		return mismatched
	}
	if n < f.host.Count() && f.Game.Game.Spins() && !isSpin(f.Spin(n), f.hostsTurn(n).Spin) { // no spin is spun twice
		return mismatched
	}
	f.goBackTo(n)
	return advanced
}

// hearOwnMove notes that the host has carried out this table's last move, and shows its colours.
func (f *follower) hearOwnMove() progress {
	n := len(f.Moves) - 1
	if !f.learnLandings(n, f.Moves[n]) {
		return unlawful
	}
	f.record(stored.HeardRecord(f.host.TakeBacks))
	f.plays = append(slices.Clip(f.plays[:n]), playAt(f.records, n))
	f.landings, f.landedAt = f.plays[n].Shown, f.Top.Now
	f.recallSpin()
	f.advance()
	return advanced
}

// cube follows a double, and its take.
func (f *follower) cube() progress {
	n, hosts := len(f.Doubles), f.host.Doubles
	if n > len(hosts) {
		return mismatched
	}
	for i, d := range f.Doubles {
		if d.Before != hosts[i].After || d.Taken && !hosts[i].Taken {
			return mismatched
		}
	}
	switch {
	case f.Doubled() && hosts[n-1].Taken:
		f.takeDouble()
	case n == len(hosts) || hosts[n].After > len(f.Moves):
		return level
	case hosts[n].After < len(f.Moves) || !f.MayDouble():
		return unlawful
	default:
		f.double()
	}
	f.advance()
	return advanced
}

// spin follows the spin of the side to move.
func (f *follower) spin() progress {
	n, text := len(f.Moves), f.host.Spin
	if n < f.host.Count() {
		text = f.hostsTurn(n).Spin
	}
	if known := f.dueSpin(); known != (engine.Spin{}) {
		if !isSpin(known, text) {
			return mismatched
		}
		return level
	}
	if text == "" {
		return level
	}
	spin, err := engine.ParseSpin(text)
	isDue := f.Game.Game.Spins() && !f.Doubled()
	opening := f.OpeningSpin()
	ignoresOpening := n == 0 && opening != engine.Spin{} && spin != opening
	if err != nil || !isDue || ignoresOpening {
		return unlawful
	}
	f.record(stored.SpinRecord(spin))
	f.showSpin(spinning{}, f.Position().Turn(), spin)
	return advanced
}

// nextMove lights the host's next move, for hands to make.
func (f *follower) nextMove() progress {
	n := len(f.Moves)
	switch {
	case n == f.host.Count():
		return level
	case f.Chosen != nil && f.hurries:
		f.play(*f.Chosen, nil, f.Top.Now)
		f.advance()
		return advanced
	case f.Chosen != nil, f.mustWaitForArrows():
		return heldBack
	case f.isHeldUp() && !f.hurries: // pieces on their way home could be taken for the beginning of that move
		return heldBack
	}
	_, over := f.Result()
	unspun := f.Game.Game.Spins() && f.dueSpin() == engine.Spin{}
	if over || unspun {
		return unlawful
	}
	text := f.hostsTurn(n).Move
	if move, legal := far.FindMove(f.Position(), f.dueSpin(), text); !legal || !f.learnLandings(n, move) {
		return unlawful
	}
	move, _ := far.FindMove(f.Position(), f.dueSpin(), text) // again, as the field under it may have changed
	if _, err := f.Game.Game.Parse(move.After.String()); err != nil {
		return unlawful
	}
	f.record(f.ChosenRecord(move))
	if !f.hurries {
		f.emitChosenMove()
	}
	f.advance()
	return advanced
}

// end follows the host's ending, once every move has been made.
func (f *follower) end() progress {
	result, over := f.Result()
	hosts := f.host.End
	switch {
	case hosts == nil && over:
		return unlawful
	case hosts == nil:
		return level
	}
	record := f.earlyEndRecord(hosts)
	if over {
		record = f.EndRecord(result)
	}
	if !f.endsAs(record, hosts) || !f.learnWholeField(hosts.Field) {
		return unlawful
	}
	f.Game.end(record)
	return advanced
}

// earlyEndRecord is the record of an ending that no move brought about. It is empty if the game cannot have ended so.
func (f *follower) earlyEndRecord(e *far.End) string {
	loser, isSeated := f.seatedSide(e.Side)
	hasALoser := isSeated && len(f.seated()) == 2
	ending := stored.Ending{Code: e.Code, Side: e.Side}
	switch {
	case e.Code == stored.GivenUp, e.Code == stored.GaveWay:
		return stored.UnfinishedRecord(e.Code)
	case e.Code == stored.Agreed && f.MatchAtStart.Length == 0:
		return stored.DrawRecord(ending)
	case !hasALoser:
		return ""
	case e.Code == stored.Dropped && f.Doubled() && loser == f.decider():
		return f.WinRecord(f.opponentOf(loser), ending, 1)
	case e.Code == stored.OutOfTime && f.Rules.Clock.Time > 0:
		return f.lossOnTimeRecord(loser)
	case e.Code == stored.Resigned:
		const backgammon = 3
		worth := e.Points / max(f.Match().Cube, 1)
		return f.WinRecord(f.opponentOf(loser), ending, min(max(worth, 1), backgammon))
	}
	return ""
}

// endsAs reports whether a record would give the game the host's ending.
func (f *follower) endsAs(record string, e *far.End) bool {
	trial := *f.records // an end changes nothing that the copy shares
	if trial.Apply(record) != nil {
		return false
	}
	return trial.Winner == e.Winner && trial.Ending == stored.Ending{Code: e.Code, Side: e.Side} && trial.Points == e.Points
}

// learnLandings takes in the colours that the move with index n showed at the host.
func (f *follower) learnLandings(n int, move engine.Move) (possible bool) {
	secret, hasSecret := f.At(n).(engine.Secret)
	return !hasSecret || f.learn(secret.Landings(move), f.hostsTurn(n).Colours)
}

// learn corrects the guess at Touché's field, so that some pawns show the host's colours. It fails if that goes against
// any colour that the host has shown before.
func (f *follower) learn(pawns []engine.Piece, colours []string) (possible bool) {
	if _, hasSecret := f.Start.(engine.Secret); !hasSecret {
		return true
	}
	pawns = slices.DeleteFunc(pawns, func(p engine.Piece) bool { return p.Spot == engine.Off })
	if len(pawns) != len(colours) {
		return false
	}
	for i := range pawns {
		if pawns[i].Side, possible = f.seatedSide(colours[i]); !possible {
			return false
		}
	}
	start, possible := touche.Learn(f.Start, slices.Concat(f.knownColours(), pawns))
	if _, over := start.Result(); !possible || over {
		return false
	}
	if start != f.Start {
		field, _ := start.(engine.Secret).Reveal()
		f.record(stored.FieldRecord(field, false))
	}
	return true
}

// knownColours lists the pawns as the host has shown them so far.
func (f *follower) knownColours() (seen []engine.Piece) {
	if f.tablesSide() == engine.Nobody { // the start's colours are still a guess
		return nil
	}
	seen = f.Start.Pieces()
	for _, play := range f.plays {
		seen = append(seen, play.Shown...)
	}
	return seen
}

// learnWholeField takes in the field that the host reveals at the end. It fails if the host has shown other colours.
func (f *follower) learnWholeField(field string) (possible bool) {
	if _, hasSecret := f.Start.(engine.Secret); !hasSecret {
		return true
	}
	start, err := touche.WithField(f.Start, field)
	if err != nil {
		return false
	}
	if learnt, _ := touche.Learn(start, f.knownColours()); learnt != start {
		return false
	}
	whole, _ := start.(engine.Secret).Reveal()
	f.record(stored.FieldRecord(whole, true))
	return true
}

// BeganAs reports whether a host's game has this one's start, rules and score.
func (g *Game) BeganAs(h *far.State) bool {
	hosts, err := ReadHostsLineup(h)
	if err != nil || hosts.Game != g.Game {
		return false
	}
	sameTerms := hosts.Rules == g.Rules && hosts.Match == g.MatchAtStart
	return sameTerms && startText(g.Game, hosts.Start) == startText(g.Game, g.Start)
}

// startText writes a start without what the spins for the lead, or a guess at its secret, can change.
func startText(g *engine.Game, start engine.Position) string {
	if spinner, ok := start.(engine.Spinner); ok {
		start = spinner.Lead(houserules.Seated(g, start)[0])
	}
	return engine.Public(start).String()
}
