package referee

import (
	"slices"

	"parlour/engine"
)

// This file points out a move that is suggested or asked about.

// point shows steps from a position: each piece from where it stands to where it ends, with
// green on the landings between. A move that is asked about has been made already, so it
// is shown whole, with the pieces that it removed.
func (s *surface) point(g *Guide, before engine.Position, route steps, made bool) {
	pieces := before.Pieces()
	for i, step := range route {
		arrives := func(earlier engine.Step) bool { return earlier.Kind == engine.Play && earlier.To == step.From }
		if step.Kind != engine.Play || step.From != engine.Off && slices.ContainsFunc(route[:i], arrives) {
			continue
		}
		c, end := Carry{Why: PlayIt, Piece: engine.Piece{Side: before.Turn()}, From: offBoard, To: offBoard}, step.To
		if n := slices.IndexFunc(pieces, func(p engine.Piece) bool { return p.Spot == step.From }); n >= 0 && step.From != engine.Off {
			c.Piece = pieces[n]
		}
		for _, later := range route[i+1:] {
			if later.Kind == engine.Play && later.From == end && end != engine.Off {
				g.MayLand, end = append(g.MayLand, s.vacancy(end)), later.To
			}
		}
		switch {
		case step.From == engine.Off:
		case made || s.picture[step.From] != 0 || s.spots[step.From].unseen > 0:
			c.From = s.place(s.top(step.From))
		default:
			c.From = inHand
		}
		if end != engine.Off {
			c.To = s.place(s.vacancy(end))
		}
		g.Carries = append(g.Carries, c)
	}
	for _, c := range choresIn(before, route) {
		if made && c.From != engine.Off && !route.passes(c.From) && c.From != route.landing() {
			g.Carries = append(g.Carries, Carry{Why: PlayIt, Piece: c.piece, From: s.place(s.top(c.From)), To: offBoard})
		}
	}
}

// pointPlay shows what is left of a play, once its chores are done. Lights do not say which
// piece goes where, so a piece in the hand has them to itself, as has each piece of a lesson.
// One whose landing will not be felt seems to have landed once it is lifted, so it comes last.
func (r *Referee) pointPlay(g *Guide, rd *reading, suggested *engine.Move) {
	rd = r.furthest(rd, suggested)
	rest, held := rd.restOf(suggested)
	if !held && g.hasChores() {
		return
	}
	if held && r.longStill && len(rest) > 1 && rest[1].Kind != engine.Play && r.full(rest[1].From) {
		// It may have been put on top of the piece that it hits.
		hit := choresIn(rd.position, rest[:2])[0]
		g.Carries = []Carry{{Why: MaySendBack, Piece: hit.piece, From: r.place(r.top(hit.From)), To: r.place(r.vacancy(hit.To))}}
		return
	}
	journeys := slices.DeleteFunc(rest.byPiece(), func(j steps) bool { // one that must wait for another would be refused
		return !slices.ContainsFunc(rd.stage.Next, func(b engine.Branch) bool { return b.Steps[0] == j[0] })
	})
	if held || r.terms.Otherwise == LessonMove {
		journeys = journeys[:min(len(journeys), 1)]
	}
	unfelt := func(j steps) bool {
		return j.landing() == engine.Off || j.lastPlay() == len(j)-1 && r.full(j.landing())
	}
	if felt := slices.DeleteFunc(slices.Clone(journeys), unfelt); len(felt) > 0 {
		r.point(g, rd.position, slices.Concat(felt...), false)
		return
	}
	for _, j := range journeys {
		r.point(g, rd.position, steps{{From: j.origin(), To: j.landing()}}, false)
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
		untouched := slices.ContainsFunc(rd.stage.way().byPiece(), func(j steps) bool {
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

// byPiece sorts a play's arrows by the piece that plays them. A hit ends a journey.
func (s steps) byPiece() (journeys []steps) {
	for _, step := range s {
		if step.Kind != engine.Play { // it follows from the step before it
			i := slices.IndexFunc(journeys, func(j steps) bool { return j.landing() == step.From })
			if i < 0 {
				i = len(journeys) - 1
			}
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
