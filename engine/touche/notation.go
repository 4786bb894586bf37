package touche

import (
	"errors"
	"fmt"
	"strings"

	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/notation"
)

func (p position) String() string {
	text := fmt.Sprintf("turn=%s round=%s square=%s last=%s", sides[p.turn].Name,
		notation.List(cells, p.pawns[white]), notation.List(cells, p.pawns[red]), notation.List(cells, p.last))
	if p.public {
		return text
	}
	return text + " field=" + writeField(p.field)
}

func (p position) Notate(m engine.Move) string {
	var stops []string
	for _, step := range m.Steps {
		stops = append(stops, cells.Name(step.To))
	}
	if from := m.Steps[0].From; from != engine.Off {
		return cells.Name(from) + "-" + strings.Join(stops, "-")
	}
	return "@" + strings.Join(stops, "-")
}

func parse(text string) (engine.Position, error) {
	p, _, err := parsePawns(text)
	if err != nil {
		return nil, err
	}
	if inRows(p.showing(white)) != 0 && inRows(p.showing(red)) != 0 {
		return nil, errors.New("both colours have four in a row, but a game ends at the first: check the pawns and the field")
	}
	return p, nil
}

// parsePawns reads a position without looking at its colours, and reports whether it names a field.
func parsePawns(text string) (p position, hasField bool, err error) {
	f, err := notation.Split(text, "turn", "round", "square", "last", "field?")
	if err != nil {
		return p, false, err
	}
	if p.turn, err = f.Side(sides); err != nil {
		return p, false, err
	}
	for owner, key := range []string{"round", "square"} {
		if p.pawns[owner], err = f.Set(key, cells, pawnsEach, p.occupied()); err != nil {
			return p, false, err
		}
	}
	if p.last, err = f.Set("last", cells, 1, 0); err != nil {
		return p, false, err
	}
	if p.last&^p.occupied() != 0 {
		return p, false, fmt.Errorf("last=%s names an empty cell: name the pawn that was played last, or none", f["last"])
	}
	p.field = unshuffled
	if f.Has("field") {
		p.field, err = readField(f["field"])
	}
	return p, f.Has("field"), err
}

func writeField(field grid.Set) string {
	ranks := make([]string, size)
	for rank := range ranks {
		for file := range size {
			ranks[rank] += fmt.Sprint(field >> spotAt(file, rank) & 1)
		}
	}
	return strings.Join(ranks, "/")
}

// readField takes any pattern, also one that the strips cannot make.
func readField(text string) (grid.Set, error) {
	text = strings.Join(strings.Fields(text), "")
	var field grid.Set
	for s, c := range cells {
		if i := c.Rank*(size+1) + c.File; i < len(text) && text[i] == '1' { // each rank has a slash after it
			field |= grid.Only(engine.Spot(s))
		}
	}
	if writeField(field) != text { // writing it back shows up any other character, or a wrong length
		return 0, fmt.Errorf("%.40q is not a field: write five ranks of five 0s and 1s, as in %s", text, writeField(unshuffled))
	}
	return field, nil
}
