package referee

import (
	"slices"
	"time"

	"parlour/engine"
)

// This file is the players' word: ok, and the answer to a question.

// question is the decisions that fit a picture, the one now shown first.
type question struct {
	choices []choice
	picture picture
	told    bool
}

// choice is a reading to ask about, and the cells that are wrong if it is right.
type choice struct {
	*reading
	wrong []engine.Cell
}

// NoMove and TakeBack name the choices that are no move.
const (
	NoMove   = "none"
	TakeBack = "back"
)

func (d decision) String() string {
	switch {
	case d.move != nil:
		return d.from.position.Notate(*d.move)
	case d.back > 0:
		return TakeBack
	}
	return NoMove
}

// OK is a press of the ok button. Tick gives its verdict.
func (r *Referee) OK(now time.Duration) {
	switch {
	case r.swapped && r.returning != nil: // the players say that the pieces are home
		r.trustPieces(r.turn.position)
		r.reread()
	case r.swapped && !r.readings[0].decides():
		r.trustPieces(r.readings[0].position)
		r.reread()
	case r.okUntil != 0:
		r.okUntil = now // pressed again: they mean it
	case now-r.takenAt < straightenTime && !r.game.Spins() && !r.wantsOK(): // it was for the move just taken
	default:
		r.okUntil = now + okLimit
	}
}

// wantsOK reports whether ok would take a move or ask about one.
func (r *Referee) wantsOK() bool {
	return r.question != nil || slices.ContainsFunc(r.readings, r.whole)
}

// whole reports whether ok could take a reading.
func (r *Referee) whole(rd *reading) bool { return rd.decides() && rd.wrong() == 0 && r.credible(rd) }

func (r *Referee) wholeReadings() []*reading {
	return slices.DeleteFunc(slices.Clone(r.readings), func(rd *reading) bool { return !r.whole(rd) })
}

// judgeOK takes what has been played, once no piece is in a hand.
func (r *Referee) judgeOK(now time.Duration) Verdict {
	whole := r.wholeReadings()
	if r.returning != nil && len(whole) == 0 { // ok takes the same move again
		whole = slices.DeleteFunc(r.read(true), func(rd *reading) bool {
			return !rd.exact() || !rd.agrees(decision{move: r.returning})
		})
	}
	if now < r.okUntil && r.unfinished(now, whole) {
		return Verdict{}
	}
	pressed := r.okUntil - okLimit
	r.okUntil = 0
	switch tied := tiedWithFirst(whole); {
	case r.question != nil && r.questionFits():
		return r.answer(now, r.question.choices[0])
	case len(tied) == 0 && r.turn.stages != nil && r.returning == nil:
		r.refused = true
		return r.callMismatch()
	case len(tied) == 0:
		return Verdict{}
	case len(tied) > 1, tied[0].stage == nil && tied[0].cost() > r.readings[0].cost() && !r.moved():
		return r.ask(tied).announce()
	default:
		if rd := tied[0]; (rd.moves > 1 || rd.resting) && r.arrivedAt <= pressed { // it is for the last of them
			r.okUntil = pressed + okLimit
		}
		return r.take(now, tied[0], true)
	}
}

// unfinished reports whether hands are still at work on what ok was pressed for.
func (r *Referee) unfinished(now time.Duration, whole []*reading) bool {
	pressed := r.okUntil - okLimit
	switch {
	case r.changedAt > pressed && !r.still(now, restTime):
		return true
	case r.question != nil:
		return !r.questionFits()
	case len(whole) == 0:
		return slices.ContainsFunc(r.readings, func(rd *reading) bool {
			return rd.inHand() && rd.strays == 0 && slices.ContainsFunc(rd.gap, func(d difference) bool {
				_, felt := r.liftedAt(d.spot)
				return felt
			})
		})
	}
	return slices.ContainsFunc(r.readings, func(rival *reading) bool {
		return !rival.agrees(whole[0].decision) && rival.inHand() && r.mayOvertake(now, rival, whole[0])
	})
}

func (r *Referee) ask(readings []*reading) *question {
	r.question = &question{picture: slices.Clone(r.picture)}
	for _, rd := range readings {
		r.question.choices = append(r.question.choices, choice{reading: rd})
	}
	r.revision++
	return r.question
}

// questionFits reports whether the open question is still the one to ask: nothing
// has moved, or the same decisions tie.
func (r *Referee) questionFits() bool {
	q := r.question
	if slices.Equal(q.picture, r.picture) {
		return true
	}
	tied := tiedWithFirst(r.wholeReadings())
	return len(tied) == len(q.choices) && !slices.ContainsFunc(q.choices, func(c choice) bool {
		return !slices.ContainsFunc(tied, func(rd *reading) bool { return rd.exact() && rd.agrees(c.decision) })
	})
}

// announce is the verdict that the table is asking, the first time.
func (q *question) announce() Verdict {
	if q.told {
		return Verdict{}
	}
	v := Verdict{Kind: Ask}
	for _, c := range q.choices {
		v.Options = append(v.Options, c.String())
	}
	q.told = true
	return v
}

// stillAsking drops a question that hands have overtaken, and reports whether it stands.
func (r *Referee) stillAsking(now time.Duration) bool {
	if q := r.question; !slices.Equal(q.picture, r.picture) && r.still(now, straightenTime) {
		if !r.questionFits() {
			r.question = nil
		}
		copy(q.picture, r.picture)
		r.revision++
	}
	return r.question != nil
}

// Next shows the next choice of an open question.
func (r *Referee) Next() {
	q := r.question
	q.choices = append(q.choices[1:], q.choices[0])
	r.revision++
}

// answer takes a choice. The touches may have changed since it was read, so it is
// read again.
func (r *Referee) answer(now time.Duration, c choice) Verdict {
	r.question = nil
	r.blame.suspected = c.wrong
	r.blame.confirm()
	r.applyUnseen()
	if !c.decides() {
		r.touches = r.touches[:0]
		r.reread()
		return Verdict{}
	}
	again := r.read(c.wrong != nil)
	if i := slices.IndexFunc(again, func(rd *reading) bool { return rd.agrees(c.decision) && rd.wrong() == 0 }); i >= 0 {
		c.reading = again[i]
	}
	return r.take(now, c.reading, true)
}
