package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"parlour/engine/internal/net"
)

// learner improves a net.Wide by Adam (Kingma and Ba, 2015). It judges with the
// rounded weights, as the player will.
type learner struct {
	net.Wide
	rounded   [][net.WideWidth]int16 // the inputs' rows and then the outputs'
	exact     []exactRow             // likewise
	evaluator net.Evaluator
}

type exactRow struct {
	weight, slope    [net.WideWidth]float32
	mean, meanSquare [net.WideWidth]float32 // of past slopes
	studied          bool                   // since the last step
}

func newLearner(subject net.Encoder, random *rand.Rand) *learner {
	inputs, outputs := subject.Dimensions()
	rows := inputs + outputs*net.Endings
	l := &learner{rounded: make([][net.WideWidth]int16, rows), exact: make([]exactRow, rows)}
	l.Inputs, l.Outputs = l.rounded[:inputs], l.rounded[inputs:]
	l.evaluator.Network = &l.Wide
	for r := range l.exact {
		for i := range net.WideWidth {
			l.exact[r].weight[i], l.exact[r].meanSquare[i] = float32(random.NormFloat64()*0.08), 0.1
			l.rounded[r][i] = round(l.exact[r].weight[i])
		}
	}
	return l
}

func round(weight float32) int16 { return int16(math.RoundToEven(float64(weight) * net.WeightUnit)) }

// study adds a lesson to the slopes of the log-likelihood.
func (l *learner) study(next lesson) {
	var (
		active [net.WideWidth]uint8
		blame  [net.WideWidth]float32 // of each active unit
		count  int
	)
	inputs, output := next.position.Encode(l.evaluator.InputBuffer())
	chances, hidden := l.evaluator.Chances(inputs, output), &l.evaluator.Hidden
	for i, value := range hidden {
		active[count%net.WideWidth] = uint8(i)
		count += int(min(value, 1))
	}
	for ending, chance := range chances {
		row := &l.exact[len(l.Inputs)+output*net.Endings+ending]
		miss := float32(next.target[ending]-chance) / net.Certain
		for k, i := range active[:count] {
			row.slope[i] += miss * float32(hidden[i]) / net.HiddenUnit
			blame[k] += miss * row.weight[i]
		}
		row.studied = true
	}
	for _, in := range inputs {
		row, value := &l.exact[in.Index], float32(in.Value)/net.WideInputUnit
		for k, i := range active[:count] {
			row.slope[i%net.WideWidth] += value * blame[k]
		}
		row.studied = true
	}
}

// step moves each weight that was studied by about rate at most.
func (l *learner) step(rate float32) {
	l.evaluator.Reset()
	for r := range l.exact {
		row, rounded := &l.exact[r], &l.rounded[r]
		if !row.studied {
			continue
		}
		for i, slope := range &row.slope {
			slope += 1e-12 // keeps an idle unit's means from becoming subnormal, which is slow
			row.mean[i] += 0.1 * (slope - row.mean[i])
			row.meanSquare[i] += 0.002 * (slope*slope - row.meanSquare[i])
			row.weight[i] += rate * row.mean[i] / float32(math.Sqrt(float64(row.meanSquare[i]+1e-6)))
			rounded[i] = round(row.weight[i])
		}
		row.slope, row.studied = [net.WideWidth]float32{}, false
	}
}

// source writes the weights as a Go file of a package.
func (l *learner) source(pkg string) []byte {
	table := func(rows [][net.WideWidth]int16) string {
		var text strings.Builder
		for _, r := range rows {
			fmt.Fprintf(&text, "\t\t{%s},\n", strings.ReplaceAll(strings.Trim(fmt.Sprint(r), "[]"), " ", ", "))
		}
		return text.String()
	}
	return fmt.Appendf(nil, template, pkg, "Wide", "WideWidth", table(l.Inputs), table(l.Outputs))
}
