package table

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/chance"
	"parlour/internal/play/command"
	"parlour/internal/play/live"
	"parlour/internal/play/referee"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/tabletop"
)

// This file holds every table under test to its promises, at every step. The promise of
// the buttons' captions is in captions_test.go.

// audit is what the checks remember.
type audit struct {
	touched     map[hw.Cell]time.Duration
	confirmedAt time.Duration
	movedAt     map[stored.Key][]time.Duration // when each move of a game was stored
	mismatch    bool

	verb     command.Verb            // that this step was given
	lastSeen map[stored.Key]snapshot // each game, as it was last shown in play
	inPlay   stored.Key
	writes   int
	phase    string

	verbs   map[command.Verb]int // that buttons and pages have given
	phases  map[string]int       // at which the power was cut
	endings map[string]int
	resumed int // parked games that were compared with how they were left
}

func newAudit() audit {
	return audit{
		touched: map[hw.Cell]time.Duration{}, confirmedAt: -time.Hour, movedAt: map[stored.Key][]time.Duration{},
		lastSeen: map[stored.Key]snapshot{}, verbs: map[command.Verb]int{}, phases: map[string]int{}, endings: map[string]int{},
	}
}

// save stores a step's writes, and checks each record as it comes.
func (p *parlour) save(writes []stored.Write) {
	parkedNow := map[*engine.Game]*stored.Game{}
	for _, w := range writes {
		var follows *stored.Game
		if w.Begins {
			follows = p.checkNoneIsDropped(w)
			p.store.begin(w.Game, w.Waiting)
		}
		for _, record := range w.Records {
			g := p.store.games[w.Game]
			wasParked := g != nil && g.Parked
			if err := p.store.add(w.Game, record); err != nil {
				p.fail("%q cannot be stored: %v", record, err)
			}
			switch kind, _, _ := strings.Cut(record, "\t"); kind {
			case "move":
				p.checkMove(g)
			case "park":
				parkedNow[g.Game] = g
			case "end":
				p.checkEnding(g, g.Ending.Code, wasParked, parkedNow[g.Game])
			case "left":
				code := stored.GaveWay
				if p.audit.verb == command.LeaveMatch {
					code = stored.GivenUp
				}
				p.checkEnding(g, code, wasParked, parkedNow[g.Game])
			}
		}
		if follows != nil {
			p.checkNextOfMatch(follows, p.store.games[w.Game])
		}
	}
}

// checkNoneIsDropped fails a new game that leaves a waiting one behind. It returns the
// game of a match that the new one must follow, if any.
func (p *parlour) checkNoneIsDropped(w stored.Write) (follows *stored.Game) {
	for _, g := range p.store.waiting() {
		switch {
		case slices.Contains(w.Waiting, g.Key):
		case g.Over() && follows == nil:
			follows = g
		default:
			p.fail("a game of %s was dropped", g.Game.Name)
		}
	}
	return follows
}

func (p *parlour) checkNextOfMatch(last, next *stored.Game) {
	samePlayers := maps.Equal(next.Names, last.Names) && next.Level == last.Level && slices.Equal(next.Computer, last.Computer)
	if next.MatchAtStart != last.Outcome() || next.Rules != last.Rules || !samePlayers {
		p.fail("a match at %+v went on as %+v", last.Outcome(), next.MatchAtStart)
	}
	if last.Rules.Clock.PerPoint && next.Times.Left != last.Times.Left {
		p.fail("a match clock at %v went on at %v", last.Times, next.Times)
	}
}

// checkEnding fails a game or a match that ends but by a result, the menu or the rule for
// parked games. The newer game is one of its kind that was parked in the same step.
func (p *parlour) checkEnding(g *stored.Game, code string, wasParked bool, newer *stored.Game) {
	hasBegun := func(g *stored.Game) bool { return len(g.Moves) >= 4 || g.Outcome().Score != [2]int{} }
	given := func(verbs ...command.Verb) bool { return slices.Contains(verbs, p.audit.verb) }
	var allowed bool
	switch p.audit.endings[code]++; code {
	case stored.GivenUp:
		allowed = given(command.GiveUp, command.LeaveMatch)
	case stored.Resigned, stored.Agreed:
		allowed = given(command.Concede, command.Agree, command.Resign, command.Draw, command.Far)
	case stored.Dropped:
		allowed = given(command.Drop) || len(g.Computer) > 0 || g.Far.Exists() || p.OtherOccupant != nil
	case stored.OutOfTime:
		allowed = g.Rules.Clock.Time > 0 && min(g.Times.Left[0], g.Times.Left[1]) == 0
	case stored.Withdrawn: // its players have taken every move back, so nothing is lost
		allowed = len(g.Moves) == 0 && g.MatchAtStart.Length == 0
	case stored.GaveWay:
		isOlder := func(other *stored.Game) bool { return other.Game == g.Game && other.Parked }
		allowed = wasParked && newer != nil && hasBegun(newer) || !wasParked && !hasBegun(g) && slices.ContainsFunc(p.store.waiting(), isOlder)
	default:
		_, allowed = g.Result()
	}
	if !allowed {
		p.fail("a game of %s with %d moves ended as %q", g.Game.Name, len(g.Moves), code)
	}
}

// checkMove fails a move that no touch or confirmation accounts for. Its route
// must have been touched since the move that was two whole readings earlier.
func (p *parlour) checkMove(g *stored.Game) {
	a, mat := &p.audit, playable(g.Game.Name).Placement
	mat.Turned = g.Turned
	n, since := len(g.Moves)-1, time.Duration(-1)
	movedAt := a.movedAt[g.Key]
	for movedAt = movedAt[:min(n, len(movedAt))]; len(movedAt) <= n; {
		movedAt = append(movedAt, p.at)
	}
	a.movedAt[g.Key] = movedAt
	if before := n - 2*referee.Depth; before >= 0 && movedAt[before] < p.at {
		since = movedAt[before]
	}
	touched := func(at engine.Spot) bool {
		return at != engine.Off && slices.ContainsFunc(g.Game.Board.Spots[at], func(c engine.Cell) bool {
			when, ever := a.touched[mat.Sensor(c)]
			return ever && when >= since
		})
	}
	steps := g.Moves[n].Steps
	felt := slices.ContainsFunc(steps, func(s engine.Step) bool { return touched(s.From) || touched(s.To) })
	confirmed := p.at-a.confirmedAt <= 2100*time.Millisecond
	if len(steps) > 0 && !felt && !confirmed && !p.repliedToUnseen(g) {
		p.fail("%s was stored, and nobody made it", g.Notate(n))
	}
}

// repliedToUnseen reports whether the last move entered a pawn on an ignored sensor, and a
// piece has landed since. No sensor can feel such a move, so the reply is all its evidence.
func (p *parlour) repliedToUnseen(g *stored.Game) bool {
	mat, steps := playable(g.Game.Name).Placement, g.Moves[len(g.Moves)-1].Steps
	unseen := func(c engine.Cell) bool { return slices.Contains(g.Unseen, c) }
	entersUnseen := steps[0].From == engine.Off && slices.ContainsFunc(g.Game.Board.Spots[steps[len(steps)-1].To], unseen)
	landed, _ := p.top.BoardOf(mat).Compare(mat, g.Position())
	return entersUnseen && len(slices.DeleteFunc(landed, unseen)) > 0
}

// checkEvent fails a mismatch that is left open while the game goes on, and a
// "restored" that closes none.
func (p *parlour) checkEvent(e situation.Event) {
	a := &p.audit
	switch e.Event {
	case "mismatch", "restored":
		if !a.mismatch && e.Event == "restored" {
			p.fail("nothing was open to be restored")
		}
		a.mismatch = e.Event == "mismatch"
	case "start", "move", "takeback", "end":
		if a.mismatch {
			p.fail("%s came with a mismatch open", e.Event)
		}
	}
}

// checkStep follows a step that has changed the situation.
func (p *parlour) checkStep(s *situation.Situation) {
	a := &p.audit
	if a.mismatch && p.outbox.Empty() && !slices.ContainsFunc(p.top.Mats(), (*tabletop.Mat).HasMismatch) {
		p.fail("a mismatch has been forgotten")
	}
	if len(p.top.Mats()) > 12 {
		p.fail("%d mats are being refereed", len(p.top.Mats()))
	}
	p.checkShelf(s)
	p.checkNamedLights()
	mode, inPlay := p.mode.(*playing)
	if !inPlay {
		a.inPlay = 0
		return
	}
	p.checkComesBackAsLeft(mode.game, s)
	if phase := phaseOf(mode.game); a.writes != len(p.store.all) || a.phase != phase {
		a.writes, a.phase = len(p.store.all), phase
		p.checkPowerCut(mode.game)
	}
}

// checkShelf fails unless the table lists just the games that are stored as parked, which
// are one of each kind apart from extra ones, and at most one other game waits.
func (p *parlour) checkShelf(s *situation.Situation) {
	var want, listed, placed []string
	unparked := 0
	for _, g := range p.store.waiting() {
		if g.Parked && !g.Extra {
			placed = append(placed, g.Game.Name)
		}
		if g.Parked {
			want = append(want, g.Game.Name)
		} else {
			unparked++
		}
	}
	for _, parked := range s.Parked {
		listed = append(listed, parked.Mat.Game.Name)
	}
	slices.Sort(want)
	slices.Sort(listed)
	slices.Sort(placed)
	onTheTable := s.InPlay || s.WaitingMatch.Game != nil || s.Lesson != nil || s.Code == situation.SensorTest
	if !slices.Equal(want, listed) || len(slices.Compact(placed)) < len(placed) || unparked > 1 || unparked == 1 && !onTheTable {
		p.fail("%v are parked and %d others wait, but the table lists %v", want, unparked, listed)
	}
}

// snapshot is what players can see of a game.
type snapshot struct {
	moves   int
	players string // and its rules
	state   string // the position, the spin and the match
	clocks  []situation.Clock
}

// checkComesBackAsLeft fails a game that returns to the table other than it was last shown.
func (p *parlour) checkComesBackAsLeft(g *live.Game, s *situation.Situation) {
	a := &p.audit
	now := snapshot{len(g.Moves), fmt.Sprint(s.Computer, g.Computer, s.Names, s.Rules), fmt.Sprint(g.Position(), s.Match), s.Clocks}
	before, seen := a.lastSeen[g.Key]
	returned := seen && a.inPlay != g.Key && a.verb != command.TakeBack
	a.lastSeen[g.Key], a.inPlay = now, g.Key
	if !returned {
		return
	}
	a.resumed++
	if now.players != before.players {
		p.fail("%s came back as %s", before.players, now.players)
	}
	if now.moves != before.moves { // a move has continued it
		return
	}
	if now.state != before.state {
		p.fail("%s came back as %s", before.state, now.state)
	}
	for i, clock := range before.clocks {
		if gain := now.clocks[i].Left - clock.Left; gain < -time.Second || gain > live.ClockSaved+time.Second {
			p.fail("the clocks %v came back as %v", before.clocks, now.clocks)
		}
	}
}

// checkPowerCut fails a phase that a power cut would not come back to.
func (p *parlour) checkPowerCut(g *live.Game) {
	again := New(p.at, Options{Settings: Settings{Games: playables}, Thinker: new(hasty), Chance: chance.New(0, nil), OtherOccupant: p.OtherOccupant})
	saved, _, _ := stored.Load(p.store.records[g.Key])
	again.Restore([]Saved{{Game: saved, Playable: playable(g.Game.Name), Fits: true}}, 0)
	mode, inPlay := again.mode.(*playing)
	if !inPlay {
		p.fail("a power cut in phase %s would take the game off the table: %q", phaseOf(g), p.store.records[g.Key])
	}
	back := mode.game
	was, is := phaseOf(g), phaseOf(back)
	p.audit.phases[was]++
	arrowsStopped := was == "spinning" && (is == "moving" || is == "awaitingChoice") // they do not run twice
	if is != was && !arrowsStopped || back.Position() != g.Position() || (back.Chosen == nil) != (g.Chosen == nil) {
		p.fail("a power cut in phase %s comes back to phase %s", was, is)
	}
}
