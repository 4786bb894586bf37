package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// This file lets a game go on over a dead or stuck sensor.

// MaxUnseen is how many cells the players can have a game do without.
const MaxUnseen = 2

// blame is the cells that are not believed.
type blame struct {
	wrong     []engine.Cell // by the players' word
	suspected []engine.Cell // the same, unless their answer to a question names others
	faulty    []engine.Cell // by their sensors' own report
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

func (r *Referee) applyUnseen() {
	before := slices.Clone(r.picture)
	r.mask(slices.Concat(r.blame.wrong, r.blame.suspected, r.blame.faulty))
	for at, was := range before {
		if r.spots[at].unseen == 0 { // what a sensor has felt by the time that it is believed again
			r.pieces.note(r.cell(r.board.Spots[at][0]), was, r.picture)
		}
	}
	r.refused = false
	r.reread()
}

// believeAgain clears a blamed sensor that has changed, and stayed so.
func (r *Referee) believeAgain(now time.Duration) {
	works := func(at engine.Cell) bool {
		c := r.cell(at)
		return c.feel != c.stuck && now-c.changedAt >= glitchTime && !slices.Contains(r.blame.faulty, at)
	}
	if b := &r.blame; slices.ContainsFunc(b.wrong, works) || slices.ContainsFunc(b.suspected, works) {
		b.wrong, b.suspected = slices.DeleteFunc(slices.Clone(b.wrong), works), slices.DeleteFunc(slices.Clone(b.suspected), works)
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
	choices := r.explanations()
	if len(choices) == 0 {
		return
	}
	b, last := &r.blame, choices[len(choices)-1]
	if b.suspected = nil; !last.decides() {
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

// explanations lists the readings that need the fewest sensors to be wrong, with
// any that is no move last.
func (r *Referee) explanations() (choices []choice) {
	add := func(rd *reading, g gap) {
		c := choice{rd, r.wrongCells(g)}
		switch known := slices.ContainsFunc(choices, func(other choice) bool { return other.agrees(rd.decision) }); {
		case len(c.wrong) == 0 || len(c.wrong)+len(r.blame.wrong) > MaxUnseen || r.wasFeltCarried(g):
		case len(choices) == 0 || len(c.wrong) < len(choices[0].wrong):
			choices = []choice{c}
		case len(c.wrong) == len(choices[0].wrong) && !known:
			choices = append(choices, c)
		}
	}
	stay := &reading{turn: r.turn}
	switch {
	case r.returning != nil:
		add(stay, r.gap())
	case !r.mismatch:
		add(stay, r.readings[0].undone)
	default:
		// With the sensors that are only suspected believed, since this may be a second try.
		r.mask(slices.Concat(r.blame.wrong, r.blame.faulty))
		for _, rd := range r.read(true) {
			mayBeUnfelt := rd.stage != nil || rd.unfeltLifts+rd.unfeltLandings+rd.darkLandings > 0
			if rd.decides() && rd.chores == 0 && mayBeUnfelt && rd.gap.pieces() < r.readings[0].wrong()+2 {
				add(rd, rd.gap)
			}
		}
		if best := r.readings[0]; best.unfeltLandings == 0 && (best.stage != nil || best.decides()) {
			add(stay, best.gap)
		}
		add(stay, r.gap())
		r.mask(slices.Concat(r.blame.wrong, r.blame.suspected, r.blame.faulty))
	}
	return choices
}

// wasFeltCarried reports whether a piece was felt going from one cell to another, and a
// gap would blame both a dead sensor and a stuck one for that.
func (r *Referee) wasFeltCarried(blamed gap) bool {
	extra, missing := blamed.size()
	return extra > 0 && missing > 0 && slices.ContainsFunc(r.touches, func(landing touch) bool {
		return landing.feel != Empty && landing.until == forever && slices.ContainsFunc(r.touches, func(lift touch) bool {
			took := landing.at - lift.at
			return lift.feel == Empty && lift.until == forever && -bounceTime <= took && took <= missingLimit
		})
	})
}
