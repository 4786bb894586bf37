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

	MayLand []engine.Cell // where the piece in the hand may go
	Costly  []engine.Cell // where it may go at the cost of a piece
	MayMove []engine.Cell // the pieces that may move, when one was tried that may not
	Carries []Carry
	Unfelt  Unfelt

	Reason engine.Reason
	Left   [2]uint8 // the plays left of each arrow

	// Name is the notation of what ok would take, or of what is being asked about. If that is
	// a move, then Move is it, and From is the position in which it is made.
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
	NeedOtherPiece      // the piece in the hand may not move
	NeedChores          // a move has left something to do, such as removing a piece
	NeedOK              // ok would end the turn
	NeedStop            // a jump may go on, or ok would stop it
	NeedChoice          // a question is open
	NeedArrows          // ok was refused with an arrow unplayed
	NeedRepair          // there is a mismatch
	NeedReturn          // the back button was pressed, and pieces must go home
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
		return !c.Later && (c.From.isOn(cell) || c.To.isOn(cell))
	})
}

// showDecision names what ok would take.
func (g *Guide) showDecision(need Need, d decision) {
	g.Need = need
	g.Name, g.Move = d.String(), d.move
	if d.move != nil {
		g.From = d.from.position
	}
}

// Guide says what to show. A suggested move, if any, is pointed out.
func (r *Referee) Guide(suggested *engine.Move) Guide {
	goal := r.goal()
	g, shown := Guide{Turn: r.turn.position.Turn(), Unfelt: r.unfelt}, goal.position
	if goal.stage != nil {
		g.Left = goal.stage.Left
	} else if goal.moveBegun {
		g.Turn = goal.position.Turn()
	}
	switch {
	case r.question != nil:
		r.guideQuestion(&g)
	case r.beingTakenBack != nil:
		shown = r.turn.position
		g.Need = NeedReturn
		g.Carries = r.carriesTo(shown, r.owedAsFelt())
	case r.okWasRefused && len(goal.gap) == 0:
		r.guideArrowsLeft(&g, goal, suggested)
	case r.okWasRefused, r.mismatch && (r.piecesAreSwapped || !r.accountsForEveryPiece()):
		r.guideRepair(&g, goal, suggested)
	default:
		r.guideTurn(&g, goal, suggested)
		if r.heldPieceRefusal.mayNotMove {
			g.Need = NeedOtherPiece
			r.guideRefusal(&g, goal, r.heldPieceRefusal)
		}
	}

	// A piece that was hit has come out from under, if it is felt where it belongs.
	if len(g.Unfelt.Place) == 0 && len(goal.undoneChores) == 0 {
		g.Unfelt.Lift = nil
	}
	r.guideUnfeltHits(&g, goal)

	// In Touché, a pawn's new colour must not show until its move is taken. It is lit green meanwhile.
	if _, secret := shown.(engine.Secret); secret {
		shown = r.turn.position
		for i, t := range r.touches {
			if goal.claimed.has(i) && t.isLastingLanding() {
				g.MayLand = append(g.MayLand, r.top(t.cell.spot))
			}
		}
	}
	g.MayLand = slices.DeleteFunc(g.MayLand, g.blinks)
	g.MayMove = slices.DeleteFunc(g.MayMove, g.blinks)
	g.Pieces = r.standing(shown)
	return g
}

// guideQuestion lights the choice that is showing: its move, or else the sensors that it would blame.
func (r *Referee) guideQuestion(g *Guide) {
	c := r.question.choices[0]
	g.showDecision(NeedChoice, c.decision)
	if c.move != nil {
		r.pointMade(g, c.from.position, c.move)
		return
	}
	for _, cell := range c.wrong {
		g.Carries = append(g.Carries, Carry{Why: PlayIt, Unknown: true, From: offBoard, To: r.place(cell)})
	}
}

// guideArrowsLeft shows how to go on with a play, after ok came too early.
func (r *Referee) guideArrowsLeft(g *Guide, goal *reading, suggested *engine.Move) {
	r.guideChores(g, goal)
	g.Unfelt = r.unfeltOf(goal)
	g.Need, g.Reason = NeedArrows, arrowLeft
	if suggested != nil {
		r.pointPlay(g, goal, suggested)
	} else if !g.hasChores() {
		r.guideRefusal(g, goal, refusal{reason: arrowLeft, instead: goal.origins()})
	}
}

// guideRepair leads the pieces of a mismatch to the goal. If only the piece in the hand is
// left, its legal landings are lit too, since it need not go home first.
func (r *Referee) guideRepair(g *Guide, goal *reading, suggested *engine.Move) {
	if goal.astray() == 0 && goal.moveBegun && !r.pieces.hasDoubt() {
		r.guideTurn(g, goal, suggested)
		*g = Guide{Turn: g.Turn, Left: g.Left, MayLand: g.MayLand, Costly: g.Costly}
	}
	g.Need = NeedRepair
	g.Carries = r.carriesTo(goal.position, goal.undoneChores)
	r.guideRefusal(g, goal, r.mismatchRefusal)
}

// guideTurn guides a turn in which nothing is wrong.
func (r *Referee) guideTurn(g *Guide, goal *reading, suggested *engine.Move) {
	if goal.stage != nil {
		r.guidePlay(g, goal, suggested)
	} else {
		r.guideRoute(g, goal, suggested)
	}
}

// owedAsFelt is as much of the owed chores as is still undone.
func (r *Referee) owedAsFelt() gap {
	undone, _ := r.compare(nil, r.turn.picture).split(r.owedChores)
	return undone
}

// vacancies lists the cell for the next piece on each of some spots, once each. It sorts the spots.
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
			mayHoldAPiece := c.unseen || c.feel != Empty
			if mayHoldAPiece && !used[i] && !isAnothers {
				frozen := rules != nil && rules.Refuse(engine.Attempt{From: piece.Spot, InHand: true}) == engine.Frozen
				used[i] = true
				standing = append(standing, Standing{piece, at, frozen})
				break
			}
		}
	}
	return standing
}
