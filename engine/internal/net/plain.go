//go:build !(amd64 && avx2)

package net

// excite works out the hidden layer, eight units at a time to keep the sums in registers.
func excite(hidden *Hidden, rows [][WideWidth]int16, inputs []Input) {
	for i := 0; i <= WideWidth-8; i += 8 {
		var a, b, c, d, e, f, g, h int32
		for _, in := range inputs {
			w, v := (*[8]int16)(rows[in.Index][i:]), in.Value
			a, b, c, d = a+v*int32(w[0]), b+v*int32(w[1]), c+v*int32(w[2]), d+v*int32(w[3])
			e, f, g, h = e+v*int32(w[4]), f+v*int32(w[5]), g+v*int32(w[6]), h+v*int32(w[7])
		}
		for j, sum := range [...]int32{a, b, c, d, e, f, g, h} {
			hidden[i+j] = max(sum, 0) >> hiddenShift
		}
	}
}

func weigh(hidden *Hidden, row *[WideWidth]int16) (sum int32) {
	for i, w := range row {
		sum += hidden[i] * int32(w)
	}
	return sum
}
