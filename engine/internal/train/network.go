package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"parlour/engine/internal/net"
)

type row = [net.Width]float32

// network is net.Network in floating point.
type network struct {
	inputs, outputs []row

	// These are of the last position evaluated.
	encoded []net.Input
	hidden  row
	output  int
}

func newNetwork(subject net.Encoder, random *rand.Rand) *network {
	inputs, outputs := subject.Dimensions()
	rows := make([]row, inputs+outputs)
	for r := range rows {
		for i := range net.Width {
			rows[r][i] = float32(random.NormFloat64() * 0.1)
		}
	}
	return &network{inputs: rows[:inputs], outputs: rows[inputs:]}
}

// chance is how likely the side to move is to win. It keeps what ascend needs.
func (n *network) chance(p net.Encoder) float32 {
	n.encoded, n.output = p.Encode(n.encoded[:0])
	n.hidden = row{}
	for _, in := range n.encoded {
		weights, value := &n.inputs[in.Index], float32(in.Value)/net.InputUnit
		for i := 0; i < net.Width; i += 4 { // unrolled for speed
			h, w := n.hidden[i:i+4], weights[i:i+4]
			h[0] += value * w[0]
			h[1] += value * w[1]
			h[2] += value * w[2]
			h[3] += value * w[3]
		}
	}
	var odds float32
	for i, w := range &n.outputs[n.output] {
		n.hidden[i] = max(n.hidden[i], 0)
		odds += n.hidden[i] * w
	}
	return float32(1 / (1 + math.Exp2(-float64(odds))))
}

// ascend takes a step of gradient ascent on the odds of the last position evaluated. The
// first layer learns four times as fast.
func (n *network) ascend(step float32) {
	output := &n.outputs[n.output]
	for i, active := range &n.hidden {
		if active > 0 {
			for _, in := range n.encoded {
				n.inputs[in.Index][i] += 4 * step * output[i] * float32(in.Value) / net.InputUnit
			}
			output[i] += step * active
		}
	}
}

// source writes the weights, rounded, as a Go file of a package.
func (n *network) source(pkg string) []byte {
	return fmt.Appendf(nil, sourceTemplate, pkg, "Network", "Width", table(n.inputs), table(n.outputs))
}

// table writes rows as Go source, rounded to WeightUnits.
func table(rows []row) string {
	var text strings.Builder
	for _, r := range rows {
		var rounded [net.Width]int16
		for i, w := range r {
			rounded[i] = int16(math.Round(float64(w) * net.WeightUnit))
		}
		text.WriteString(sourceLine(rounded[:]))
	}
	return text.String()
}
