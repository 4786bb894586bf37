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

	MayLand     []engine.Cell
	Costly      []engine.Cell // may land, at the cost of a piece
	Lift, Place []engine.Cell

	Left   [2]uint8 // the plays left of each arrow
	Choice string   // the move being asked about
}

// Need is what the referee is waiting for.
type Need uint8

// The needs.
const (
	NeedMove    Need = iota
	NeedLanding      // a piece is in the hand
	NeedChores
	NeedOK     // to end the turn
	NeedStop   // ok to stop a jump, which may also go on
	NeedChoice // next or ok
	NeedArrows // ok was refused
	NeedRepair // a mismatch
	NeedReturn // after the back button
)

// Standing is a piece on a cell.
type Standing struct {
	engine.Piece
	Cell engine.Cell
}

// Guide says what to show. A suggested move, if any, is pointed out.
func (r *Referee) Guide(suggested *engine.Move) Guide {
	t := r.turn.focus()
	g := Guide{Turn: t.position.Turn()}
	shown := t.position
	if st := t.nearestStage(); st != nil {
		shown, g.Left = st.Position, st.Left
	}
	if len(t.readings) == 1 && !t.barred(t.readings[0]) && (!t.spins() || len(t.gap) > 0 && t.readings[0].skipped == 0) {
		shown = t.readings[0].After
	}

	switch {
	case r.choices != nil:
		g.Need, g.Choice = NeedChoice, r.choices[0].from.Notate(r.choices[0].Move)
		r.point(&g, r.choices[0].Steps, true)
	case t.undone != nil:
		g.Need, shown = NeedReturn, t.position
		g.Lift, g.Place = r.blame(t.gap)
	case r.refused:
		g.Need = NeedArrows
		g.Lift, g.Place = r.blame(t.gap)
	case r.mismatch && r.trouble != sound:
		g.Need = NeedRepair
		g.Lift, g.Place = r.blame(t.repair())
	case t.spins():
		t.guidePlay(&g, suggested)
	case t != r.turn:
		t.guideRoute(&g, nil)
	default:
		t.guideRoute(&g, suggested)
	}

	// A secret shows nothing of a move until it is taken.
	if _, secret := shown.(engine.Secret); secret {
		shown = r.turn.position
		for h := r.turn.held; h != nil && h.standing; h = h.next.held {
			g.MayLand = append(g.MayLand, r.top(h.landing()))
		}
	}
	g.Pieces = r.standing(shown)
	return g
}

func (t *turn) guideRoute(g *Guide, suggested *engine.Move) {
	t.guideChores(g, t.owedNow())
	var stop *option // the jump so far, if it could stop here
	if t.stands() {
		t.guideChores(g, t.held.left)
		if !t.held.mayGoOn {
			return
		}
		g.Need, stop = NeedStop, t.held.option
		// It is not yet known that the jump stops, and so whether it costs a piece.
		if stop.forfeits() {
			end := t.top(stop.landing())
			g.Lift, g.Costly = slices.DeleteFunc(g.Lift, func(c engine.Cell) bool { return c == end }), []engine.Cell{end}
		}
	} else if suggested != nil {
		t.point(g, suggested.Steps, false)
	}
	if len(t.shownGuesses()) > 0 {
		g.Need = NeedOK
	}
	if len(t.gap) == 0 && stop == nil || t.terms.Only != nil {
		return
	}

	var safe, costly []engine.Spot
	options := t.legal()
	for i := range options {
		o := &options[i]
		if stop != nil && !o.extends(stop) || stop == nil && !t.underway(o) {
			continue
		}
		for _, step := range o.Steps {
			switch {
			case step.Kind != engine.Play || t.spots[step.To].count > 0 || slices.Contains(safe, step.To):
			case !o.forfeits():
				safe = append(safe, step.To)
			case step.To == o.landing() && !slices.Contains(costly, step.To):
				costly = append(costly, step.To)
			}
		}
	}
	for _, at := range safe {
		g.MayLand = append(g.MayLand, t.vacancy(at))
	}
	for _, at := range costly {
		if !slices.Contains(safe, at) {
			g.Costly = append(g.Costly, t.vacancy(at))
		}
	}
	if len(safe)+len(costly) > 0 && g.Need < NeedOK {
		g.Need = NeedLanding
	}
}

func (t *turn) guidePlay(g *Guide, suggested *engine.Move) {
	t.guideChores(g, t.owedNow())
	st := t.nearestStage()
	if st == nil {
		return
	}
	reach := t.reach()
	if len(reach) == 0 {
		t.guideChores(g, slices.Clone(st.gap).onlyChores(t.owed, st.chores))
	} else if t.terms.Only == nil {
		g.Need = NeedLanding
		slices.Sort(reach)
		for _, at := range slices.Compact(reach) {
			g.MayLand = append(g.MayLand, t.vacancy(at))
		}
	}
	if suggested != nil {
		steps, _ := t.path(st, suggested.After, map[*stage]bool{})
		t.point(g, steps, false)
	}
	// A play of men that sit on top of others fits before anybody has moved.
	if len(t.readings) > 0 && t.readings[0].skipped == 0 && (len(t.gap) > 0 || len(st.Next) == 0 || t.terms.Only != nil) {
		g.Need = NeedOK
	}
}

// path finds the steps from a stage to the end of a play.
func (t *turn) path(from *stage, to engine.Position, tried map[*stage]bool) ([]engine.Step, bool) {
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

// owedNow lists the owed chores that are still to be done.
func (t *turn) owedNow() gap {
	if len(t.owed) == 0 {
		return nil
	}
	return t.compare(nil, t.picture).onlyChores(t.owed, nil)
}

func (t *turn) guideChores(g *Guide, chores gap) {
	lift, place := t.blame(chores)
	g.Lift, g.Place = append(g.Lift, lift...), append(g.Place, place...)
	if len(chores) > 0 {
		g.Need = NeedChores
	}
}

// point shows steps: what to lift, the landings on the way, and where each piece
// ends. With chores it also shows the pieces that they remove.
func (s *surface) point(g *Guide, steps []engine.Step, chores bool) {
	for i, step := range steps {
		arrives := func(e engine.Step) bool { return e.Kind == engine.Play && e.To == step.From }
		leaves := func(l engine.Step) bool { return l.Kind == engine.Play && l.From == step.To }
		if step.From != engine.Off && (chores || step.Kind == engine.Play) && !slices.ContainsFunc(steps[:i], arrives) {
			if chores || s.spots[step.From].count+uint8(s.spots[step.From].unseen) > 0 {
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

// standing puts a position's pieces on the cells where pieces are felt, or taken
// on trust.
func (s *surface) standing(p engine.Position) []Standing {
	var standing []Standing
	used := make([]bool, len(s.cells))
	for _, piece := range p.Pieces() {
		if piece.Spot == engine.Off {
			continue
		}
		for _, at := range s.board.Spots[piece.Spot] {
			if c, i := s.cell(at), at.Rank*s.board.Files+at.File; !used[i] && (c.unseen || c.feel != Empty) {
				used[i], standing = true, append(standing, Standing{piece, at})
				break
			}
		}
	}
	return standing
}
