package stored

import (
	"errors"
	"fmt"
	"slices"

	"parlour/engine"
)

// Load applies records until one makes no sense, and says how many did. The
// game is nil if none did.
//
// What another release wrote is not damage: a kind of record that this one does
// not know is passed over, and a move stands even if today's rules refuse it.
func Load(records []string) (g *Game, good int, err error) {
	if len(records) == 0 {
		return nil, 0, errors.New("there are no records")
	}
	g = new(Game)
	for n, record := range records {
		switch err := g.Apply(record); {
		case err == nil:
		case n == 0:
			return nil, 0, fmt.Errorf("record 1: %w", err)
		case errors.Is(err, errIllegal):
			g.keepOutdated(fieldsOf(record))
		case !errors.Is(err, errUnknown):
			return g, n, fmt.Errorf("record %d: %w", n+1, err)
		}
	}
	return g, len(records), nil
}

// keepOutdated takes on trust a move that today's rules refuse. Its steps are made up, from the
// spots that it emptied to those that it filled. A move that the computer had only chosen is chosen anew.
func (g *Game) keepOutdated(fields []string) {
	if fields[0] != "move" {
		return
	}
	after, _ := g.Game.Parse(fields[2]) // Apply has parsed it already
	from, to := spotsLeft(g.Position(), after), spotsLeft(after, g.Position())
	move := engine.Move{After: after, Progress: true}
	for i, at := range from {
		step := engine.Step{From: at, To: engine.Off, Kind: engine.Chore}
		if i < len(to) {
			step = engine.Step{From: at, To: to[i]}
		}
		move.Steps = append(move.Steps, step)
	}
	if g.outdated == nil {
		g.outdated = map[int]string{}
	}
	g.outdated[len(g.Moves)] = fields[1]
	g.play(move)
}

// spotsLeft lists where one position has a piece that another lacks.
func spotsLeft(p, other engine.Position) (spots []engine.Spot) {
	rest := other.Pieces()
	for _, piece := range p.Pieces() {
		if i := slices.Index(rest, piece); i >= 0 {
			rest = slices.Delete(rest, i, i+1)
		} else {
			spots = append(spots, piece.Spot)
		}
	}
	return spots
}
