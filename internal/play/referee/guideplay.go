package referee

import (
	"slices"

	"parlour/engine"
)

// This file guides a turn in a game with spins.

func (r *Referee) guidePlay(g *Guide, goal *reading, suggested *engine.Move) {
	current := r.playingLastLifted(goal)
	var reach []engine.Spot
	if !r.hasLandedOnItsHit(current) {
		reach = r.landingsOfHeldPiece()
	}
	nothingIsHeld := len(reach) == 0 || r.longStill // a piece that has been away so long may have landed unfelt
	if nothingIsHeld || current.isExact() {
		r.guideChores(g, current)
	}
	if len(reach) > 0 && r.allowed.Only == nil {
		g.Need, g.MayLand = NeedLanding, r.vacancies(reach)
		r.guideHiddenHits(g, current)
	}

	shown := current
	if finished := r.finishedPlay(current, suggested); finished != nil {
		g.showDecision(NeedOK, finished.decision)
		shown = finished
	}
	trusted := shown
	if shown == current && r.longStill && suggested == nil {
		trusted = goal
	}
	if trusted.isExact() && (nothingIsHeld || shown != current) {
		if unfelt := r.unfeltOf(trusted); len(unfelt.Cells()) > 0 {
			g.Unfelt = unfelt
		}
	}

	if suggested == nil {
		return
	}
	if r.finishes(shown, suggested) && len(g.Unfelt.Played) > 0 { // the other parts have been felt, and need blink no more
		r.pointUnfelt(g, shown)
	} else {
		r.pointPlay(g, current, suggested)
	}
}

// hasLandedOnItsHit reports whether a piece that was hit has been sent back although its spot was
// never empty. The piece that hit it must then be standing there.
func (r *Referee) hasLandedOnItsHit(rd *reading) bool {
	hitIsUnfelt := rd.isExact() && rd.skippedLandings > 0
	return hitIsUnfelt && rd.choresLeft == 0 && len(r.unfeltOf(rd).Place) == 0
}

// finishes reports whether ok could take a reading as a given move, which may be nil.
func (r *Referee) finishes(rd *reading, move *engine.Move) bool {
	return move != nil && r.okCouldTake(rd) && rd.position == move.After
}

// finishedPlay is the reading for which ok should be asked, or nil. It prefers the suggested move.
func (r *Referee) finishedPlay(current *reading, suggested *engine.Move) *reading {
	i := slices.IndexFunc(r.readings, func(rd *reading) bool { return r.finishes(rd, suggested) })
	if i < 0 {
		i = slices.IndexFunc(r.readings, r.okCouldTake)
	}
	if i < 0 {
		return nil
	}
	rd := r.readings[i]
	hitsAreMade := rd.skippedLandings == 0 || r.longStill || r.hasLandedOnItsHit(current)
	// A piece that has hit, and has yet to go on to a stack, looks like one yet to be sent back.
	mayGoOn := current.isExact() && rd.choresLeft > current.choresLeft
	// A play from one stack to another fits the picture before anybody has moved.
	isIntended := r.piecesHaveMoved() || len(current.stage.Next) == 0 || r.finishes(rd, suggested)
	if hitsAreMade && !mayGoOn && isIntended {
		return rd
	}
	return nil
}

// playingLastLifted finds a reading, nearly as good as the best, in which the piece that was lifted
// last is playing an arrow. Failing that, it returns the best.
func (r *Referee) playingLastLifted(best *reading) *reading {
	last := len(r.touches) - 1
	if last < 0 || r.touches[last].feel != Empty {
		return best
	}
	for _, rd := range r.readings {
		isNearlyBest := rd.turn == best.turn && rd.cost() <= best.cost()+closeMargin
		onlyHoldsAPiece := rd.moveBegun && rd.astray()+rd.choresLeft == 0
		if isNearlyBest && onlyHoldsAPiece && rd.underway[0].origin() == r.touches[last].cell.spot {
			return rd
		}
	}
	return best
}

// landingsOfHeldPiece lists the spots on which the piece in the hand may land, with one arrow
// or several. A piece lifted from its landing goes on from there if it can, and
// otherwise anywhere that it could have gone instead.
func (r *Referee) landingsOfHeldPiece() []engine.Spot {
	var fromLastLift, fromElsewhere []engine.Spot
	for _, rd := range r.readings {
		if rd.astray() > 0 || rd.turn != r.turn {
			continue
		}
		for _, d := range rd.gap {
			beginsHere := func(next steps) bool { return next.origin() == d.spot }
			if d.extra > 0 || !slices.ContainsFunc(rd.underway, beginsHere) {
				continue
			}
			if r.touches[len(r.touches)-1].cell.spot == d.spot {
				fromLastLift = r.turn.appendLandings(fromLastLift, rd.stage, d.spot)
			} else {
				fromElsewhere = r.turn.appendLandings(fromElsewhere, rd.stage, d.spot)
			}
		}
	}
	if len(fromLastLift) > 0 {
		return fromLastLift
	}
	return fromElsewhere
}

// appendLandings adds the spots that one piece can reach from a stage, with any number of arrows.
func (t *turn) appendLandings(spots []engine.Spot, st *stage, from engine.Spot) []engine.Spot {
	for _, branch := range st.Next {
		step, next := branch.Steps[0], &t.stages[branch.Stage]
		if step.From == from && step.To != engine.Off && next.allowed {
			spots = t.appendLandings(append(spots, step.To), next, step.To)
		}
	}
	return spots
}
