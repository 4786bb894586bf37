package main

import (
	"fmt"

	"parlour/engine"
)

// matFile is a match in the .mat format that GNU Backgammon imports, which has a column for each side.
type matFile struct {
	text       []byte
	line       int  // the number of the last line of this game
	halfFilled bool // the line has only its first column
}

func (r *matFile) begin(game int, m engine.Match) {
	if game == 1 {
		r.text = fmt.Appendf(r.text, " %d point match\n", m.Length)
	}
	r.text = fmt.Appendf(r.text, "\n Game %d\n %-36s black : %d", game, fmt.Sprint("white : ", m.Score[0]), m.Score[1])
	r.line = 0
	r.halfFilled = false
}

// add writes an action in a side's column. The first side's begins a line.
func (r *matFile) add(side engine.Side, action string) {
	if side == 0 {
		r.line++
		r.text = fmt.Appendf(r.text, "\n%3d) %-32s ", r.line, action)
		r.halfFilled = true
		return
	}
	if !r.halfFilled {
		r.add(0, "")
	}
	r.text = append(r.text, action...)
	r.halfFilled = false
}

// end writes the result in the winner's column.
func (r *matFile) end(winner engine.Side, points int) {
	r.text = fmt.Appendf(r.text, "\n%*sWins %d point\n", 6+33*int(winner), "", points)
}
