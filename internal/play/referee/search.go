package referee

import (
	"cmp"
	"slices"

	"parlour/engine"
)

const (
	// Depth is the most moves and take-backs in one reading.
	Depth = 4

	// beam is how many readings of each length are taken further.
	beam = 24
)

// search finds the readings of the surface as it is now.
type search struct {
	*Referee

	// doubtSensors lets the first move do without any touch, as if any sensor might
	// be wrong.
	doubtSensors bool

	lifts, landings touchSet
	bySpot          []touchSet
	undone          [maxTouches]touchSet // by each touch
	undoneBy        [maxTouches]int      // or 0
	scratch         gap
}

// read returns the readings, the best first. One of them decides nothing.
func (r *Referee) read(doubtSensors bool) []*reading {
	s := &search{Referee: r, doubtSensors: doubtSensors, bySpot: make([]touchSet, len(r.spots))}
	for i := range r.touches {
		t := &r.touches[i]
		s.bySpot[t.cell.spot] |= only(i)
		for j := i - 1; j >= 0 && s.undone[i] == 0; j-- {
			if r.touches[j].cell == t.cell {
				s.undone[i], s.undoneBy[j] = only(j), i
			}
		}
		if t.feel == Empty {
			s.lifts |= only(i)
		} else if !t.stray || doubtSensors {
			s.landings |= only(i)
		}
	}
	var found []*reading
	if r.game.Spins() {
		found = s.readPlays()
	} else {
		found = s.readRoutes()
	}
	return ranked(found)
}

func ranked(readings []*reading) []*reading {
	slices.SortStableFunc(readings, func(a, b *reading) int { return cmp.Compare(a.cost(), b.cost()) })
	return readings
}

// readRoutes reads a game without the Indicator. It begins from the position and
// from each that take-backs could reach, and adds one move at a time.
func (s *search) readRoutes() (found []*reading) {
	level := s.roots()
	least := level[0].cost()
	for len(level) > 0 {
		promising := ranked(level)[:min(len(level), beam)]
		for _, rd := range promising {
			rd.story = rd.tally
			s.beginRoutes(rd)
			s.readWrongMove(rd)
			least = min(least, rd.cost())
		}
		found, level = append(found, level...), nil
		for _, rd := range promising {
			if s.hasRoomForAMove(rd) {
				level = s.extend(level, rd, least+farBehind)
			}
		}
	}
	return found
}

// depth is how many moves and take-backs a reading may have now. Enough of them could
// explain a fresh set-up, so a board that has been cleared is read only once the
// position stands again.
func (s *search) depth() int {
	switch {
	case s.swept:
		return 0
	case s.returning != nil:
		return 1
	}
	return Depth
}

// hasRoomForAMove always allows a move and its reply after take-backs, however many they are.
func (s *search) hasRoomForAMove(rd *reading) bool {
	return rd.moves+rd.takeBacks < s.depth() || s.depth() == Depth && rd.moves < 2
}

// roots lists the readings that have no move: none or several take-backs.
func (s *search) roots() []*reading {
	rd := &reading{turn: s.turn, position: s.turn.position, pending: s.owed, latest: s.taken}
	s.measure(rd, s.turn.picture)
	roots, moves := []*reading{rd}, s.history.Moves
	for back := 1; back <= s.terms.Undoable && rd.takeBacks < s.depth() && !s.doubtSensors && s.returning == nil; back++ {
		undone := steps(moves[len(moves)-back].Steps)
		if len(undone) == 0 {
			continue
		}
		if takeBacksCost(rd.takeBacks+1) > roots[0].cost() {
			break
		}
		rd = s.takeBack(rd, undone)
		rd.back, rd.decided, rd.position = back, rd.claimed, s.history.At(len(moves)-back)
		rd.turn = s.turnAt(rd.position)
		s.measure(rd, rd.turn.picture)
		roots = append(roots, rd)
	}
	return roots
}

// extend appends the readings that add one move to a reading and cost no more
// than a limit. Of routes with the same result it keeps the cheapest.
func (s *search) extend(found []*reading, from *reading, limit int) []*reading {
	first, moves := len(found), from.turn.legal()
	for i := range moves {
		move := &moves[i]
		if from.goesOnFrom(steps(move.Steps).origin()) && move.After == s.history.At(len(s.history.Moves)-from.back+1) {
			continue // it was never taken back
		}
		for landing := range s.landingsOf(from, move) {
			rd, ok := s.follow(from, move, landing)
			if !ok || rd.storyCost() > limit && !s.doubtSensors {
				continue
			}
			twin := slices.IndexFunc(found[first:], func(other *reading) bool {
				return other.position == rd.position && other.latest.landed == rd.latest.landed
			})
			if twin < 0 {
				found = append(found, new(rd))
			} else if other := found[first+twin]; rd.storyCost()+rd.untouched < other.storyCost()+other.untouched {
				*other = rd
			}
		}
	}
	for _, rd := range found[first:] {
		rd.turn, rd.pending = s.turnAt(rd.position), rd.pending.withChores(rd.latest.steps)
		s.measure(rd, rd.turn.picture)
	}
	return found
}

// touchesOf lists the touches of a spot that come after all that a reading claims there.
func (s *search) touchesOf(at engine.Spot, rd *reading) touchSet {
	if at == engine.Off {
		return 0
	}
	return s.bySpot[at].after((s.bySpot[at] & rd.claimed).last())
}

// costOf is that of the touches that a reading leaves unexplained, but for some more.
// A chore claims its first touch, which may have been only a piece set straight.
func (s *search) costOf(rd *reading, more touchSet) (cost int) {
	unexplained := (^(rd.claimed | more)).before(len(s.touches))
	for rest := unexplained; rest != 0; rest &= rest - 1 {
		cost += s.touchCost(rest.first(), unexplained|rd.choreTouches)
	}
	return cost
}
