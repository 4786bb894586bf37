package bunkerhill

import (
	"parlour/engine"
	"parlour/engine/internal/grid"
)

func (p position) Result() (engine.Result, bool) {
	if p.fortress.points&^p.soldiers == 0 {
		return engine.Result{Winner: soldiers, Reason: "the Fortress is taken"}, true
	}
	soldiersAreStuck := p.turn == soldiers && !p.canAdvance()
	if !soldiersAreStuck && p.canFill() {
		return engine.Result{}, false
	}
	// The Soldiers can no longer win. The Officers do if one is in the Fortress, or has a clear way to it.
	officersReach := flood(p.officers, adjacent, ^p.soldiers)
	if officersReach&p.fortress.points != 0 {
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
		m.tried = 0
		if !m.augment(point) {
			return false
		}
	}
	return true
}

// matching is a bipartite matching of Soldiers with the points of the Fortress, found by augmenting paths.
type matching struct {
	sources  *[pointCount]grid.Set
	soldiers grid.Set
	free     grid.Set                // the Soldiers who have no point yet
	tried    grid.Set                // the Soldiers already asked to give up their points, in this augmentation
	assigned [pointCount]engine.Spot // the point of each Soldier who is not free
}

// augment finds a Soldier for a point, and reports whether it could. If none is free, it takes one whose own point can
// be given another.
func (m *matching) augment(point engine.Spot) bool {
	able := m.sources[point] & m.soldiers
	if free := able & m.free; free != 0 {
		m.assigned[free.First()] = point
		m.free &^= grid.Only(free.First())
		return true
	}
	for able&^m.tried != 0 {
		s := (able &^ m.tried).First()
		m.tried |= grid.Only(s)
		if m.augment(m.assigned[s]) {
			m.assigned[s] = point
			return true
		}
	}
	return false
}
