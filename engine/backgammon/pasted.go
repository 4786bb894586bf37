package backgammon

import (
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"parlour/engine"
	"parlour/engine/internal/notation"
)

// problem is all that a pasted ID says. White is the player at the bottom of the
// other programs' boards, whom GNU Backgammon numbers 1.
type problem struct {
	position
	match engine.Match
	spin  engine.Spin
}

// maxPasted is the most bytes that ParseProblem reads. A board that GNU Backgammon draws has about 800, and a paste
// from its terminal may hold several.
const maxPasted = 16 << 10

// gnuValue matches the ID that follows a label. A one-line form field may drop line breaks, so the ID ends not only at
// a space, but also at the next label or at the board's top edge, such as "+13-14-".
const gnuValue = `\s*:?\s*(\S+?)(?:\s|$|match\s*id|\+-?\d+-)`

var (
	// gnuLabelledPosition and gnuLabelledMatch find the two lines above a board that GNU Backgammon draws.
	gnuLabelledPosition = regexp.MustCompile(`(?i)position\s*id` + gnuValue)
	gnuLabelledMatch    = regexp.MustCompile(`(?i)match\s*id` + gnuValue)

	// gnuBareIDs matches a position ID alone or with a match ID, as in "GNUBG ID: 4HPwATDgc/ABMA:cAkAAAAAAAAA".
	gnuBareIDs = regexp.MustCompile(`^(?i:(?:gnubg|gnu backgammon)\s*id\s*[:=]?\s*)?([\w+/]{14})(?:\s*[:\s]\s*(\S+))?$`)

	// xgID finds an XGID anywhere after its label, or at the start without one.
	xgID = regexp.MustCompile(`(?i)xgid\s*[=:]\s*(\S*)|^([-a-z]{20,}:\S*)`)
)

// ParseProblem reads a position as Game.Parse does, with the score, cube and dice that an XGID or GNU Backgammon's
// match ID adds. The IDs may come with the board that the other program draws. A position ID without a match ID has
// White to move.
//
// The Match is zero for a money game or a plain position, and the Spin is zero if the dice are not yet thrown. A
// double that has been offered is read as still to be offered.
func ParseProblem(text string) (engine.Position, engine.Match, engine.Spin, error) {
	p, err := readProblem(text)
	if err != nil {
		return nil, engine.Match{}, engine.Spin{}, err
	}
	return p.position, p.match, p.spin, nil
}

// readProblem tries each format in turn: an XGID, GNU Backgammon's IDs, and our own notation.
func readProblem(text string) (problem, error) {
	text, err := notation.Trim(text, maxPasted)
	if err != nil {
		return problem{}, err
	}
	if id := xgID.FindStringSubmatch(text); id != nil {
		p, err := readXGID(id[1] + id[2])
		if err != nil {
			err = fmt.Errorf("%w: copy the whole XGID again, in which capitals count", err)
		}
		return p, err
	}
	if positionID, matchID, found := findGNUIDs(text); found {
		return readGNU(positionID, matchID)
	}
	p, err := readPlain(text)
	return problem{position: p}, err
}

// findGNUIDs finds GNU Backgammon's position ID, and its match ID if there is one. Of several boards it takes the last,
// because GNU Backgammon's terminal draws the board again after each move.
func findGNUIDs(text string) (positionID, matchID string, found bool) {
	if ids := gnuBareIDs.FindStringSubmatch(text); ids != nil {
		return ids[1], ids[2], true
	}
	boards := gnuLabelledPosition.FindAllStringIndex(text, -1)
	if len(boards) == 0 {
		return "", "", false
	}
	if len(boards) > 1 {
		text = text[boards[len(boards)-1][0]:]
	}
	if match := gnuLabelledMatch.FindStringSubmatch(text); match != nil {
		matchID = match[1]
	}
	return gnuLabelledPosition.FindStringSubmatch(text)[1], matchID, true
}

// readGNU reads GNU Backgammon's IDs. Only the match ID says who is to move, so if it is empty White is.
func readGNU(positionID, matchID string) (p problem, err error) {
	p.turn = white
	if matchID != "" {
		if err := p.readMatchID(matchID); err != nil {
			return p, fmt.Errorf("%w: check the match ID, in which capitals count", err)
		}
	}
	err = p.readID(positionID)
	return p, err
}

// readMatchID follows "A technical description of the Match ID" in GNU Backgammon's manual.
func (p *problem) readMatchID(text string) error {
	id, err := base64.RawStdEncoding.DecodeString(text)
	if err != nil || len(id) != 9 {
		return fmt.Errorf("%.20q is not 12 characters such as cAkAAAAAAAAA", text)
	}
	// field reads a number of so many bits, lowest first.
	field := func(first, bits int) (n int) {
		for i := range bits {
			n |= int(id[(first+i)/8]>>((first+i)%8)&1) << i
		}
		return n
	}
	p.turn = engine.Side(1 - field(6, 1))
	p.spin = engine.Spin{field(15, 3), field(18, 3)}
	p.match = engine.Match{
		Length:   field(21, 15),
		Score:    [2]int{white: field(51, 15), black: field(36, 15)},
		Crawford: field(7, 1) == 1,
		Cube:     1 << field(0, 4),
		Owner:    [...]engine.Side{black, white, engine.Nobody, engine.Nobody}[field(4, 2)],
	}
	return p.checkMatch()
}

// readXGID reads the men, and then the cube's power of two, its owner, the turn, the
// dice, both scores, the Crawford game and the match's length. The cube's limit may follow.
func readXGID(text string) (p problem, err error) {
	fields := strings.Split(text, ":")
	if len(fields) != 9 && len(fields) != 10 {
		return p, fmt.Errorf("an XGID has 10 parts, not %d", len(fields))
	}
	// number reads a field. If that is bad it sets err, which is checked once all have been read.
	number := func(i int, name string, least, most int) int {
		n, bad := strconv.Atoi(fields[i])
		if bad != nil || n < least || n > most {
			err = fmt.Errorf("%.20q cannot be %s", fields[i], name)
			return least
		}
		return n
	}
	side := [...]engine.Side{black, engine.Nobody, white} // for -1, 0 and 1
	p.match = engine.Match{
		Cube:     1 << number(1, "the cube", 0, 15),
		Owner:    side[1+number(2, "the cube's owner", -1, 1)],
		Score:    [2]int{number(5, "a score", 0, 1<<15), number(6, "a score", 0, 1<<15)},
		Crawford: number(7, "the Crawford game's mark", 0, 3) == 1,
		Length:   number(8, "the match's length", 0, 1<<15),
	}
	p.turn = side[1+number(3, "the turn", -1, 1)]
	if p.turn == engine.Nobody {
		return p, errors.New("it is nobody's turn")
	}
	if !strings.Contains("DBR", fields[4]) { // doubled, beavered or raccooned, so not yet thrown
		dice := number(4, "the dice", 0, 66)
		p.spin = engine.Spin{dice / 10, dice % 10}
	}
	if err != nil {
		return p, err
	}
	if err := p.readXGMen(fields[0]); err != nil {
		return p, err
	}
	err = p.checkMatch()
	return p, err
}

// readXGMen reads Black's bar, White's points 1 to 24 and White's bar. A is one white man, and b two black.
func (p *position) readXGMen(text string) error {
	if len(text) != bar+2 {
		return fmt.Errorf("the board has %d characters, not %d", len(text), bar+2)
	}
	for i, c := range []byte(text) {
		switch {
		case 'A' <= c && c <= 'Z' && i > 0:
			p.men[white][i-1] = c - 'A' + 1
		case 'a' <= c && c <= 'z' && i <= bar:
			p.men[black][bar-i] = c - 'a' + 1
		case c != '-':
			return fmt.Errorf("%q cannot be character %d of the board", c, i+1)
		}
	}
	return p.checkMen()
}

// checkMatch refuses dice, a score or a cube that no game can have. For a money game it clears the match.
func (p *problem) checkMatch() error {
	thrown := p.spin != engine.Spin{}
	if _, err := engine.ParseSpin(p.spin.String()); thrown && err != nil {
		return fmt.Errorf("the dice cannot show %v", p.spin)
	}
	m := p.match
	switch lead := max(m.Score[white], m.Score[black]); {
	case m.Length == 0:
		p.match = engine.Match{}
	case lead >= m.Length:
		return fmt.Errorf("a match to %d is over at %d-%d", m.Length, m.Score[white], m.Score[black])
	case m.Crawford && lead != m.Length-1:
		return fmt.Errorf("there is no Crawford game at %d-%d in a match to %d", m.Score[white], m.Score[black], m.Length)
	case m.Crawford && m.Cube > 1:
		return fmt.Errorf("the cube cannot be at %d in the Crawford game", m.Cube)
	}
	return nil
}
