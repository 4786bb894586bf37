//go:build amd64 && avx2

package net

// The avx2 build tag speeds up training and tournaments, and changes no result.

//go:noescape
func excite(sums, hidden *Layer, rows [][WideWidth]int16, inputs []Input)

//go:noescape
func weigh(hidden *Layer, row *[WideWidth]int16) int32
