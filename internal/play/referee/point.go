package referee

import (
	"slices"

	"parlour/engine"
)

// This file points out a move that is suggested or asked about.

// point shows steps: what to lift, the landings on the way, and where each piece
// ends. With chores it also shows the pieces that they remove.
func (s *surface) point(g *Guide, steps steps, chores bool) {
	for i, step := range steps {
		arrives := func(e engine.Step) bool { return e.Kind == engine.Play && e.To == step.From }
		leaves := func(l engine.Step) bool { return l.Kind == engine.Play && l.From == step.To }
		if step.From != engine.Off && (chores || step.Kind == engine.Play) && !slices.ContainsFunc(steps[:i], arrives) {
			if chores || s.picture[step.From] != 0 || s.spots[step.From].unseen > 0 {
				g.Lift = append(g.Lift, s.top(step.From))
			}
		}
		switch {
		case step.Kind != engine.Play || step.To == engine.Off:
		case slices.ContainsFunc(steps[i+1:], leaves):
			g.MayLand = append(g.MayLand, s.vacancy(step.To))
		default:
			g.Place = append(g.Place, s.vacancy(step.To))
		}
	}
}

// pointPlay shows what is left of a play, once its chores are done. Lights do not say which
// piece goes where, so a piece in the hand has them to itself, as has each piece of a lesson.
// One whose landing will not be felt seems to have landed once it is lifted, so it comes last.
func (r *Referee) pointPlay(g *Guide, rd *reading, suggested *engine.Move) {
	rd = r.furthest(rd, suggested)
	rest, held := rd.restOf(suggested)
	if !held && len(g.Chores) > 0 {
		return
	}
	if held && r.longStill && len(rest) > 1 && rest[1].Kind != engine.Play && r.full(rest[1].From) {
		// It may have been put on top of the piece that it hits.
		g.Lift, g.Place = append(g.Lift, r.top(rest[1].From)), append(g.Place, r.vacancy(rest[1].To))
		g.Chores = append(g.Chores, rest[1])
		return
	}
	journeys := slices.DeleteFunc(rest.journeys(), func(j steps) bool { // one that must wait for another would be refused
		return !slices.ContainsFunc(rd.stage.Next, func(b engine.Branch) bool { return b.Steps[0] == j[0] })
	})
	if held || r.terms.Otherwise == LessonMove {
		journeys = journeys[:min(len(journeys), 1)]
	}
	unfelt := func(j steps) bool {
		return j.landing() == engine.Off || j.lastPlay() == len(j)-1 && r.full(j.landing())
	}
	if felt := slices.DeleteFunc(slices.Clone(journeys), unfelt); len(felt) > 0 {
		r.point(g, slices.Concat(felt...), false)
		return
	}
	for _, j := range journeys {
		r.point(g, steps{{From: j.origin(), To: j.landing()}}, false)
	}
}

func (s *surface) full(at engine.Spot) bool {
	return int(s.picture[at].count()) == len(s.board.Spots[at])
}

// furthest is the reading that has come furthest with a play, of those that look like the
// best and whose pieces were all touched. A man who enters with a hit leaves the picture
// as it was.
func (r *Referee) furthest(best *reading, play *engine.Move) *reading {
	for _, rd := range r.readings {
		if rd.turn != best.turn || rd.arrows <= best.arrows || rd.cost() > best.cost()+tie || rd.skipped > 0 || !slices.Equal(rd.gap, best.gap) {
			continue
		}
		untouched := slices.ContainsFunc(rd.stage.way().journeys(), func(j steps) bool {
			return !slices.ContainsFunc(r.touches, func(t touch) bool { return t.cell.spot == j.origin() })
		})
		if _, leads := rd.turn.path(rd.stage, play.After, map[*stage]bool{}); leads && !untouched {
			best = rd
		}
	}
	return best
}

// restOf is the steps from a reading to the end of a play, beginning with any piece of
// theirs that is in the hand.
func (rd *reading) restOf(play *engine.Move) (rest steps, held bool) {
	for _, b := range rd.stage.Next {
		if !slices.ContainsFunc(rd.underway, func(next steps) bool { return slices.Equal(next, b.Steps) }) {
			continue
		}
		if rest, ok := rd.turn.path(&rd.turn.stages[b.Stage], play.After, map[*stage]bool{}); ok {
			return slices.Concat(b.Steps, rest), true
		}
	}
	rest, _ = rd.turn.path(rd.stage, play.After, map[*stage]bool{})
	return rest, false
}

// path finds the steps from a stage to the end of a play.
func (t *turn) path(from *stage, to engine.Position, tried map[*stage]bool) (steps, bool) {
	if len(from.Next) == 0 || tried[from] {
		return nil, len(from.Next) == 0 && from.Position == to
	}
	tried[from] = true
	for _, b := range from.Next {
		if rest, ok := t.path(&t.stages[b.Stage], to, tried); ok {
			return slices.Concat(b.Steps, rest), true
		}
	}
	return nil, false
}

// journeys sorts a play's arrows by the piece that plays them. A hit ends a journey.
func (s steps) journeys() (journeys []steps) {
	for _, step := range s {
		if step.Kind != engine.Play {
			i := slices.IndexFunc(journeys, func(j steps) bool { return j.landing() == step.From })
			journeys[i] = append(journeys[i], step)
			continue
		}
		i := slices.IndexFunc(journeys, func(j steps) bool { return j.landing() == step.From && j.lastPlay() == len(j)-1 })
		if i < 0 {
			i, journeys = len(journeys), append(journeys, nil)
		}
		journeys[i] = append(journeys[i], step)
	}
	return journeys
}
