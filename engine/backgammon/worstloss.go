package backgammon

import (
	"slices"

	"parlour/engine"
	"parlour/engine/internal/stages"
)

// WorstLoss is the most that a side could still lose, if it played its best and every
// spin went against it.
func (p position) WorstLoss(side engine.Side, spin engine.Spin) int {
	own, foe := p.men[side], p.men[1-side]
	if _, over := p.Result(); over || own.hasBorneOff() {
		return p.Loss(side)
	}
	if inContact := own.rearmost() > opposite(foe.rearmost()); inContact {
		if p.turn == side && p.bearsOffNow(spin) {
			return 1
		}
		return 3 // a man could be hit, and kept on the bar
	}
	return p.worstLossInARace(side, spin)
}

// bearsOffNow reports whether the side to move can bear a man off with its spin or, if it has yet to spin, with every
// spin.
func (p position) bearsOffNow(spin engine.Spin) bool {
	saves := func(m engine.Move) bool { return m.After.(position).men[p.turn].hasBorneOff() }
	fails := func(s engine.Spin) bool { return !slices.ContainsFunc(p.Moves(s), saves) }
	return !slices.ContainsFunc(possibleSpins(spin), fails)
}

// worstLossInARace is WorstLoss once no man can be hit. It assumes the best spins for the other side and the worst for
// this one, and asks whether this one still saves the gammon, or at least the backgammon.
func (p position) worstLossInARace(side engine.Side, spin engine.Spin) int {
	// Count the turns that the side is sure to get. If it is to move, it has one before each of the other's. If not, it
	// has one fewer, and the spin that is known is the other's.
	turns := p.men[1-side].fewestTurns()
	if p.turn != side {
		turns--
		if spin != (engine.Spin{}) {
			turns = p.fewestTurnsAfter(spin)
		}
		spin = engine.Spin{}
	}
	switch own := p.men[side]; {
	case newEscape(menByPoint.pipsToBearOneOff).isCertain(own, turns, spin):
		return 1
	case newEscape(menByPoint.pipsToLeaveFarBoard).isCertain(own, turns, spin):
		return 2
	}
	return 3
}

// fewestTurns is how soon the men could all be off, which is with double sixes.
func (a menByPoint) fewestTurns() int {
	sixes := 0
	for point, count := range a {
		sixes += int(count) * (point/6 + 1) // for each man to be borne off
	}
	return (sixes + 3) / 4 // four to a turn, rounded up
}

// fewestTurnsAfter is how many more turns the side to move needs once it has played a spin.
func (p position) fewestTurnsAfter(spin engine.Spin) int {
	fewest := p.men[p.turn].fewestTurns()
	for _, move := range p.Moves(spin) {
		fewest = min(fewest, move.After.(position).men[p.turn].fewestTurns())
	}
	return fewest
}

func (a menByPoint) hasBorneOff() bool {
	men := 0
	for _, count := range a {
		men += int(count)
	}
	return men < menEach
}

// pipsToReach is the fewest pips that bring every man to an index or below it.
func (a menByPoint) pipsToReach(index int) (pips int) {
	for from := index + 1; from < len(a); from++ {
		pips += int(a[from]) * (from - index)
	}
	return pips
}

func (a menByPoint) pipsToBearOneOff() int {
	if a.hasBorneOff() {
		return 0
	}
	return a.pipsToReach(home-1) + 1
}

func (a menByPoint) pipsToLeaveFarBoard() int { return a.pipsToReach(bar - home - 1) }

// possibleSpins lists the spin that is known or, for the zero Spin, all 21. The small ones come first, since they are
// the likeliest to end a search by failing.
func possibleSpins(known engine.Spin) (spins []engine.Spin) {
	if known != (engine.Spin{}) {
		return []engine.Spin{known}
	}
	for high := 2; high <= 6; high++ {
		for low := 1; low < high; low++ {
			spins = append(spins, engine.Spin{high, low})
		}
	}
	for n := 1; n <= 6; n++ {
		spins = append(spins, engine.Spin{n, n})
	}
	return spins
}

// escape works out whether a side in a race is sure to reach a goal in time, such as to save the gammon. It remembers
// its answers.
type escape struct {
	pipsToGo func(menByPoint) int // a lower bound on the pips to the goal, which is 0 only there
	answers  map[escapeState]bool
}

type escapeState struct {
	men   menByPoint
	turns int
}

func newEscape(pipsToGo func(menByPoint) int) escape { return escape{pipsToGo, map[escapeState]bool{}} }

// smallestSpin is the pips of 2-1.
const smallestSpin = 3

// isCertain reports whether the men reach the goal within so many turns, whatever is spun. The first spin is zero
// unless it is known.
func (e escape) isCertain(men menByPoint, turns int, first engine.Spin) bool {
	if turns == 0 {
		return e.pipsToGo(men) == 0
	}
	certain, known := e.answers[escapeState{men, turns}]
	if !known {
		fails := func(spin engine.Spin) bool { return !e.survives(men, spin, turns-1) }
		certain = !slices.ContainsFunc(possibleSpins(first), fails)
		e.answers[escapeState{men, turns}] = certain
	}
	return certain
}

// survives reports whether some play of a spin keeps the goal certain.
func (e escape) survives(men menByPoint, spin engine.Spin, laterTurns int) bool {
	a, b := spin[0], spin[1]
	if a == b {
		return e.hasPlay(men, []int{a, a, a, a}, laterTurns)
	}
	return e.hasPlay(men, []int{a, b}, laterTurns) || e.hasPlay(men, []int{b, a}, laterTurns)
}

// hasPlay reports whether the arrows can be played, in the order given, so that the goal stays certain.
func (e escape) hasPlay(men menByPoint, arrows []int, laterTurns int) bool {
	surePips := smallestSpin * laterTurns // if every later spin is the worst
	for _, arrow := range arrows {
		surePips += arrow
	}
	switch pips := e.pipsToGo(men); {
	case pips == 0:
		return true
	case pips > surePips:
		return false
	case len(arrows) == 0:
		return e.isCertain(men, laterTurns, engine.Spin{})
	}
	alone := position{men: [2]menByPoint{white: men}, turn: white}
	var buffer [menEach]stages.Play[position]
	for _, play := range alone.plays(noMemo, arrows[0], buffer[:0]) {
		if e.hasPlay(play.After.men[white], arrows[1:], laterTurns) {
			return true
		}
	}
	return false
}
