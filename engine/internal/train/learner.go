package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"parlour/engine/internal/net"
)

// learner improves a net.Wide by Adam (Kingma and Ba, 2015). It evaluates with the
// rounded weights, as the player will.
type learner struct {
	net.Wide
	rounded   [][net.WideWidth]int16 // the inputs' rows and then the outputs'
	exact     []exactRow             // the same rows before rounding
	evaluator net.Evaluator
}

// exactRow is a row of weights in floating point, with what Adam keeps for each.
type exactRow struct {
	weight, gradient [net.WideWidth]float32
	mean, meanSquare [net.WideWidth]float32 // moving averages of the gradient
	hasGradient      bool                   // since the last step
}

// newLearner starts from small random weights.
func newLearner(subject net.Encoder, random *rand.Rand) *learner {
	inputs, outputs := subject.Dimensions()
	rows := inputs + outputs*net.Endings
	l := &learner{rounded: make([][net.WideWidth]int16, rows), exact: make([]exactRow, rows)}
	l.Inputs, l.Outputs = l.rounded[:inputs], l.rounded[inputs:]
	l.evaluator.Network = &l.Wide
	for r := range l.exact {
		for i := range net.WideWidth {
			l.exact[r].weight[i] = float32(random.NormFloat64() * 0.08)
			l.exact[r].meanSquare[i] = 0.1
			l.rounded[r][i] = round(l.exact[r].weight[i])
		}
	}
	return l
}

func round(weight float32) int16 { return int16(math.RoundToEven(float64(weight) * net.WeightUnit)) }

// addGradient adds the gradient of one example's log-likelihood to that of the batch, by backpropagation.
func (l *learner) addGradient(next example) {
	var (
		active    [net.WideWidth]uint8   // the first count are the hidden units above zero; the others have no gradient
		unitError [net.WideWidth]float32 // the error passed back to each active unit
		count     int
	)
	inputs, output := next.position.Encode(l.evaluator.InputBuffer())
	chances := l.evaluator.Chances(inputs, output)
	hidden := &l.evaluator.Hidden
	// This loop has no branch, for speed. Here and below, %net.WideWidth only spares a bounds check.
	for i, value := range hidden {
		active[count%net.WideWidth] = uint8(i)
		count += int(min(value, 1))
	}
	for ending, chance := range chances {
		row := &l.exact[len(l.Inputs)+output*net.Endings+ending]
		miss := float32(next.target[ending]-chance) / net.Certain
		for k, i := range active[:count] {
			row.gradient[i] += miss * float32(hidden[i]) / net.HiddenUnit
			unitError[k] += miss * row.weight[i]
		}
		row.hasGradient = true
	}
	for _, in := range inputs {
		row, value := &l.exact[in.Index], float32(in.Value)/net.WideInputUnit
		for k, i := range active[:count] {
			row.gradient[i%net.WideWidth] += value * unitError[k]
		}
		row.hasGradient = true
	}
}

// step ends a batch. It moves each weight that has a gradient, by about rate at most.
func (l *learner) step(rate float32) {
	l.evaluator.Reset()
	for r := range l.exact {
		row, rounded := &l.exact[r], &l.rounded[r]
		if !row.hasGradient {
			continue
		}
		for i, gradient := range &row.gradient {
			gradient += 1e-12 // keeps an idle unit's means from becoming subnormal, which is slow
			row.mean[i] += 0.1 * (gradient - row.mean[i])
			row.meanSquare[i] += 0.002 * (gradient*gradient - row.meanSquare[i])
			row.weight[i] += rate * row.mean[i] / float32(math.Sqrt(float64(row.meanSquare[i]+1e-6)))
			rounded[i] = round(row.weight[i])
		}
		row.gradient = [net.WideWidth]float32{}
		row.hasGradient = false
	}
}

// source writes the weights as a Go file of a package.
func (l *learner) source(pkg string) []byte {
	table := func(rows [][net.WideWidth]int16) string {
		var text strings.Builder
		for _, r := range rows {
			text.WriteString(sourceLine(r[:]))
		}
		return text.String()
	}
	return fmt.Appendf(nil, sourceTemplate, pkg, "Wide", "WideWidth", table(l.Inputs), table(l.Outputs))
}
