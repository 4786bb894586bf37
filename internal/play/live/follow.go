package live

import (
	"slices"

	"parlour/engine"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
)

// This file brings a guest's game up to its host's, one record at a time. The host is not trusted: each thing that it
// says is checked against the rules before it is stored. If one fails, the game stays as it is and the table says so.

// mostStepsInAPass keeps the loop going round while a guest catches up with a long game.
const mostStepsInAPass = 24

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

func (f *follower) hasSpins() bool { return f.Records().Game.Spins() }

// store records something that the host has said, and reports whether the game has taken it.
func (f *follower) store(record string) bool { return f.Top.TryRecord(f.records, record) == nil }

func (g *Game) followHost() {
	if g.guest.host == nil {
		return
	}
	now := func() followed { return followed{g.guest.host, g.Revision(), g.arrows.running, g.isHeldUp()} }
	if g.guest.followed != now() {
		result := g.catchUp()
		g.guest.isCatchingUp = result == advanced
		if g.guest.isCatchingUp {
			g.guest.followed = followed{}
			return
		}
		doubt := map[progress]situation.Doubt{unlawful: situation.AgainstTheRules, mismatched: situation.AnotherGame}[result]
		if doubt != "" && g.guest.doubt == "" {
			g.Top.Emit(situation.Event{Event: "disagree", Code: string(doubt)})
		}
		tabletop.Update(g.Top, &g.guest.doubt, doubt)
		g.guest.followed = now()
	}
	g.forgetAnsweredOrder()
}

// catchUp follows the host as far as it can in one pass, and says what stopped it.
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
	isRoundsBehind := h.Count()-len(g.Moves) > 2*len(g.seated())
	f.hurries = endedEarly || isRoundsBehind || g.guest.isCatchingUp
	steps := []func() progress{f.afterTheEnd, f.lineup, f.lead, f.earlierMoves, f.cube, f.spin, f.nextMove, f.ending}
	result := firstNotLevel(steps)
	hasAdvanced := result == advanced
	for n := 1; result == advanced && n < mostStepsInAPass; n++ {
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
	case f.Led && f.hasSpins() && f.host.Leader != f.name(f.Start.Turn()):
		return mismatched
	case f.Led:
		return level
	case f.mustWaitForArrows():
		return heldBack
	case n < len(f.host.Leads):
		return f.spinForLead(f.host.Leads[n])
	case f.host.Leader == "":
		return f.awaitLeader()
	}
	leader, settled := f.Leader()
	if n == 0 { // the players gave a position, whose side to move begins
		leader, settled = f.Start.Turn(), true
	}
	if !settled || f.name(leader) != f.host.Leader || !f.store(f.LeadsRecord(leader)) {
		return unlawful
	}
	f.Top.Emit(situation.Event{Event: "lead", Side: f.name(leader), Position: f.Position().String()})
	f.advance()
	return advanced
}

// awaitLeader is for a host at which nobody has the lead yet. It may give the game up, but can have played nothing.
func (f *follower) awaitLeader() progress {
	h := f.host
	if h.Spin != "" || h.Count() > 0 || len(h.Doubles) > 0 {
		return unlawful
	}
	return f.ending()
}

func isSpin(spin engine.Spin, text string) bool { return spin.String() == text }

func (f *follower) mustWaitForArrows() bool { return f.arrows.running && !f.hurries }

func (f *follower) spinForLead(text string) progress {
	spin, err := engine.ParseSpin(text)
	side, settled := f.Leader()
	if err != nil || settled || !f.store(stored.LeadRecord(spin)) {
		return unlawful
	}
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

// earlierMoves takes back whatever the host no longer has, and notes when it has this table's last move. Say that both
// have moves 1 to 4, and hands here have made a fifth, which is therefore unheard. If the host then has:
//
//   - four moves, the fifth is on its way. But if it has taken anything back meanwhile, the fifth is taken back here.
//   - five, and the same fifth, that is now heard.
//   - five with another fifth, made with the same link in a browser, ours is taken back and the host's is lit.
//   - three, both of the last two are taken back, if the game allows take-backs.
//
// A move that is lit here, and that the host no longer has, is withdrawn in the same way.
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
	if f.hasSpins() && !isSpin(spin, turn.Spin) {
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
	_, isOver := f.Result()
	undoesAWin := isOver && n == len(f.Moves)-1
	isAllowed := !f.movesAreFinal() || f.IsUnheard(n) || undoesAWin
	if !isAllowed || n < f.FixedMoves() {
		return mismatched
	}
	if n < f.host.Count() && f.hasSpins() && !isSpin(f.Spin(n), f.hostsTurn(n).Spin) { // no spin is spun twice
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
	opening := f.OpeningSpin()
	ignoresOpening := n == 0 && opening != engine.Spin{} && spin != opening
	if err != nil || ignoresOpening || !f.store(stored.SpinRecord(spin)) {
		return unlawful
	}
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
	if over || f.isUnspun() {
		return unlawful
	}
	text := f.hostsTurn(n).Move
	if move, legal := far.FindMove(f.Position(), f.dueSpin(), text); !legal || !f.learnLandings(n, move) {
		return unlawful
	}
	move, _ := far.FindMove(f.Position(), f.dueSpin(), text) // again, as the field under it may have changed
	if !f.store(f.ChosenRecord(move)) {
		return unlawful
	}
	if !f.hurries {
		f.emitChosenMove()
	}
	f.advance()
	return advanced
}
