package referee

import (
	"slices"

	"parlour/engine"
)

// option is a move that may be played.
type option struct {
	engine.Move
	picture picture // of After; see want
}

// origin is where the route begins. A pass has none, and gives Off.
func (o *option) origin() engine.Spot {
	if len(o.Steps) == 0 {
		return engine.Off
	}
	return o.Steps[0].From
}

// landing is where the route ends.
func (o *option) landing() engine.Spot {
	for _, step := range slices.Backward(o.Steps) {
		if step.Kind == engine.Play {
			return step.To
		}
	}
	return engine.Off
}

func (o *option) landsOn(at engine.Spot) bool {
	return slices.ContainsFunc(o.Steps, func(s engine.Step) bool { return s.Kind == engine.Play && s.To == at })
}

// removes reports whether a chore takes a piece from a spot.
func (o *option) removes(at engine.Spot) bool {
	return slices.ContainsFunc(o.Steps, func(s engine.Step) bool { return s.Kind != engine.Play && s.From == at })
}

// refills reports whether a chore puts a piece on a spot.
func (o *option) refills(at engine.Spot) bool {
	return slices.ContainsFunc(o.Steps, func(s engine.Step) bool { return s.Kind != engine.Play && s.To == at })
}

func (o *option) forfeits() bool {
	return slices.ContainsFunc(o.Steps, func(s engine.Step) bool { return s.Kind == engine.Forfeit })
}

// extends reports whether o is the route of short, and then more.
func (o *option) extends(short *option) bool {
	n := slices.IndexFunc(short.Steps, func(s engine.Step) bool { return s.Kind == engine.Forfeit })
	if n < 0 {
		n = len(short.Steps)
	}
	return len(o.Steps) > n && o.Steps[n].Kind == engine.Play && slices.Equal(o.Steps[:n], short.Steps[:n])
}

func (o *option) involves(at engine.Spot) bool {
	return slices.ContainsFunc(o.Steps, func(s engine.Step) bool { return s.From == at || s.To == at })
}
