package backgammon

import "parlour/engine"

// Loss is a gammon while a side has borne no man off, and a backgammon while it also
// has one on the bar or in the other's home board.
func (p position) Loss(side engine.Side) int {
	switch {
	case p.men[side].hasBorneOff():
		return 1
	case p.men[side].rearmost() < bar-home:
		return 2
	}
	return 3
}
