package main

import (
	"fmt"

	"parlour/engine"
)

// record is a match as a .mat file, which has a column for each side.
type record struct {
	text []byte
	line int  // in this game
	open bool // the line has only its first column
}

func (r *record) begin(game int, m engine.Match) {
	if game == 1 {
		r.text = fmt.Appendf(r.text, " %d point match\n", m.Length)
	}
	r.text = fmt.Appendf(r.text, "\n Game %d\n %-36s black : %d", game, fmt.Sprint("white : ", m.Score[0]), m.Score[1])
	r.line, r.open = 0, false
}

func (r *record) add(side engine.Side, action string) {
	switch {
	case side == 0:
		r.line++
		r.text = fmt.Appendf(r.text, "\n%3d) %-32s ", r.line, action)
	case !r.open:
		r.add(0, "")
		fallthrough
	default:
		r.text = append(r.text, action...)
	}
	r.open = side == 0
}

func (r *record) end(winner engine.Side, points int) {
	r.text = fmt.Appendf(r.text, "\n%*sWins %d point\n", 6+33*int(winner), "", points)
}
