//go:build !(amd64 && avx2)

package net

// accumulate adds the weighted inputs to the hidden layer's sums, and writes the rectified sums to hidden.
func accumulate(sums, hidden *Layer, rows [][WideWidth]int16, inputs []Input) {
	for ; len(inputs) >= 4; inputs = inputs[4:] { // four at a time for speed
		a, b, c, d := &rows[inputs[0].Index], &rows[inputs[1].Index], &rows[inputs[2].Index], &rows[inputs[3].Index]
		addFour(sums, a, b, c, d, inputs[0].Value, inputs[1].Value, inputs[2].Value, inputs[3].Value)
	}
	for _, in := range inputs {
		for i, w := range &rows[in.Index] {
			sums[i] += in.Value * int32(w)
		}
	}
	for i, sum := range sums {
		hidden[i] = max(sum, 0) >> hiddenShift
	}
}

// addFour is kept apart so that its loop has all the registers.
//
//go:noinline
func addFour(sums *Layer, a, b, c, d *[WideWidth]int16, va, vb, vc, vd int32) {
	for i := range sums {
		sums[i] += va*int32(a[i]) + vb*int32(b[i]) + vc*int32(c[i]) + vd*int32(d[i])
	}
}

// dotProduct weighs the hidden layer by one output's row.
func dotProduct(hidden *Layer, row *[WideWidth]int16) (sum int32) {
	for i := 0; i <= WideWidth-4; i += 4 { // unrolled for speed
		sum += hidden[i]*int32(row[i]) + hidden[i+1]*int32(row[i+1]) +
			hidden[i+2]*int32(row[i+2]) + hidden[i+3]*int32(row[i+3])
	}
	return sum
}
