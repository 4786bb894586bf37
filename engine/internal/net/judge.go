package net

// Judge puts one position after another to a Wide network, whose weights must not
// change meanwhile. Those of a search are much alike, so it works from how each differs
// from the last. That changes no answer. A Judge is for one goroutine.
type Judge struct {
	Network *Wide
	Hidden  Layer // of the last position, in HiddenUnits

	sums                  Layer // of the last position, before the rectifiers
	last, inputs, changes []Input
}

// Space is an empty list for the next position's inputs.
func (j *Judge) Space() []Input { return j.inputs[:0] }

// Chances judges some inputs by one output layer, which is a row for each ending. It
// keeps the list.
func (j *Judge) Chances(inputs []Input, output int) (c Chances) {
	j.changes = difference(j.changes[:0], inputs, j.last)
	if len(j.changes) < len(inputs) {
		excite(&j.sums, &j.Hidden, j.Network.Inputs, j.changes)
	} else {
		j.sums = Layer{}
		excite(&j.sums, &j.Hidden, j.Network.Inputs, inputs)
	}
	j.last, j.inputs = inputs, j.last
	for ending := range c {
		c[ending] = Chance(weigh(&j.Hidden, &j.Network.Outputs[output*Endings+ending]) / HiddenUnit)
	}
	return c
}

// Forget readies a Judge for changed weights.
func (j *Judge) Forget() { j.last, j.sums = j.last[:0], Layer{} }

// difference appends what must be added to the inputs before to make those now.
func difference(changes, now, before []Input) []Input {
	for _, in := range now {
		for len(before) > 0 && before[0].Index < in.Index {
			changes, before = append(changes, Input{before[0].Index, -before[0].Value}), before[1:]
		}
		if len(before) > 0 && before[0].Index == in.Index {
			in.Value, before = in.Value-before[0].Value, before[1:]
		}
		if in.Value != 0 {
			changes = append(changes, in)
		}
	}
	for _, in := range before {
		changes = append(changes, Input{in.Index, -in.Value})
	}
	return changes
}
