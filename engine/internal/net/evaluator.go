package net

// Evaluator runs a Wide network on one position after another. The positions of a search are much alike, so it updates
// its sums by how each differs from the last, which gives the same answer sooner. Call Reset if the weights change. An
// Evaluator is for one goroutine.
type Evaluator struct {
	Network *Wide
	Hidden  Layer // of the last position, in HiddenUnits

	sums            Layer   // of the last position, before the rectifiers
	last            []Input // the inputs of the last position
	buffer, changes []Input
}

// InputBuffer returns an empty slice to which the next position's inputs can be appended without allocating.
func (e *Evaluator) InputBuffer() []Input { return e.buffer[:0] }

// Chances evaluates inputs with one of the output layers, each of which has a row for each ending. It keeps the slice,
// which the caller must not change afterwards.
func (e *Evaluator) Chances(inputs []Input, output int) (c Chances) {
	e.changes = appendChanges(e.changes[:0], inputs, e.last)
	if len(e.changes) < len(inputs) {
		accumulate(&e.sums, &e.Hidden, e.Network.Inputs, e.changes)
	} else {
		e.sums = Layer{}
		accumulate(&e.sums, &e.Hidden, e.Network.Inputs, inputs)
	}
	e.last, e.buffer = inputs, e.last
	for ending := range c {
		c[ending] = Chance(dotProduct(&e.Hidden, &e.Network.Outputs[output*Endings+ending]) / HiddenUnit)
	}
	return c
}

// Reset forgets the last position.
func (e *Evaluator) Reset() {
	e.last = e.last[:0]
	e.sums = Layer{}
}

// appendChanges appends what must be added to the inputs before to make those now. Both are in the order of their
// indexes.
func appendChanges(changes, now, before []Input) []Input {
	for _, in := range now {
		for len(before) > 0 && before[0].Index < in.Index {
			changes = append(changes, Input{before[0].Index, -before[0].Value})
			before = before[1:]
		}
		if len(before) > 0 && before[0].Index == in.Index {
			in.Value -= before[0].Value
			before = before[1:]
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
