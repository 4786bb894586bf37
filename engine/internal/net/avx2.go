//go:build amd64 && avx2

package net

// These are the functions of portable.go in assembly. The avx2 build tag speeds up training and tournaments, and changes
// no result.

//go:noescape
func accumulate(sums, hidden *Layer, rows [][WideWidth]int16, inputs []Input)

//go:noescape
func dotProduct(hidden *Layer, row *[WideWidth]int16) int32
