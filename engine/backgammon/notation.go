package backgammon

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"parlour/engine"
	"parlour/engine/internal/notation"
)

// An ID holds, lowest bit first, the side not to move and then the side to move:
// from its point 1 to its bar, a 1 for each man and then a 0.
const idBytes = 10

func (p position) String() string {
	var id [idBytes]byte
	bit := 0
	for _, side := range []engine.Side{1 - p.turn, p.turn} {
		for _, count := range p.men[side] {
			for range count {
				id[bit/8] |= 1 << (bit % 8)
				bit++
			}
			bit++
		}
	}
	return sides[p.turn].Name + ":" + base64.RawStdEncoding.EncodeToString(id[:])
}

func (p position) Notate(m engine.Move) string {
	var plays []string
	for _, step := range m.Steps {
		if step.Kind == engine.Play {
			plays = append(plays, p.name(step.From)+"/"+p.name(step.To))
		} else {
			plays[len(plays)-1] += "*"
		}
	}
	if plays == nil {
		return "pass"
	}
	return strings.Join(plays, " ")
}

// name is what the side to move calls a spot.
func (p position) name(s engine.Spot) string {
	switch s {
	case engine.Off:
		return "off"
	case bar:
		return "bar"
	}
	return strconv.Itoa(int(spot(p.turn, int(s))) + 1) // spot is its own inverse
}

func parse(text string) (engine.Position, error) {
	text, err := notation.Trim(text)
	if err != nil {
		return nil, err
	}
	name, code, _ := strings.Cut(text, ":")
	id, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.TrimSpace(code), "="))
	if err != nil || len(id) != idBytes {
		return nil, fmt.Errorf("%.30q is not a Backgammon position: write the side to move and a position ID of 14 characters, as in white:4HPwATDgc/ABMA", text)
	}
	var p position
	if p.turn, err = notation.Side(strings.TrimSpace(name), sides); err != nil {
		return nil, err
	}
	if err := p.readID(id); err != nil {
		return nil, fmt.Errorf("%w: check the position ID, in which capitals count", err)
	}
	return p, nil
}

func (p *position) readID(id []byte) error {
	bit := 0
	isMan := func() bool {
		bit++
		return bit <= 8*idBytes && id[(bit-1)/8]>>((bit-1)%8)&1 == 1
	}
	for _, side := range []engine.Side{1 - p.turn, p.turn} {
		total := 0
		for index := range p.men[side] {
			for isMan() {
				p.men[side][index]++
				total++
			}
		}
		if total > menEach {
			return fmt.Errorf("%s has more than %d men", sides[side].Name, menEach)
		}
	}
	for bit < 8*idBytes {
		if isMan() {
			return errors.New("there are men beyond the bar")
		}
	}
	for point := range bar {
		if p.men[white][point] > 0 && p.men[black][opposite(point)] > 0 {
			return fmt.Errorf("both sides have men on White's point %d", point+1)
		}
	}
	if p.men == [2]army{} {
		return errors.New("the board is empty")
	}
	return nil
}
