package referee

import (
	"slices"

	"parlour/engine"
)

// Guide is what the players should be shown.
type Guide struct {
	Need   Need
	Turn   engine.Side
	Pieces []Standing

	MayLand []engine.Cell
	Costly  []engine.Cell // may land, at the cost of a piece
	MayMove []engine.Cell // instead of a piece that may not
	Carries []Carry
	Unfelt  Unfelt

	Reason engine.Reason
	Left   [2]uint8 // the plays left of each arrow

	// Name is what ok would take, or what is being asked about. If that is a move,
	// it is Move, made From a position.
	Name string
	Move *engine.Move
	From engine.Position
}

// Need is what the referee is waiting for.
type Need uint8

// The needs.
const (
	NeedMove       Need = iota
	NeedLanding         // a piece is in the hand
	NeedJump            // a piece has stopped where it must jump on
	NeedOtherPiece      // than the one in the hand
	NeedChores
	NeedOK     // to end the turn
	NeedStop   // ok to stop a jump, which may also go on
	NeedChoice // next or ok
	NeedArrows // ok was refused with an arrow unplayed
	NeedRepair // a mismatch
	NeedReturn // after the back button
)

// Standing is a piece on a cell.
type Standing struct {
	engine.Piece
	Cell   engine.Cell
	Frozen bool
}

func (g *Guide) hasChores() bool {
	return slices.ContainsFunc(g.Carries, func(c Carry) bool { return c.Why != PlayIt })
}

// blinks reports whether a cell is an end of a carry that is to be made now.
func (g *Guide) blinks(cell engine.Cell) bool {
	return slices.ContainsFunc(g.Carries, func(c Carry) bool {
		return !c.Later && (c.From.OnBoard() && c.From.Cell == cell || c.To.OnBoard() && c.To.Cell == cell)
	})
}

func (g *Guide) offer(need Need, d decision) {
	if g.Need, g.Name, g.Move = need, d.String(), d.move; d.move != nil {
		g.From = d.from.position
	}
}

// Guide says what to show. A suggested move, if any, is pointed out.
func (r *Referee) Guide(suggested *engine.Move) Guide {
	best := r.goal()
	g, shown := Guide{Turn: r.turn.position.Turn(), Unfelt: r.unfelt}, best.position
	if best.stage != nil {
		g.Left = best.stage.Left
	} else if best.begun {
		g.Turn = best.position.Turn()
	}
	switch {
	case r.question != nil:
		c := r.question.choices[0]
		g.offer(NeedChoice, c.decision)
		if c.move != nil {
			r.pointMade(&g, c.from.position, c.move)
		} else {
			for _, cell := range c.wrong { // these sensors would be the ones that are wrong
				g.Carries = append(g.Carries, Carry{Why: PlayIt, Unknown: true, From: offBoard, To: r.place(cell)})
			}
		}
	case r.returning != nil:
		g.Need, shown = NeedReturn, r.turn.position
		g.Carries = r.carriesTo(r.turn.position, r.owedAsFelt())
	case r.refused && len(best.gap) == 0:
		r.guideChores(&g, best)
		g.Unfelt = r.unfeltOf(best)
		if g.Need, g.Reason = NeedArrows, arrowLeft; suggested != nil {
			r.pointPlay(&g, best, suggested)
		} else if !g.hasChores() {
			r.guideRefusal(&g, best, refusal{reason: arrowLeft, instead: best.origins()})
		}
	case r.refused, r.mismatch && (r.swapped || !r.sound()):
		if best.wrong() == 0 && best.begun && !r.pieces.hasDoubt() { // the piece in the hand may still go elsewhere than home
			r.guideTurn(&g, best, suggested)
			g = Guide{Turn: g.Turn, Left: g.Left, MayLand: g.MayLand, Costly: g.Costly}
		}
		g.Need = NeedRepair
		g.Carries = r.carriesTo(best.position, best.undone)
		r.guideRefusal(&g, best, r.called)
	default:
		if r.guideTurn(&g, best, suggested); r.lifted.barred {
			g.Need = NeedOtherPiece
			r.guideRefusal(&g, best, r.lifted)
		}
	}

	// A piece that was hit has come out from under, if it is felt where it belongs.
	if len(g.Unfelt.Place) == 0 && len(best.undone) == 0 {
		g.Unfelt.Lift = nil
	}
	r.guideUnfeltHits(&g, best)

	// A secret shows nothing of a move until it is taken.
	if _, secret := shown.(engine.Secret); secret {
		shown = r.turn.position
		for i, t := range r.touches {
			if best.claimed.has(i) && t.feel != Empty && t.until == forever {
				g.MayLand = append(g.MayLand, r.top(t.cell.spot))
			}
		}
	}
	g.MayLand, g.MayMove = slices.DeleteFunc(g.MayLand, g.blinks), slices.DeleteFunc(g.MayMove, g.blinks)
	g.Pieces = r.standing(shown)
	return g
}

func (r *Referee) guideTurn(g *Guide, best *reading, suggested *engine.Move) {
	if best.stage != nil {
		r.guidePlay(g, best, suggested)
	} else {
		r.guideRoute(g, best, suggested)
	}
}

func (r *Referee) guideRoute(g *Guide, best *reading, suggested *engine.Move) {
	r.guideChores(g, best)
	routes := best.underway
	switch whole := slices.IndexFunc(r.readings, r.whole); {
	case best.moves == 1 && best.exact() && best.mayGoOn():
		stop := steps(best.move.Steps)
		g.Need = NeedStop
		for _, m := range best.from.legal() {
			if steps(m.Steps).extends(stop) {
				routes = append(routes, m.Steps)
			}
		}
		// It is not yet known that the jump stops, and so whether it costs a piece.
		if end := r.top(stop.landing()); stop.forfeit() >= 0 {
			g.Carries, g.Costly = slices.DeleteFunc(g.Carries, func(c Carry) bool { return c.Why == Forfeit }), []engine.Cell{end}
		}
	case best.decides():
	case whole >= 0 && r.carriedFrom(r.readings[whole]) != engine.Off:
	case whole >= 0 && r.moved() && (r.longStill || r.readings[whole].unfeltLandings > 0):
		g.offer(NeedOK, r.readings[whole].decision)
	}
	if suggested != nil && !best.decides() && (len(best.undone) == 0 || best.begun) { // or a captured piece would seem to belong on its landing
		r.pointRoute(g, suggested)
	}
	if r.terms.Only != nil && !best.decides() {
		return
	}

	var safe, costly []engine.Spot
	for _, route := range routes {
		for _, step := range route {
			switch {
			case step.Kind != engine.Play || r.picture[step.To] != 0:
			case route.forfeit() < 0:
				safe = append(safe, step.To)
			case step.To == route.landing():
				costly = append(costly, step.To)
			}
		}
	}
	g.MayLand = append(g.MayLand, r.vacancies(safe)...)
	g.Costly = append(g.Costly, r.vacancies(slices.DeleteFunc(costly, func(at engine.Spot) bool { return slices.Contains(safe, at) }))...)
	if len(safe)+len(costly) > 0 && g.Need < NeedOK {
		if g.Need = NeedLanding; best.resting {
			g.Need = NeedJump
		}
	}
}

func (r *Referee) guidePlay(g *Guide, nearest *reading, suggested *engine.Move) {
	best := r.lastLifted(nearest)
	// If a piece that was hit has come home and its spot was never empty, the other is there.
	landed := best.exact() && best.skipped > 0 && best.chores == 0 && len(r.unfeltOf(best).Place) == 0
	var reach []engine.Spot
	if !landed {
		reach = r.reach()
	}
	if len(reach) == 0 || r.longStill || best.exact() {
		r.guideChores(g, best)
	}
	if len(reach) > 0 && r.terms.Only == nil {
		g.Need, g.MayLand = NeedLanding, r.vacancies(reach)
		r.guideHiddenHits(g, best)
	}
	// A play of men that sit on top of others fits before anybody has moved.
	shown, meant := best, func(rd *reading) bool { return r.whole(rd) && suggested != nil && rd.position == suggested.After }
	i := slices.IndexFunc(r.readings, meant)
	if i < 0 {
		i = slices.IndexFunc(r.readings, r.whole)
	}
	if i >= 0 {
		rd := r.readings[i]
		// A piece that has hit, and has yet to go on to a stack, looks like one yet to be sent back.
		mayGoOn := best.exact() && rd.chores > best.chores
		finished := (rd.skipped == 0 || r.longStill || landed) && !mayGoOn
		if intended := r.moved() || len(best.stage.Next) == 0 || meant(rd); finished && intended {
			g.offer(NeedOK, rd.decision)
			shown = rd
		}
	}
	trusted := shown
	if shown == best && r.longStill && suggested == nil { // by now the piece may have landed unfelt
		trusted = nearest
	}
	if u := r.unfeltOf(trusted); len(u.Cells()) > 0 && trusted.exact() && (len(reach) == 0 || r.longStill || shown != best) {
		g.Unfelt = u
	}
	switch {
	case suggested == nil:
	case meant(shown) && len(g.Unfelt.Played) > 0: // the rest would blink on, though their pieces have gone
		r.pointUnfelt(g, shown)
	default:
		r.pointPlay(g, best, suggested)
	}
}

// lastLifted is a reading, nearly as good as the best, that is playing an arrow with the piece
// last lifted. Failing that it is the best.
func (r *Referee) lastLifted(best *reading) *reading {
	last := len(r.touches) - 1
	if last < 0 || r.touches[last].feel != Empty {
		return best
	}
	i := slices.IndexFunc(r.readings, func(rd *reading) bool {
		nearlyBest := rd.turn == best.turn && rd.cost() <= best.cost()+closeCall
		return nearlyBest && rd.begun && rd.wrong()+rd.chores == 0 && rd.underway[0].origin() == r.touches[last].cell.spot
	})
	if i < 0 {
		return best
	}
	return r.readings[i]
}

// reach lists the spots on which the piece in the hand may land, with one arrow
// or several. A piece lifted from its landing goes on from there if it can, and
// otherwise anywhere that it could have gone instead.
func (r *Referee) reach() []engine.Spot {
	var latest, others []engine.Spot
	var onward func(list *[]engine.Spot, st *stage, from engine.Spot)
	onward = func(list *[]engine.Spot, st *stage, from engine.Spot) {
		for _, b := range st.Next {
			if step, next := b.Steps[0], &r.turn.stages[b.Stage]; step.From == from && step.To != engine.Off && next.allowed {
				*list = append(*list, step.To)
				onward(list, next, step.To)
			}
		}
	}
	for _, rd := range r.readings {
		for _, d := range rd.gap {
			held := func(next steps) bool { return next.origin() == d.spot }
			switch {
			case rd.wrong() > 0 || rd.turn != r.turn || d.by > 0 || !slices.ContainsFunc(rd.underway, held):
			case r.touches[len(r.touches)-1].cell.spot == d.spot:
				onward(&latest, rd.stage, d.spot)
			default:
				onward(&others, rd.stage, d.spot)
			}
		}
	}
	if len(latest) > 0 {
		return latest
	}
	return others
}

// owedAsFelt is as much of the owed chores as is still undone.
func (r *Referee) owedAsFelt() gap {
	undone, _ := r.compare(nil, r.turn.picture).split(r.owed)
	return undone
}

func (s *surface) vacancies(spots []engine.Spot) (cells []engine.Cell) {
	slices.Sort(spots)
	for _, at := range slices.Compact(spots) {
		cells = append(cells, s.vacancy(at))
	}
	return cells
}

// standing puts a position's pieces on the cells where pieces are felt, or taken
// on trust.
func (s *surface) standing(p engine.Position) []Standing {
	var standing []Standing
	used := make([]bool, len(s.cells))
	rules, _ := p.(engine.Refuser)
	for _, piece := range p.Pieces() {
		if piece.Spot == engine.Off {
			continue
		}
		for _, at := range s.board.Spots[piece.Spot] {
			c, i := s.cell(at), at.Rank*s.board.Files+at.File
			isAnothers := c.side != engine.Nobody && c.side != piece.Side
			if !used[i] && !isAnothers && (c.unseen || c.feel != Empty) {
				frozen := rules != nil && rules.Refuse(engine.Attempt{From: piece.Spot, InHand: true}) == engine.Frozen
				used[i], standing = true, append(standing, Standing{piece, at, frozen})
				break
			}
		}
	}
	return standing
}
