package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// This file lets a game go on over a dead or stuck sensor.

// MaxUnseen is how many cells the players can have a game do without.
const MaxUnseen = 2

// blame is the cells whose sensors are not believed.
type blame struct {
	wrong     []engine.Cell // the players have said that these are wrong
	suspected []engine.Cell // these will be wrong, unless the answer to the open question names others
	faulty    []engine.Cell // these sensors report a fault themselves
}

// confirm makes the suspected cells wrong: the players have played on as if they were.
func (b *blame) confirm() {
	if b.suspected != nil {
		b.wrong, b.suspected = slices.Concat(b.wrong, b.suspected), nil
	}
}

// Unseen lists the cells that the players have said are wrong. Do not change it.
func (r *Referee) Unseen() []engine.Cell { return r.blame.wrong }

// SetUnseen sets the cells that the players have said are wrong.
func (r *Referee) SetUnseen(cells []engine.Cell) {
	r.blame.wrong = cells
	r.applyUnseen()
}

// SetFaulty sets the cells whose sensors report faults of their own.
func (r *Referee) SetFaulty(cells []engine.Cell) {
	r.blame.faulty = cells
	r.applyUnseen()
}

// applyUnseen follows any change to the blame. It reads the surface again without the blamed cells.
func (r *Referee) applyUnseen() {
	before := slices.Clone(r.picture)
	r.setUnseen(slices.Concat(r.blame.wrong, r.blame.suspected, r.blame.faulty))
	for at, was := range before {
		// A sensor that is believed again may have felt a piece come or go meanwhile.
		if r.spots[at].unseen == 0 {
			r.pieces.note(r.cell(r.board.Spots[at][0]), was, r.picture)
		}
	}
	r.okWasRefused = false
	r.reread()
}

// believeAgain clears a blamed sensor that has changed, and stayed so.
func (r *Referee) believeAgain(now time.Duration) {
	works := func(at engine.Cell) bool {
		c := r.cell(at)
		return c.feel != c.stuck && now-c.changedAt >= glitchTime && !slices.Contains(r.blame.faulty, at)
	}
	if b := &r.blame; slices.ContainsFunc(b.wrong, works) || slices.ContainsFunc(b.suspected, works) {
		b.wrong = slices.DeleteFunc(slices.Clone(b.wrong), works)
		b.suspected = slices.DeleteFunc(slices.Clone(b.suspected), works)
		r.question = nil
		r.applyUnseen()
	}
}

// Vouch is the players saying that the pieces are right. The fewest cells that
// would then be wrong are unseen from now on.
//
// A dead sensor under a piece looks just like that piece moved on to a dead
// sensor, so where a move would explain it too, the table asks.
func (r *Referee) Vouch() {
	choices := r.waysToBlame()
	if len(choices) == 0 {
		return
	}
	b, last := &r.blame, choices[len(choices)-1]
	b.suspected = nil
	if !last.decides() {
		b.suspected = last.wrong
	}
	if len(choices) == 1 && !last.decides() {
		b.confirm()
		r.applyUnseen()
		return
	}
	r.applyUnseen()
	r.mismatch = false
	r.ask(nil).choices = choices
}

// waysToBlame lists the readings that need the fewest sensors to be wrong, with
// any that is no move last.
func (r *Referee) waysToBlame() (choices []choice) {
	add := func(rd *reading, blamed gap) {
		c := choice{rd, r.wrongCells(blamed)}
		blamesTooMany := len(c.wrong)+len(r.blame.wrong) > MaxUnseen
		if len(c.wrong) == 0 || blamesTooMany || r.wasFeltCarried(blamed) {
			return
		}
		isListed := slices.ContainsFunc(choices, func(other choice) bool { return other.agrees(rd.decision) })
		switch {
		case len(choices) == 0 || len(c.wrong) < len(choices[0].wrong):
			choices = []choice{c}
		case len(c.wrong) == len(choices[0].wrong) && !isListed:
			choices = append(choices, c)
		}
	}
	noMove := &reading{turn: r.turn}
	switch {
	case r.beingTakenBack != nil:
		add(noMove, r.gap())
	case !r.mismatch:
		add(noMove, r.readings[0].undoneChores)
	default:
		// This may be a second try, so the sensors that the first only suspected are believed.
		r.setUnseen(slices.Concat(r.blame.wrong, r.blame.faulty))
		best := r.readings[0]
		for _, rd := range r.readDoubtingSensors() {
			mayBeUnfelt := rd.stage != nil || rd.unfeltLifts+rd.unfeltLandings+rd.unwatchedLandings > 0
			isComplete := rd.decides() && rd.choresLeft == 0
			fitsNearlyAsWell := rd.gap.pieces() <= best.astray()+1
			if isComplete && mayBeUnfelt && fitsNearlyAsWell {
				add(rd, rd.gap)
			}
		}
		if best.unfeltLandings == 0 && (best.stage != nil || best.decides()) {
			add(noMove, best.gap)
		}
		add(noMove, r.gap())
		r.setUnseen(slices.Concat(r.blame.wrong, r.blame.suspected, r.blame.faulty))
	}
	return choices
}

// wasFeltCarried reports whether a piece was felt going from one cell to another, and a
// gap would blame both a dead sensor and a stuck one for that.
func (r *Referee) wasFeltCarried(blamed gap) bool {
	extra, missing := blamed.size()
	if extra == 0 || missing == 0 {
		return false
	}
	followsALift := func(landing touch) bool {
		return slices.ContainsFunc(r.touches, func(lift touch) bool {
			took := landing.at - lift.at
			return lift.isLastingLift() && -bounceTime <= took && took <= missingLimit
		})
	}
	return slices.ContainsFunc(r.touches, func(t touch) bool { return t.isLastingLanding() && followsALift(t) })
}
