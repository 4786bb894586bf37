package referee

import (
	"slices"

	"parlour/engine"
)

// This file points out a move that is suggested or asked about.

// pieceRoute is one piece's part in a move: its steps, and the chores that follow from them.
type pieceRoute struct {
	steps
	piece     engine.Piece
	fromStack bool // so that its lift will not be felt
}

// routesOf sorts the steps between two positions by the piece that makes them.
func (r *Referee) routesOf(before engine.Position, route steps, after engine.Position) (ways []pieceRoute) {
	movers := engine.Movers(before, route, after)
	if len(route) == 0 {
		return nil
	}
	if !r.game.Spins() {
		return []pieceRoute{{steps: route, piece: movers[0]}}
	}
	for _, indexes := range route.journeys(func(i, j int) bool { return movers[i].Mark == movers[j].Mark }) {
		w := pieceRoute{steps: route.pick(indexes), piece: movers[indexes[0]]}
		there := slices.DeleteFunc(before.Pieces(), func(p engine.Piece) bool { return p.Spot != w.origin() })
		w.fromStack = w.origin() != engine.Off && len(there) > len(r.board.Spots[w.origin()])
		ways = append(ways, w)
	}
	return ways
}

// point shows a piece's way from where it stands to where it ends, with green on the landings
// between. If its origin is empty, the piece is in the hand.
func (s *surface) point(g *Guide, w pieceRoute) {
	s.pointFromOrigin(g, w)
	if at := w.origin(); at != engine.Off && s.picture[at] == 0 && s.spots[at].unseen == 0 {
		g.Carries[len(g.Carries)-1].From = inHand
	}
}

// pointFromOrigin is point, but lights the origin even if the piece has left it.
func (s *surface) pointFromOrigin(g *Guide, w pieceRoute) {
	c := Carry{Why: PlayIt, Piece: w.piece, From: offBoard, To: offBoard}
	if origin := w.origin(); origin != engine.Off {
		c.From = s.place(s.topOf(origin, w.piece.Side))
		c.From.Unfelt = w.fromStack
	}
	for _, step := range w.steps[:w.lastPlay()] {
		if step.Kind == engine.Play {
			g.MayLand = append(g.MayLand, s.vacancy(step.To))
		}
	}
	if end := w.landing(); end != engine.Off {
		c.To = s.place(s.vacancy(end))
	}
	g.Carries = append(g.Carries, c)
}

// pointRoute shows what is left of a route, from any landing on which its piece rests. A jump
// that comes round to a cell a second time is shown one hop at a time.
func (r *Referee) pointRoute(g *Guide, suggested *engine.Move) {
	for _, w := range r.routesOf(r.turn.position, suggested.Steps, suggested.After) {
		hops := slices.DeleteFunc(slices.Clone(w.steps), func(step engine.Step) bool { return step.Kind != engine.Play })
		comesRound := slices.ContainsFunc(hops, func(hop engine.Step) bool { return hop.From == hops.landing() })
		hops = hops[min(r.hopsMade(hops), len(hops)-1):]
		if comesRound {
			hops = hops[:1]
		}
		w.steps = hops
		r.point(g, w)
	}
}

// hopsMade counts the hops of a route whose landings have been felt in their order.
func (s *surface) hopsMade(hops steps) (made int) {
	for _, t := range s.touches {
		if t.feel == Empty {
			continue
		}
		if made < len(hops) && t.cell.spot == hops[made].To {
			made++
		} else if t.cell.spot == hops.origin() { // the piece has been put back
			made = 0
		}
	}
	return made
}

// pointMade shows the whole of a move that is asked about, with the pieces that it removed.
func (r *Referee) pointMade(g *Guide, before engine.Position, move *engine.Move) {
	route := steps(move.Steps)
	for _, w := range r.routesOf(before, route, move.After) {
		r.pointFromOrigin(g, w)
	}
	for _, c := range choresIn(before, route) {
		if c.From != engine.Off && !route.passes(c.From) && c.From != route.landing() {
			g.Carries = append(g.Carries, Carry{Why: PlayIt, Piece: c.piece, From: r.place(r.top(c.From)), To: offBoard})
		}
	}
}

// pointPlay shows what is left of a play, once its chores are done. Lights cannot say which
// piece goes where, so they blink for one at a time, beginning with any that is in the hand.
// One whose landing will not be felt seems to have landed once it is lifted, so it comes last.
func (r *Referee) pointPlay(g *Guide, rd *reading, suggested *engine.Move) {
	rd = r.furthest(rd, suggested)
	rest, held := rd.restOf(suggested)
	if !held && g.hasChores() {
		return
	}
	routes := r.routesOf(rd.position, rest, suggested.After)
	if short, found := rest.shortCut(); found {
		routes[0].steps = short
		r.point(g, routes[0])
		return
	}
	for i, w := range routes {
		routes[i].steps = rd.turn.playableNow(rd.stage, w.steps)
	}
	ways := slices.DeleteFunc(routes, func(w pieceRoute) bool { return len(w.steps) == 0 })
	landsUnfelt := func(w pieceRoute) bool {
		return w.landing() == engine.Off || !w.hits() && r.full(w.landing())
	}
	if !held && r.allowed.Refusal != LessonMove {
		lateness := func(w pieceRoute) int { return oneIf(landsUnfelt(w)) - oneIf(w.hits()) }
		slices.SortStableFunc(ways, func(a, b pieceRoute) int { return lateness(a) - lateness(b) })
	}
	if len(ways) > 0 && !held {
		ways[0] = r.upToItsHit(ways[0])
	}
	if len(ways) > 0 && r.pointPieceInTheWay(g, rd.position, ways[0]) {
		return
	}
	for i, w := range ways {
		if i > 0 || landsUnfelt(w) { // with no green on the way
			w.steps = steps{{From: w.origin(), To: w.landing()}}
		}
		r.point(g, w)
		g.Carries[len(g.Carries)-1].Later = i > 0
	}
}

// playableNow is as much of one piece's journey as it can make before any other moves. It must wait where an arrow is
// not legal yet, as while another piece is on the bar, or where a hit would send its victim somewhere else than later.
func (t *turn) playableNow(from *stage, journey steps) steps {
	for _, b := range from.Next {
		if n := len(b.Steps); n <= len(journey) && slices.Equal(b.Steps, journey[:n]) {
			return journey[:n+len(t.playableNow(&t.stages[b.Stage], journey[n:]))]
		}
	}
	return nil
}

// upToItsHit stops a route short of an arrow that hits where there is no room beside, if other
// arrows come first. The piece that is hit can only be sent back when its turn has come.
func (r *Referee) upToItsHit(w pieceRoute) pieceRoute {
	if last := w.lastPlay(); w.hits() && last > 0 && len(r.board.Spots[w.landing()]) == 1 {
		w.steps = w.steps[:last]
	}
	return w
}

// pointPieceInTheWay asks first for a piece that is to be hit where there is no room beside it,
// and reports whether there is one. Sensors then feel both pieces. If the other has been lifted
// already, it may by now lie on top.
func (r *Referee) pointPieceInTheWay(g *Guide, before engine.Position, w pieceRoute) bool {
	hits := choresIn(before, w.steps)
	if len(hits) == 0 || len(r.board.Spots[hits[0].From]) > 1 {
		return false
	}
	carry := r.hiddenHit(hits[0])
	isInTheWay, hitterIsLifted := r.full(hits[0].From), r.picture[w.origin()] == 0
	changePlaces := hits[0].To == w.origin()
	switch {
	case hitterIsLifted && (!isInTheWay || !r.longStill):
		return false
	case hitterIsLifted: // for so long that it may lie on top, as the carry says
	case changePlaces && isInTheWay: // it waits beside the board until the hitter has left
		carry.Why, carry.To = PlayIt, offBoard
	case changePlaces:
		return false
	case isInTheWay:
		carry.Why = PlayIt
	case r.lastTouchLifted(hits[0].From) && !(r.full(hits[0].To) && r.longStill):
		carry.Why, carry.From = PlayIt, inHand
	default:
		return false
	}
	g.Carries = []Carry{carry}
	return true
}

// pointUnfelt shows those parts of a finished play that go from stack to stack. They blink until ok.
func (r *Referee) pointUnfelt(g *Guide, rd *reading) {
	if g.hasChores() {
		return
	}
	for _, w := range r.routesOf(rd.turn.position, rd.move.Steps, rd.position) {
		origin, landing := w.origin(), w.landing()
		leftUnfelt := rd.stackedChange(origin) < 0 && !r.touched(origin)
		landedUnfelt := landing == engine.Off || rd.stackedChange(landing) > 0 && !r.touched(landing)
		if leftUnfelt && landedUnfelt {
			w.steps = steps{{From: origin, To: landing}}
			r.point(g, w)
		}
	}
}

// full reports whether a further piece on a spot would have to lie on top of another.
func (s *surface) full(at engine.Spot) bool {
	return int(s.picture[at].count()) == len(s.board.Spots[at])
}

// furthest is the reading that has come furthest with a play, of those that look like the
// best and whose pieces were all touched. A man who enters with a hit leaves the picture
// as it was.
func (r *Referee) furthest(best *reading, play *engine.Move) *reading {
	for _, rd := range r.readings {
		looksAlike := rd.turn == best.turn && rd.cost() <= best.cost()+tieMargin && slices.Equal(rd.gap, best.gap)
		if !looksAlike || rd.arrows <= best.arrows || rd.skippedLandings > 0 {
			continue
		}
		if _, leads := rd.turn.path(rd.stage, play.After, map[*stage]bool{}); leads && r.allTouched(rd) {
			best = rd
		}
	}
	return best
}

// allTouched reports whether each piece of a play was felt to set out, and has arrived. A piece
// that leaves a stack is not felt, so a touch on the spot that it hits will do instead.
func (r *Referee) allTouched(rd *reading) bool {
	return !slices.ContainsFunc(rd.stage.stepsSoFar().byPiece(), func(journey steps) bool {
		hitFromStack := journey.hits() && r.wasRefilled(journey.landing()) && !r.neverLifted(rd, journey)
		hasSetOut := r.touched(journey.origin()) || hitFromStack
		return !hasSetOut || rd.gap.lacks(journey.landing())
	})
}

func (s *surface) wasRefilled(at engine.Spot) bool { return s.touched(at) && s.picture[at] != 0 }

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

// path finds the steps from a stage to the end of a play. Of the orders in which its arrows can be
// played, it takes the first with the fewest steps, so that no piece is sent back twice without need.
func (t *turn) path(from *stage, to engine.Position, tried map[*stage]bool) (shortest steps, found bool) {
	if len(from.Next) == 0 || tried[from] {
		return nil, len(from.Next) == 0 && from.Position == to
	}
	tried[from] = true
	for _, b := range from.Next {
		rest, leads := t.path(&t.stages[b.Stage], to, tried)
		if leads && (!found || len(b.Steps)+len(rest) < len(shortest)) {
			shortest, found = slices.Concat(b.Steps, rest), true
		}
	}
	return shortest, found
}

// byPiece sorts a play's arrows by the piece that could have played them.
func (s steps) byPiece() (journeys []steps) {
	for _, indexes := range s.journeys(func(int, int) bool { return true }) {
		journeys = append(journeys, s.pick(indexes))
	}
	return journeys
}

// journeys groups the indexes of a play's steps. An arrow goes on from an earlier one if it
// begins where that ended, and the same piece makes both. A hit ends a journey.
func (s steps) journeys(samePiece func(i, j int) bool) (journeys [][]int) {
	for i, step := range s {
		endsHere := func(indexes []int) bool { return s.pick(indexes).landing() == step.From }
		goesOn := func(indexes []int) bool {
			last := indexes[len(indexes)-1]
			return endsHere(indexes) && s[last].Kind == engine.Play && samePiece(last, i)
		}
		n := slices.IndexFunc(journeys, goesOn)
		switch {
		case step.Kind != engine.Play: // it follows from the step before it
			n = slices.IndexFunc(journeys, func(indexes []int) bool { return indexes[len(indexes)-1] == i-1 })
		case n < 0:
			n, journeys = len(journeys), append(journeys, nil)
		}
		journeys[n] = append(journeys[n], i)
	}
	return journeys
}

// hits reports whether a piece's journey ends on another, which is sent back.
func (s steps) hits() bool { return s.lastPlay() < len(s)-1 }

// shortCut is for a play in which one piece hits another twice, and so sends it back to where it stood. In Tousel,
// d1xe1 sends South's guard to f1, and e1xf1 sends him back to e1, so he need not be touched.
func (s steps) shortCut() (short steps, found bool) {
	sent := slices.DeleteFunc(slices.Clone(s), func(step engine.Step) bool { return step.Kind == engine.Play })
	if len(sent) != 2 || sent[0].To != sent[1].From || s[s.lastPlay()].From != sent[0].From {
		return nil, false
	}
	return steps{{From: s.origin(), To: s.landing()}}, sent[0].From == sent[1].To
}

func (s steps) pick(indexes []int) (picked steps) {
	for _, i := range indexes {
		picked = append(picked, s[i])
	}
	return picked
}
