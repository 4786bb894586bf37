package backgammon

import (
	"math/bits"
	"sync"

	"parlour/engine"
	"parlour/engine/internal/net"
)

// The network has one set of weights for contact, while a man can still be hit, and one for a plain race. Each set has
// the inputs of the side to move, those of the other side, and a bias. A side has four inputs for each point (one man,
// two, three or more, and the men past three) and then its features.
//
// Each feature is divided by a number that brings it to about one unit. Any change here needs the network to be trained
// again.
const (
	pointInputs = len(menByPoint{}) * 4
	sideInputs  = pointInputs + raceFeatures + contactFeatures
	raceInputs  = pointInputs + raceFeatures
	contactSet  = 2*sideInputs + 1
	raceSet     = 2*raceInputs + 1

	raceFeatures, contactFeatures = 8, 14

	raceOutput = 1
	unit       = net.WideInputUnit
)

// Dimensions implements net.Encoder. There is an output layer for contact, and one for a race.
func (position) Dimensions() (inputs, outputs int) { return contactSet + raceSet, 2 }

// Encode implements net.Encoder.
func (p position) Encode(inputs []net.Input) ([]net.Input, int) {
	var summaries [2]summary
	for i, side := range [2]engine.Side{p.turn, 1 - p.turn} {
		summaries[i].measure(&p.men[side])
	}
	race := summaries[0].rear < opposite(summaries[1].rear)
	index, output := 0, 0 // the next input, and the output layer
	if race {
		index, output = contactSet, raceOutput
	}
	add := func(index, value int) {
		if value > 0 {
			inputs = append(inputs, net.Input{Index: int32(index), Value: int32(value)})
		}
	}
	for i := range summaries {
		own, foe := &summaries[i], &summaries[1-i]
		men := &p.men[int(p.turn)^i] // the side to move, and then the other
		for left := own.occupied; left != 0; left &= left - 1 {
			point := bits.TrailingZeros32(left)
			n := int(men[point])
			add(index+4*point+min(n, 3)-1, unit) // one man, two, or three or more
			add(index+4*point+3, (n-3)*unit/2)   // the men past three
		}
		index += pointInputs
		for _, value := range own.raceFeatures(foe) {
			add(index, value)
			index++
		}
		if !race {
			for _, value := range own.contactFeatures(foe, men) {
				add(index, value)
				index++
			}
		}
	}
	add(index, unit)
	return inputs, output
}

// summary is what the features need to know of one side's men. Its sets have a bit for each index of a menByPoint.
type summary struct {
	occupied, made uint32 // with a man or more, and with two or more
	men, pips      int
	rear           int // the index of the rearmost man
	onBar          int // men on the bar
	pipsToHome     int // to bring all men home
	crossings      int // from one quarter of the board to the next, to bring all men home
}

const (
	allPoints  = 1<<bar - 1
	homePoints = 1<<home - 1
)

// measure fills in an empty summary.
func (s *summary) measure(men *menByPoint) {
	// A count is at most 15, so adding 15 carries into bit 4 if it is 1 or more, and adding 14 if it is 2 or more. That
	// saves two branches for each point.
	for i, count := range men {
		s.occupied |= (uint32(count) + 15) >> 4 << i
		s.made |= (uint32(count) + 14) >> 4 << i
	}
	for left := s.occupied; left != 0; left &= left - 1 {
		i := bits.TrailingZeros32(left)
		n := int(men[i])
		s.men += n
		s.pips += n * (i + 1)
		s.pipsToHome += n * max(i+1-home, 0)
		s.crossings += n * (i / home)
	}
	s.made &= allPoints
	s.rear = bits.Len32(s.occupied) - 1
	s.onBar = int(men[bar])
}

// mirrored turns a set of one side's points into the other's numbers.
func mirrored(set uint32) uint32 { return bits.Reverse32(set&allPoints) >> (32 - bar) }

// raceFeatures measures how far a side has to go. The network has these in contact too.
func (s *summary) raceFeatures(foe *summary) [raceFeatures]int {
	off := menEach - s.men
	return [...]int{
		off * unit / 6,
		min(off, 1) * unit,
		s.pips * unit / 128,
		min((foe.pips-s.pips)*unit*8/(s.pips+foe.pips+60), 3*unit), // a lead counts for more near the end
		s.pipsToHome * unit / 64,
		s.crossings * unit / 12,
		(s.rear + 1) * unit / 24,
		s.men % 2 * max(off-4, 0) * unit / 16, // an odd man costs a whole turn
	}
}

// contactFeatures measures what matters only while men can be hit or blocked.
func (s *summary) contactFeatures(foe *summary, men *menByPoint) [contactFeatures]int {
	blocks := mirrored(foe.made)
	hits, doubleHits, pipsTaken := s.shots(blocks, mirrored(foe.occupied&^foe.made))

	// How well the foe's points hold the rearmost man, and any man who is sent back.
	table := escapeTable()
	escapesFrom := func(i int) int {
		blocksAhead := blocks << escapeReach >> i & (1<<escapeReach - 1)
		return int(table[blocksAhead])
	}
	fewest := 36
	for i := bar - 9; i <= bar; i++ {
		fewest = min(fewest, escapesFrom(i))
	}
	prime := 0 // the longest run of made points; each pass shortens every run by one
	for run := s.made; run != 0; run &= run >> 1 {
		prime++
	}
	closed := bits.OnesCount32(foe.made & homePoints)

	toPass := 0 // the pips that take every man past the foe's rearmost
	spare := 0  // the pips that can be played without breaking anything
	buried := 0 // men too deep in the home board to be of use
	for left := s.occupied; left != 0; left &= left - 1 {
		i := bits.TrailingZeros32(left)
		n := int(men[i])
		toPass += n * max(i-opposite(foe.rear)+1, 0)
		switch {
		case i < 3:
			buried += max(n-i, 0)
		case i < home:
			spare += max(n-2, 0) * (i - 2)
		case i < bar-home-1:
			spare += n * (i - 4)
		}
	}
	anchor := 0 // the most advanced, from 1 for the foe's ace point to 7 for its bar point
	if far := s.made >> (bar - home - 1); far != 0 {
		anchor = home + 1 - bits.TrailingZeros32(far)
	}
	return [...]int{
		hits * unit / 18,
		doubleHits * unit / 9,
		pipsTaken * unit / (36 * 6),
		hits * bits.OnesCount32(s.made&homePoints) * prime * unit / (18 * 12),
		(36 - escapesFrom(s.rear)) * unit / 24,
		(36 - fewest) * unit / 24,
		(36 - fewest) * (36 - fewest) * unit / (24 * 36),
		prime * prime * unit / 24,
		closed * closed * unit / 24,
		min(s.onBar, 3) * closed * closed * unit / 24,
		toPass * unit / 128,
		spare * unit / 48,
		buried * unit / 4,
		anchor * unit / 5,
	}
}

// shots counts the spins in 36 that can hit a blot, and those that can hit two. It also sums, over all spins, the pips
// that the best hit takes from the foe. The foe's blocks and blots are given in this side's numbers.
func (s *summary) shots(blocks, blots uint32) (hits, doubleHits, pips int) {
	if blots == 0 {
		return 0, 0, 0
	}
	open := allPoints &^ blocks
	// count adds a spin that comes up in so many ways, given the points on which each of its arrows can land.
	count := func(ways int, first, second uint32) {
		if hit := (first | second) & blots; hit != 0 {
			hits += ways
			pips += ways * bits.Len32(hit) // a man hit on our point n loses n pips, so the highest is the best
			severalBlots := hit&(hit-1) != 0
			if severalBlots && first&blots != 0 && second&blots != 0 {
				doubleHits += ways
			}
		}
	}
	// Shifting a set right by an arrow moves all of its men at once.
	for a := 1; a <= 6; a++ {
		enterA := open & (1 << (bar - a)) // where a man from the bar lands, unless that is blocked
		// The doublet plays four times, of which each man on the bar takes one to enter.
		var reached uint32
		if s.onBar == 0 || enterA != 0 {
			var entered uint32
			if s.onBar > 0 {
				entered = enterA
			}
			reached = entered
			from := s.occupied
			for range 4 - s.onBar {
				from = (from | entered) >> a & open
				reached |= from
			}
		}
		count(1, reached, reached)
		for b := 1; b < a; b++ {
			// byA is where arrow a lands if it is played first, and byB>>a where it lands if that man played b before.
			byA, byB := s.occupied>>a&open, s.occupied>>b&open
			enterB := open & (1 << (bar - b))
			switch {
			case s.onBar == 0:
				count(2, byA|byB>>a, byB|byA>>b)
			case s.onBar > 1: // both arrows must enter
				count(2, enterA, enterB)
			case enterA != 0 && enterB != 0: // one man enters with either arrow, and the other arrow is free
				count(2, byA|enterB>>a, byB|enterA>>b)
			case enterA != 0:
				count(2, enterA, byB|enterA>>b)
			case enterB != 0:
				count(2, byA|enterB>>a, enterB)
			}
		}
	}
	return hits, doubleHits, pips
}

// escapeReach is how many points ahead of a man the escape table looks: as far as two arrows go.
const escapeReach = 12

// escapeTable counts the spins in 36 of which one man can play both arrows. Its index is the set of blocked points
// ahead of him, with the nearest as the highest bit.
var escapeTable = sync.OnceValue(func() *[1 << escapeReach]uint8 {
	var table [1 << escapeReach]uint8
	for blocks := range uint32(len(table)) {
		open := func(pips int) bool { return blocks>>(escapeReach-pips)&1 == 0 }
		for spin := range 36 {
			a, b := 1+spin/6, 1+spin%6
			if open(a+b) && (open(a) || open(b)) {
				table[blocks]++
			}
		}
	}
	return &table
})
