package checkers

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"parlour/engine"
	"parlour/engine/internal/notation"
)

// initials holds each side's letter.
const initials = "BW"

func number(s engine.Spot) string { return strconv.Itoa(int(s) + 1) }

func (p position) String() string {
	var lists [2][]string
	for _, piece := range p.Pieces() {
		lists[piece.Side] = append(lists[piece.Side], notation.Mark(piece.Mark)+number(piece.Spot))
	}
	return fmt.Sprintf("%c:W%s:B%s", initials[p.turn], strings.Join(lists[white], ","), strings.Join(lists[black], ","))
}

func (p position) Notate(m engine.Move) string { return notation.Route(m, number) }

var (
	// A FEN may come in its PDN tag, among others, with the quotes that a word processor makes.
	tagPattern = regexp.MustCompile(`(?:^|\[)\s*FEN\s*["“”„'‘’]([^"“”'‘’]*)["“”'‘’]`)
	// Older PDN ends a FEN with a full stop. Lidraughts adds the counts of moves, as in :H0:F7.
	fenPattern  = regexp.MustCompile(`^([BW])\s*:\s*([BW])([^:]*):\s*([BW])([^:.]*)(?::\s*[HF]\d+\s*)*\.?$`)
	itemPattern = regexp.MustCompile(`^(K?)(\d\d?)(?:-(\d\d?))?$`)
)

func parse(text string) (engine.Position, error) {
	text, err := notation.Trim(text, engine.MaxPosition)
	if err != nil {
		return nil, err
	}
	bare := strings.ToUpper(text)
	if tag := tagPattern.FindStringSubmatch(bare); tag != nil {
		bare = tag[1]
	}
	fen := fenPattern.FindStringSubmatch(strings.TrimSpace(strings.Trim(bare, `"“”'‘’`)))
	// The groups are the side to move, and then a side's letter and its list, twice.
	if fen == nil || fen[2] == fen[4] {
		return nil, fmt.Errorf("%.20q is not a PDN FEN: write the side to move and each side's squares, "+
			"as in B:W21,22,K30:B1,K2", text)
	}
	side := func(initial string) engine.Side { return engine.Side(strings.Index(initials, initial)) }
	p := position{turn: side(fen[1])}
	for _, list := range [][]string{fen[2:4], fen[4:6]} {
		if err := p.readSide(side(list[0]), list[1]); err != nil {
			return nil, err
		}
	}
	if p.own|p.foe == 0 {
		return nil, errors.New("the board is empty: list at least one piece")
	}
	return p, nil
}

// readSide adds the pieces of one side's list, such as "21,22,K30". The turn must already be set.
func (p *position) readSide(side engine.Side, list string) error {
	for _, item := range notation.Items(list) {
		set, kings, err := readItem(item)
		if err != nil {
			return err
		}
		if twice := set &^ p.empty(); twice != 0 {
			return notation.Crowded(number(twice.spot()))
		}
		if men := set &^ kings & crownRow[side]; men != 0 {
			return fmt.Errorf("a %s man on %s would have been crowned: write K%[2]s", sides[side].Name, number(men.spot()))
		}
		p.kings |= kings
		if side == p.turn {
			p.own |= set
		} else {
			p.foe |= set
		}
	}
	if n := p.of(side).count(); n > piecesEach {
		return fmt.Errorf("%s has %d pieces: list at most %d", sides[side].Name, n, piecesEach)
	}
	return nil
}

// readItem reads "7", "K7" or "1-12".
func readItem(item string) (set, kings squares, err error) {
	var first, last int
	match := itemPattern.FindStringSubmatch(item)
	if match != nil {
		first, _ = strconv.Atoi(match[2]) // the pattern has checked both
		last, _ = strconv.Atoi(cmp.Or(match[3], match[2]))
	}
	if first < 1 || last < first || last > squareCount {
		return 0, 0, fmt.Errorf("%.20q is not a square: write a number from 1 to 32, with K before it for a king", item)
	}
	set = span(engine.Spot(first-1), engine.Spot(last))
	if match[1] != "" {
		kings = set
	}
	return set, kings, nil
}
