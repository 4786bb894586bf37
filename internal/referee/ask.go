package referee

import (
	"slices"

	"parlour/engine"
)

// This file asks the players when several results fit.

// choice is a reading to ask about, and the cells that are unseen if it is right.
type choice struct {
	reading
	unseen []engine.Cell
}

// Next shows the next choice, and reports whether the referee is asking.
func (r *Referee) Next() bool {
	if r.choices == nil {
		return false
	}
	r.choices = append(r.choices[1:], r.choices[0])
	r.revision++
	return true
}

func (r *Referee) choicesOf(readings []reading) []choice {
	choices := make([]choice, len(readings))
	for i, rd := range readings {
		choices[i] = choice{rd, r.unseen}
	}
	return choices
}

func (r *Referee) ask(choices []choice) []Verdict {
	r.choices, r.doubts, r.askedAt = choices, nil, r.snapshot()
	v := Verdict{Kind: Ask}
	for _, c := range choices {
		v.Options = append(v.Options, c.from.Notate(c.Move))
	}
	return r.say(v)
}

func (s *surface) snapshot() picture {
	p := make(picture, len(s.spots))
	for i, sp := range s.spots {
		p[i] = sp.pile
	}
	return p
}

func (s *surface) shows(p picture) bool {
	return slices.EqualFunc(s.spots, p, func(sp spot, p pile) bool { return sp.pile == p })
}
