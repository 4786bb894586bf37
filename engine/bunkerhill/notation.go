package bunkerhill

import (
	"fmt"

	"parlour/engine"
	"parlour/engine/internal/notation"
)

func (p position) String() string {
	return fmt.Sprintf("turn=%s soldiers=%s officers=%s fortress=%s", sides[p.turn].Name,
		notation.List(cells, p.soldiers), notation.List(cells, p.officers), p.fortress.name)
}

func (p position) Notate(m engine.Move) string {
	text := notation.Route(m, cells.Name)
	for _, step := range m.Steps {
		if step.Kind == engine.Forfeit {
			text += "^" + cells.Name(step.From)
		}
	}
	return text
}

func parse(text string) (engine.Position, error) {
	f, err := notation.Split(text, "turn", "soldiers", "officers", "fortress")
	if err != nil {
		return nil, err
	}
	var p position
	if p.turn, err = f.Side(sides); err != nil {
		return nil, err
	}
	if p.soldiers, err = f.Set("soldiers", cells, soldierCount, 0); err != nil {
		return nil, err
	}
	if p.officers, err = f.Set("officers", cells, officerCount, p.soldiers); err != nil {
		return nil, err
	}
	switch f["fortress"] {
	case "north":
		p.fortress = north
	case "centre", "center":
		p.fortress = centre
	default:
		return nil, fmt.Errorf("%.20q is no place for the Fortress: write north or centre", f["fortress"])
	}
	return p, nil
}
