package tousel

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"parlour/engine"
	"parlour/engine/internal/notation"
)

func (p position) String() string {
	pieces := p.Pieces()
	slices.SortStableFunc(pieces, func(a, b engine.Piece) int { return cmp.Compare(a.Spot, b.Spot) })
	var lists [seatCount][]string
	for _, piece := range pieces {
		lists[piece.Side] = append(lists[piece.Side], notation.Mark(piece.Mark)+cells.Name(piece.Spot))
	}
	text := "turn=" + sides[p.turn].Name
	for _, side := range p.Seated() {
		text += " " + sides[side].Name + "=" + strings.Join(lists[side], ",")
	}
	return text
}

func (p position) Notate(m engine.Move) string {
	if len(m.Steps) == 0 {
		return "pass"
	}
	after, _ := m.After.(position)
	postAt, postEnd := p.guards[p.turn][post], after.guards[p.turn][post]
	var plays []string
	for i, step := range m.Steps {
		if step.Kind != engine.Play {
			continue
		}
		mark, separator := "", "-"
		// The Post Guard may share his square with a Relief Guard, so a step from there is his only if it leads to where
		// he ends the turn.
		postMayLeave := step.From == postAt && postAt != postEnd
		leadsToPostEnd := step.To == postEnd || hasStep(m.Steps[i+1:], step.To, postEnd)
		if postMayLeave && leadsToPostEnd {
			mark = "P"
			postAt = step.To
		}
		if i+1 < len(m.Steps) && m.Steps[i+1].Kind == engine.Chore {
			separator = "x"
		}
		plays = append(plays, mark+cells.Name(step.From)+separator+cells.Name(step.To))
	}
	return strings.Join(plays, " ")
}

func hasStep(steps []engine.Step, from, to engine.Spot) bool {
	return slices.Contains(steps, engine.Step{From: from, To: to})
}

func parse(text string) (engine.Position, error) {
	f, err := notation.Split(text, "turn", "south?", "west?", "north?", "east?")
	if err != nil {
		return nil, err
	}
	p := setUp(0) // every seat is empty
	if p.turn, err = f.Side(sides); err != nil {
		return nil, err
	}
	winners := 0
	for side := range engine.Side(seatCount) {
		if !f.Has(sides[side].Name) {
			continue
		}
		if err := p.readSeat(f, side); err != nil {
			return nil, err
		}
		if p.hasWon(side) {
			winners++
		}
	}
	switch {
	case len(p.Seated()) < 2:
		return nil, errors.New("fewer than two seats are taken: list two to four, as in south=e1,Pe5,f1 north=e10,Pf6,f10")
	case p.guards[p.turn] == emptySeat:
		return nil, fmt.Errorf("it is %s's turn, but that seat is empty: give the turn to a seat that is listed", sides[p.turn].Name)
	case winners > 1:
		return nil, errors.New("two seats have changed their guard, but a game ends at the first: move one of them back")
	}
	return p, nil
}

// readSeat adds one side's three guards, and refuses any that stand where the rules could not bring them.
func (p *position) readSeat(f notation.Fields, side engine.Side) error {
	name := sides[side].Name
	pieces, err := f.Pieces(name, cells, "P")
	if err != nil {
		return err
	}
	// Sort the pieces into the order of guards: the Relief Guards by spot, and then the Post Guard.
	slices.SortFunc(pieces, func(a, b engine.Piece) int {
		return cmp.Or(cmp.Compare(a.Mark, b.Mark), cmp.Compare(a.Spot, b.Spot))
	})
	g := &p.guards[side]
	if len(pieces) != len(g) || pieces[1].Mark != 0 || pieces[post].Mark == 0 {
		return fmt.Errorf("%s=%.20q: list two Relief Guards and one Post Guard, as in e1,Pe5,f1", name, f[name])
	}
	for guard, piece := range pieces {
		s := piece.Spot
		if count, holder, _ := p.occupants(s); count > 1 || count == 1 && holder != side {
			return fmt.Errorf("%s is crowded: put at most two pieces on a square, and of one seat", cells.Name(s))
		}
		if squares[s].box && s != seats[side].box {
			return fmt.Errorf("%s is another seat's Sentry Box: move %s's guard off it", cells.Name(s), name)
		}
		g[guard] = s
	}
	if squares[g[0]].inside && squares[g[1]].inside {
		return fmt.Errorf("both of %s's Relief Guards are on the checker board: put one on the ring", name)
	}
	return nil
}
