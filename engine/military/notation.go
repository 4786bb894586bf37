package military

import (
	"errors"
	"fmt"
	"strings"

	"parlour/engine"
	"parlour/engine/internal/grid"
	"parlour/engine/internal/notation"
)

func (p position) String() string {
	var lists [2][]string
	for _, piece := range p.Pieces() {
		if piece.Spot != engine.Off {
			lists[piece.Side] = append(lists[piece.Side], notation.Mark(piece.Mark)+cells.Name(piece.Spot))
		}
	}
	return fmt.Sprintf("turn=%s red=%s blue=%s reserves=%d,%d crossed=%d,%d", sides[p.turn].Name,
		strings.Join(lists[red], ","), strings.Join(lists[blue], ","),
		p.reserves[red], p.reserves[blue], p.crossed[red], p.crossed[blue])
}

func (p position) Notate(m engine.Move) string { return notation.Route(m, cells.Name) }

func parse(text string) (engine.Position, error) {
	f, err := notation.Split(text, "turn", "red", "blue", "reserves", "crossed")
	if err != nil {
		return nil, err
	}
	var p position
	if p.turn, err = f.Side(sides); err != nil {
		return nil, err
	}
	if p.reserves, err = readCounts(f, "reserves", reservesEach); err != nil {
		return nil, err
	}
	if p.crossed, err = readCounts(f, "crossed", crossingsNeeded); err != nil {
		return nil, err
	}
	for side := range engine.Side(2) {
		if err := p.readArmy(f, side); err != nil {
			return nil, err
		}
	}
	if p.occupied() == 0 {
		return nil, errors.New("the board is empty: list at least one piece")
	}
	return p, nil
}

// readCounts reads a field with one digit for each side, such as reserves=3,2.
func readCounts(f notation.Fields, key string, limit uint8) (counts [2]uint8, err error) {
	items := notation.Items(f[key])
	for side := range counts {
		isOneCharacter := len(items) == 2 && len(items[side]) == 1
		if !isOneCharacter || items[side][0]-'0' > limit { // a byte below '0' wraps round, and is too high
			return counts, fmt.Errorf("%s=%.20q: write Red's count and Blue's, each from 0 to %d, as in %[1]s=2,0", key, f[key], limit)
		}
		counts[side] = items[side][0] - '0'
	}
	return counts, nil
}

// readArmy adds one side's pieces, and refuses any that stand where the rules could not bring them.
func (p *position) readArmy(f notation.Fields, side engine.Side) error {
	name := sides[side].Name
	pieces, err := f.Pieces(name, cells, "CG")
	if err != nil {
		return err
	}
	for _, piece := range pieces {
		at := grid.Only(piece.Spot)
		if p.occupied()&at != 0 {
			return notation.Crowded(cells.Name(piece.Spot))
		}
		p.army[side] |= at
		title, allowed, where := "Private", privateSquares[side]&^enemyLine[side], "short of the enemy's first line"
		switch piece.Mark {
		case 'C':
			p.captains |= at
			title, allowed, where = "Captain", battlefield|enemyLine[side], "on the Battlefield or the enemy's first line"
		case 'G':
			p.generals |= at
			title, allowed, where = "General", battlefield, "on the Battlefield"
		}
		if allowed&at == 0 {
			return fmt.Errorf("a %s %s cannot stand on %s: put him %s", name, title, cells.Name(piece.Spot), where)
		}
	}
	if n := (p.army[side] & p.generals).Len(); n > 1 {
		return fmt.Errorf("%s has %d Generals: list at most one", name, n)
	}
	if n := (p.army[side] &^ p.generals).Len() + int(p.reserves[side]); n > privatesEach+reservesEach {
		return fmt.Errorf("%s has %d Privates, Captains and Reserves: list at most %d", name, n, privatesEach+reservesEach)
	}
	return nil
}
