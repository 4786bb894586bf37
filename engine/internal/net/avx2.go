//go:build amd64 && avx2

package net

// The avx2 build tag speeds up training and tournaments, and changes no result.

//go:noescape
func excite(hidden *Hidden, rows [][WideWidth]int16, inputs []Input)

//go:noescape
func weigh(hidden *Hidden, row *[WideWidth]int16) int32
