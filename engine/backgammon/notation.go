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

// idBytes is the size of GNU Backgammon's position ID. Lowest bit first, it holds the side not to move and then the side
// to move. For each of a side's points, from point 1 to the bar, it has a 1 for each man and then a 0.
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
			plays = append(plays, p.spotName(step.From)+"/"+p.spotName(step.To))
		} else {
			plays[len(plays)-1] += "*"
		}
	}
	if plays == nil {
		return "pass"
	}
	return strings.Join(plays, " ")
}

// spotName is what the side to move calls a spot.
func (p position) spotName(s engine.Spot) string {
	switch s {
	case engine.Off:
		return "off"
	case bar:
		return "bar"
	}
	return strconv.Itoa(int(spot(p.turn, int(s))) + 1) // spot also converts a spot back to an index
}

func parse(text string) (engine.Position, error) {
	p, _, _, err := ParseProblem(text)
	return p, err
}

// readPlain reads what String wrote.
func readPlain(text string) (p position, err error) {
	name, id, _ := strings.Cut(text, ":")
	if _, ok := decodeID(id); !ok {
		return p, fmt.Errorf("%.30q is not a Backgammon position: write the side to move and a position ID of "+
			"14 characters, as in white:4HPwATDgc/ABMA, or paste an XGID or GNU Backgammon's IDs", text)
	}
	if p.turn, err = notation.Side(strings.TrimSpace(name), sides); err != nil {
		return p, err
	}
	err = p.readID(id)
	return p, err
}

func decodeID(text string) (id []byte, ok bool) {
	id, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.TrimSpace(text), "="))
	return id, err == nil && len(id) == idBytes
}

// readID sets the men up from a position ID. The turn must already be set, because the ID is written from that side.
func (p *position) readID(text string) error {
	id, ok := decodeID(text)
	if !ok {
		return fmt.Errorf("%.20q is not a position ID: copy all 14 characters, as in 4HPwATDgc/ABMA", text)
	}
	if err := p.readMen(id); err != nil {
		return fmt.Errorf("%w: check the position ID, in which capitals count", err)
	}
	return nil
}

// readMen decodes the bits of a position ID, in the format described at idBytes.
func (p *position) readMen(id []byte) error {
	bit := 0
	nextBitIsMan := func() bool {
		isMan := bit < 8*idBytes && id[bit/8]>>(bit%8)&1 == 1
		bit++
		return isMan
	}
	for _, side := range []engine.Side{1 - p.turn, p.turn} {
		for index := range p.men[side] {
			for nextBitIsMan() {
				p.men[side][index]++
			}
		}
	}
	for bit < 8*idBytes {
		if nextBitIsMan() {
			return errors.New("there are men beyond the bar")
		}
	}
	return p.checkMen()
}

// checkMen refuses too many men, men of both sides on one point, and an empty board.
func (p *position) checkMen() error {
	for side, men := range p.men {
		total := 0
		for _, count := range men {
			total += int(count)
		}
		if total > menEach {
			return fmt.Errorf("%s has more than %d men", sides[side].Name, menEach)
		}
	}
	for point := range bar {
		if p.men[white][point] > 0 && p.men[black][opposite(point)] > 0 {
			return fmt.Errorf("both sides have men on White's point %d", point+1)
		}
	}
	if p.men == [2]menByPoint{} {
		return errors.New("the board is empty")
	}
	return nil
}
