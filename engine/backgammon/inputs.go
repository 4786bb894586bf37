package backgammon

import (
	"math/bits"
	"sync"

	"parlour/engine"
	"parlour/engine/internal/net"
)

// The network has one set of weights for while a man can be hit, and one for a plain
// race. Each has the inputs of the side to move, those of the other side, and a bias.
// A side has four inputs for each point (one man, two, three or more, and the men
// past three) and then its traits.
const (
	pointInputs = len(army{}) * 4
	sideInputs  = pointInputs + raceTraits + contactTraits
	raceInputs  = pointInputs + raceTraits
	contactSet  = 2*sideInputs + 1
	raceSet     = 2*raceInputs + 1

	raceTraits, contactTraits = 8, 14

	raceOutput = 1
	unit       = net.WideInputUnit
)

func (position) Dimensions() (inputs, outputs int) { return contactSet + raceSet, 2 }

func (p position) Encode(inputs []net.Input) ([]net.Input, int) {
	var shapes [2]shape
	for i, side := range [2]engine.Side{p.turn, 1 - p.turn} {
		shapes[i].measure(&p.men[side])
	}
	race := shapes[0].rear < opposite(shapes[1].rear)
	index, output := 0, 0
	if race {
		index, output = contactSet, raceOutput
	}
	add := func(index, value int) {
		if value > 0 {
			inputs = append(inputs, net.Input{Index: int32(index), Value: int32(value)})
		}
	}
	for i := range shapes {
		own, foe, men := &shapes[i], &shapes[1-i], &p.men[int(p.turn)^i]
		for left := own.held; left != 0; left &= left - 1 {
			point := bits.TrailingZeros32(left)
			n := int(men[point])
			add(index+4*point+min(n, 3)-1, unit)
			add(index+4*point+3, (n-3)*unit/2)
		}
		index += pointInputs
		for _, value := range own.raceTraits(foe) {
			add(index, value)
			index++
		}
		if !race {
			for _, value := range own.contactTraits(foe, men) {
				add(index, value)
				index++
			}
		}
	}
	add(index, unit)
	return inputs, output
}

// shape sums up an army. Its sets have a bit for each index.
type shape struct {
	held, made      uint32 // with a man or more, and with two or more
	men, pips, rear int
	barred          int // men on the bar
	strayPips       int // to bring all men home
	crossings       int // of quarters, to bring all men home
}

const (
	points     = 1<<bar - 1
	homePoints = 1<<home - 1
)

func (s *shape) measure(men *army) {
	for i, count := range men {
		s.held |= (uint32(count) + 15) >> 4 << i
		s.made |= (uint32(count) + 14) >> 4 << i
	}
	for left := s.held; left != 0; left &= left - 1 {
		i := bits.TrailingZeros32(left)
		n := int(men[i])
		s.men += n
		s.pips += n * (i + 1)
		s.strayPips += n * max(i+1-home, 0)
		s.crossings += n * (i / home)
	}
	s.made &= points
	s.rear, s.barred = bits.Len32(s.held)-1, int(men[bar])
}

// facing turns a set of one side's points into the other's numbers.
func facing(set uint32) uint32 { return bits.Reverse32(set&points) >> (32 - bar) }

func (s *shape) raceTraits(foe *shape) [raceTraits]int {
	off := menEach - s.men
	return [...]int{
		off * unit / 6,
		min(off, 1) * unit,
		s.pips * unit / 128,
		min((foe.pips-s.pips)*unit*8/(s.pips+foe.pips+60), 3*unit), // a lead counts for more near the end
		s.strayPips * unit / 64,
		s.crossings * unit / 12,
		(s.rear + 1) * unit / 24,
		s.men % 2 * max(off-4, 0) * unit / 16, // an odd man costs a whole turn
	}
}

func (s *shape) contactTraits(foe *shape, men *army) [contactTraits]int {
	walls := facing(foe.made)
	hits, doubleHits, pipsTaken := s.shots(walls, facing(foe.held&^foe.made))

	// How well the foe's points hold the rearmost man, and any man who is sent back.
	table := escapes()
	escapesFrom := func(i int) int { return int(table[walls<<escapeReach>>i&(1<<escapeReach-1)]) }
	fewest := 36
	for i := bar - 9; i <= bar; i++ {
		fewest = min(fewest, escapesFrom(i))
	}
	prime := 0
	for run := s.made; run != 0; run &= run >> 1 {
		prime++
	}
	closed := bits.OnesCount32(foe.made & homePoints)

	toPass, spare, buried := 0, 0, 0
	for left := s.held; left != 0; left &= left - 1 {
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
	anchor := 0 // the most advanced, from 1 for the foe's ace point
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
		min(s.barred, 3) * closed * closed * unit / 24,
		toPass * unit / 128,
		spare * unit / 48, // the pips that can be played without breaking anything
		buried * unit / 4,
		anchor * unit / 5,
	}
}

// shots counts the spins in 36 that can hit a blot, those that can hit two, and the
// pips that the best hits take from the foe in all.
func (s *shape) shots(walls, blots uint32) (hits, doubleHits, pips int) {
	if blots == 0 {
		return 0, 0, 0
	}
	open := points &^ walls
	count := func(ways int, first, second uint32) {
		if hit := (first | second) & blots; hit != 0 {
			hits += ways
			pips += ways * bits.Len32(hit)
			if hit&(hit-1) != 0 && first&blots != 0 && second&blots != 0 {
				doubleHits += ways
			}
		}
	}
	for a := 1; a <= 6; a++ {
		enterA := open & (1 << (bar - a))
		var reached uint32
		if from := s.held; s.barred == 0 || enterA != 0 {
			for range 4 - s.barred {
				from = (from | enterA*uint32(min(s.barred, 1))) >> a & open
				reached |= from
			}
			reached |= enterA * uint32(min(s.barred, 1))
		}
		count(1, reached, reached)
		for b := 1; b < a; b++ {
			byA, byB := s.held>>a&open, s.held>>b&open
			enterB := open & (1 << (bar - b))
			switch {
			case s.barred == 0:
				count(2, byA|byB>>a, byB|byA>>b)
			case s.barred > 1:
				count(2, enterA, enterB)
			case enterA != 0 && enterB != 0:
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

const escapeReach = 12

// escapes counts the spins in 36 that a man can play whole, by the walls on the points
// before him. The nearest point is the highest bit.
var escapes = sync.OnceValue(func() *[1 << escapeReach]uint8 {
	var table [1 << escapeReach]uint8
	for walls := range uint32(len(table)) {
		open := func(pips int) bool { return walls>>(escapeReach-pips)&1 == 0 }
		for spin := range 36 {
			if a, b := 1+spin/6, 1+spin%6; open(a+b) && (open(a) || open(b)) {
				table[walls]++
			}
		}
	}
	return &table
})
