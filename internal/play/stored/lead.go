package stored

import "parlour/engine"

// Leader is the seat that spins next for the lead or, once the spins have
// settled it, the seat that begins. Those who tie for the highest total spin
// again. In a match each of two sides has one arrow of the same spin.
func (g *Game) Leader() (side engine.Side, settled bool) {
	if g.MatchAtStart.Length > 0 {
		spin := g.OpeningSpin()
		if spin[1] > spin[0] {
			side = 1
		}
		return side, spin[0] != spin[1]
	}
	seats, spins := g.Start.(engine.Spinner).Seated(), g.Leads
	for len(seats) > 1 {
		if len(spins) < len(seats) {
			return seats[len(spins)], false
		}
		var highest int
		var tied []engine.Side
		for i, seat := range seats {
			switch total := spins[i][0] + spins[i][1]; {
			case total > highest:
				highest, tied = total, []engine.Side{seat}
			case total == highest:
				tied = append(tied, seat)
			}
		}
		seats, spins = tied, spins[len(seats):]
	}
	return seats[0], true
}

// OpeningSpin is the last spin for the lead in a match, which its winner plays, or zero.
func (g *Game) OpeningSpin() engine.Spin {
	if g.MatchAtStart.Length == 0 || len(g.Leads) == 0 {
		return engine.Spin{}
	}
	return g.Leads[len(g.Leads)-1]
}
