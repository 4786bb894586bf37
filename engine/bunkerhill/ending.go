package bunkerhill

import (
	"parlour/engine"
	"parlour/engine/internal/grid"
)

func (p position) Result() (engine.Result, bool) {
	switch {
	case p.fortress.points&^p.soldiers == 0:
		return engine.Result{Winner: soldiers, Reason: "the Fortress is taken"}, true
	case (p.turn == officers || p.canAdvance()) && p.canFill():
		return engine.Result{}, false
	case flood(p.officers, adjacent, ^p.soldiers)&p.fortress.points != 0:
		return engine.Result{Winner: officers, Reason: "the Fortress is held"}, true
	}
	return engine.Result{Winner: engine.Nobody, Reason: "neither side can hold the Fortress"}, true
}

func (p position) canAdvance() bool {
	for s := range p.soldiers.All() {
		if p.fortress.forward[s]&p.empty() != 0 {
			return true
		}
	}
	return false
}

// canFill reports whether each point of the Fortress can be given a Soldier of its own.
func (p position) canFill() bool {
	m := matching{sources: &p.fortress.sources, soldiers: p.soldiers, free: p.soldiers}
	for point := range p.fortress.points.All() {
		if m.tried = 0; !m.fill(point) {
			return false
		}
	}
	return true
}

// matching pairs Soldiers with points by augmenting paths.
type matching struct {
	sources               *[pointCount]grid.Set
	soldiers, free, tried grid.Set
	goal                  [pointCount]engine.Spot // of each Soldier who is not free
}

func (m *matching) fill(point engine.Spot) bool {
	able := m.sources[point] & m.soldiers
	if free := able & m.free; free != 0 {
		m.goal[free.First()] = point
		m.free &^= grid.Only(free.First())
		return true
	}
	for able&^m.tried != 0 {
		s := (able &^ m.tried).First()
		m.tried |= grid.Only(s)
		if m.fill(m.goal[s]) {
			m.goal[s] = point
			return true
		}
	}
	return false
}
