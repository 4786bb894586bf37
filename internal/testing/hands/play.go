package hands

import (
	"slices"
	"time"

	"parlour/engine"
	"parlour/hw"
)

// Play makes a move of a position, and reports whether every landing was touched. Reply is the next move, if the
// caller knows it: its piece may be picked up before this move has ended.
//
// After a spin, Play waits for the arrows to stop, and leaves ok to the caller. Otherwise it presses ok where a jump
// could go on, though it may leave a reply to end the move instead.
func (h *Hands) Play(p engine.Position, spin engine.Spin, move engine.Move, reply *engine.Move) (allLandings bool) {
	h.played++
	spun := spin != (engine.Spin{})
	if spun {
		h.Now += 2 * time.Second
	} else if len(move.Steps) == 0 {
		return true
	}
	if reply != nil && len(reply.Steps) == 0 {
		reply = nil
	}
	if h.heldEarly == hw.None {
		h.think(p, spin)
	}
	if spun {
		h.playSpin(p, move)
		return true
	}
	moves := p.Moves(spin)
	allLandings = h.playRoute(move, h.earlyLiftSpot(moves, move, reply))
	h.lastLanding = lastLanding(move)
	replyCanEndIt := reply != nil && allLandings && !forfeits(move)
	if couldJumpOn(moves, move) && (!replyCanEndIt || h.rand.IntN(2) == 0) {
		h.Press(hw.OK)
	} else if !allLandings {
		h.wait(500, 700) // with landings skipped, the table needs time to tell the route from the captures
	}
	if reply == nil {
		h.Finish()
	}
	return allLandings
}

// think passes the time before a move, in which the players may fidget, or try other moves and put them back.
func (h *Hands) think(p engine.Position, spin engine.Spin) {
	h.pause(700, 1800)
	h.Noise()
	// Putting the pieces back to the very start would begin a new game.
	mayRewind := spin == (engine.Spin{}) && h.played > 1
	switch {
	case h.indulges(SecondThoughts, 0.3):
		h.playAndTakeBack(p, spin, 1)
	case h.indulges(Rewinding, 0.2) && mayRewind:
		h.playAndTakeBack(p, spin, 2+h.rand.IntN(2))
	}
}

// earlyLiftSpot returns the spot from which the next player picks up a piece before a move has ended, or engine.Off. In
// a game whose moves are final, the player leaves alone a piece that has just landed, or that could have made this
// move's landing itself. No referee could tell those cases apart.
func (h *Hands) earlyLiftSpot(moves []engine.Move, move engine.Move, reply *engine.Move) engine.Spot {
	if reply == nil || !h.indulges(Overlapping, 0.6) {
		return engine.Off
	}
	from := reply.Steps[0].From
	involved := slices.ContainsFunc(move.Steps, func(s engine.Step) bool { return s.From == from || s.To == from })
	rival := func(m engine.Move) bool { return m.Steps[0].From == from && lastLanding(m) == lastLanding(move) }
	ambiguous := h.mat.Game.Final && (from == h.lastLanding || slices.ContainsFunc(moves, rival))
	if involved || ambiguous {
		return engine.Off
	}
	return from
}

// playSpin makes the steps of a turn with spins, perhaps with a piece in each hand.
func (h *Hands) playSpin(p engine.Position, move engine.Move) {
	if replacesOwnPiece(p, move) && !h.indulges(AnyOrder, 0.5) {
		// Move the piece that was there first. The untidy way is to slip it out from under the newcomer.
		move.Steps = []engine.Step{move.Steps[1], move.Steps[0]}
	}
	lifted := false // this step's piece is in the other hand already
	for i, step := range move.Steps {
		if step.Kind != engine.Play {
			continue
		}
		if !lifted {
			h.lift(step.From)
		}
		h.pause(300, 1200)
		rest := move.Steps[i+1:]
		nextIsAnotherPiece := len(rest) > 0 && rest[0].Kind == engine.Play && rest[0].From != step.To
		lifted = nextIsAnotherPiece && h.indulges(Overlapping, 0.5)
		if lifted {
			h.lift(rest[0].From)
			h.pause(100, 500)
		}
		landings := []engine.Spot{step.To}
		if len(rest) > 0 && rest[0].Kind != engine.Play { // a hit: the piece that is there must be lifted first
			h.lift(step.To)
			h.pause(300, 1200)
			landings = []engine.Spot{rest[0].To, step.To}
			if h.indulges(AnyOrder, 0.5) {
				slices.Reverse(landings)
			}
		}
		for _, at := range landings {
			if at != engine.Off {
				h.place(at, hw.Round)
			}
			h.pause(100, 800)
		}
	}
}

// replacesOwnPiece reports whether a play puts one piece on the spot of another of the same side, and then moves that
// other piece on.
func replacesOwnPiece(p engine.Position, m engine.Move) bool {
	if len(m.Steps) != 2 || m.Steps[1].Kind != engine.Play || m.Steps[0].To != m.Steps[1].From {
		return false
	}
	return slices.ContainsFunc(p.Pieces(), func(fellow engine.Piece) bool {
		return fellow.Spot == m.Steps[0].To && !slices.Contains(m.After.Pieces(), fellow)
	})
}

// playRoute moves one piece through its landings, and does the move's chores. It reports whether every landing was
// touched. Unless earlyLift is engine.Off, the next player lifts a piece from there just before the last landing.
func (h *Hands) playRoute(move engine.Move, earlyLift engine.Spot) (allLandings bool) {
	var landings []engine.Spot
	var captures, others []engine.Step
	for _, step := range move.Steps {
		switch {
		case step.Kind == engine.Play:
			landings = append(landings, step.To)
		case step.Kind == engine.Chore && step.To == engine.Off:
			captures = append(captures, step)
		default:
			others = append(others, step)
		}
	}
	captureFirst := func() {
		if h.indulges(AnyOrder, 0.3) {
			h.doChores(captures)
			captures = nil
			h.pause(200, 600)
		}
	}

	captureFirst()
	magnet := h.pickUp(move, landings[len(landings)-1])
	captureFirst()
	allLandings = len(landings) == 1 || !h.indulges(AnyOrder, 0.3)
	for _, at := range landings[:len(landings)-1] {
		if allLandings {
			h.place(at, magnet)
			h.wait(300, 1200)
			if h.indulges(Fidgety, 0.3) {
				h.wait(1000, 3000)
			}
			h.lift(at)
			h.pause(300, 1200)
		}
	}
	if earlyLift != engine.Off {
		h.Finish()
		h.heldEarly = h.take(earlyLift)
		h.wait(30, 400)
	}
	h.place(landings[len(landings)-1], magnet)
	if allLandings && h.indulges(AnyOrder, 0.3) && len(captures)+len(others) > 0 {
		h.wait(1000, 3000)
	}
	h.doChores(append(captures, others...))
	return allLandings
}

// pickUp takes a move's piece into the hand, unless it is there already, and returns its magnet.
func (h *Hands) pickUp(move engine.Move, destination engine.Spot) hw.Magnet {
	if magnet := h.heldEarly; magnet != hw.None {
		h.heldEarly = hw.None
		h.wait(200, 300)
		h.pause(200, 1700)
		return magnet
	}
	if from := move.Steps[0].From; from != engine.Off {
		magnet := h.lift(from)
		h.pause(300, 1200)
		return magnet
	}
	// The piece comes from off the board, so only the position after the move shows its shape.
	magnet := hw.Round
	for _, piece := range h.mat.Lay(move.After) {
		if piece.Spot == destination {
			magnet = piece.Magnet()
		}
	}
	return magnet
}

// doChores takes pieces off the board, or adds them to it.
func (h *Hands) doChores(steps []engine.Step) {
	for _, step := range steps {
		h.pause(130, 600)
		if step.Kind == engine.Forfeit {
			h.wait(120, 200) // nobody gives up a piece as quickly as a sliding piece leaves a cell
		}
		if step.From != engine.Off {
			h.lift(step.From)
		} else {
			h.place(step.To, hw.Round)
		}
	}
}

// lastLanding is where a move's own piece ends up, or engine.Off.
func lastLanding(m engine.Move) engine.Spot {
	for _, step := range slices.Backward(m.Steps) {
		if step.Kind == engine.Play {
			return step.To
		}
	}
	return engine.Off
}

func forfeits(m engine.Move) bool {
	return slices.ContainsFunc(m.Steps, func(s engine.Step) bool { return s.Kind == engine.Forfeit })
}

// couldJumpOn reports whether some longer move begins where m does, and passes through its last landing. Only the ends
// are compared, because a player who skips landings cannot know which route the table has read.
func couldJumpOn(moves []engine.Move, m engine.Move) bool {
	played := func(m engine.Move) []engine.Step {
		return slices.DeleteFunc(slices.Clone(m.Steps), func(s engine.Step) bool { return s.Kind != engine.Play })
	}
	route := played(m)
	return slices.ContainsFunc(moves, func(other engine.Move) bool {
		longer := played(other)
		i := slices.IndexFunc(longer, func(s engine.Step) bool { return s.To == route[len(route)-1].To })
		return 0 <= i && i < len(longer)-1 && longer[0].From == route[0].From
	})
}
