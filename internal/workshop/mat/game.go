package mat

import (
	"strconv"
	"strings"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/placement"
	"parlour/internal/workshop/drawing"
)

// Game is the mat for a game that begins at start. Number is the one that the
// ring shows for it, and sizes is indexed by hw.Board. The error says why the
// table cannot offer the game.
func Game(g *engine.Game, number int, start engine.Position, sizes [2]hw.Size) (*Sheet, error) {
	p, err := placement.Fit(g, sizes)
	if err != nil {
		return nil, err
	}
	s := newBoardSheet(g.Title, sizes[p.Corner.Board])
	west, south := pitch*float64(p.Corner.File), pitch*float64(p.Corner.Rank)
	east, north := west+pitch*float64(g.Board.Files), south+pitch*float64(g.Board.Ranks)
	s.add(drawSetUp(g, start, startRing).Scaled(pitch).Moved(west, south)...)

	l := legend{g, strconv.Itoa(number), setUpInWords(g, start)}
	if panels, ok := l.panels(s, area{west, south, east, north}); ok {
		s.add(panels...)
	} else {
		s.writeBorder(l.edges())
	}
	if south > 0 { // there is a spare rank for a banner before each player
		banner := l.banner(east - west)
		s.add(banner.Moved((west+east)/2, south-pitch/2)...)
		s.add(banner.Rotated(180).Moved((west+east)/2, north+pitch/2)...)
	}
	s.markCutCorner()
	return s, nil
}

// legend is all that a mat says in words.
type legend struct {
	*engine.Game
	number, setUp string
}

// panels sets the legend in framed panels: on both sides of the board if they fit, or else all in the east margin,
// which is never the narrower. It reports false if that does not fit either.
func (l legend) panels(s *Sheet, board area) (drawing.Drawing, bool) {
	const widest = 3 * pitch
	south, north := max(board.south, cutCornerSize), min(board.north, s.Height-cutCornerSize)
	west := area{max(0, board.west-widest), south, board.west, north}
	east := area{board.east, south, min(s.Width, board.east+widest), north}
	left, leftFits := panel(west, l.writeNumber, l.writeSetUp, writeLights)
	right, rightFits := panel(east, l.writeHeading, l.writeRules)
	if leftFits && rightFits {
		return append(left, right...), true
	}
	return panel(east, l.writeNumber, l.writeHeading, l.writeSetUp, l.writeRules, writeLights)
}

func (l legend) writeNumber(c *column) {
	c.place(numberBadge(l.number).Scaled(2.4*c.size), 4.8*c.size)
	c.skip(0.6)
}

func (l legend) writeHeading(c *column) {
	c.title(l.Title, 1.8)
	c.skip(0.5)
	c.italics(l.Goal)
}

func (l legend) writeSetUp(c *column) {
	c.section("The set-up")
	c.italics(l.setUp)
}

func (l legend) writeRules(c *column) {
	c.section("The rules")
	for _, rule := range l.Rules {
		c.paragraph(0, rule)
	}
}

func writeLights(c *column) {
	c.section("The lights")
	for _, p := range []phrase{mayLand, mayMove, liftThis, placeHere, yourTurn, pressOK, fault} {
		c.entry(p)
	}
}

// edges is the legend without the rules, for the four edges of a mat that has no room for panels.
func (l legend) edges() [4][]phrase {
	return [4][]phrase{
		engine.South: {{lead: "No. " + l.number + " · " + strings.ToUpper(l.Title), text: l.Goal}},
		engine.West:  {mayLand, liftThis, placeHere},
		engine.North: {{lead: "Set-up", text: l.setUp}, yourTurn},
		engine.East:  {mayMove, pressOK, fault},
	}
}

// banner is the title between two flourishes, centred on the origin.
func (l legend) banner(width float64) drawing.Drawing {
	const size, gap = 13.0, 6.0
	title := strings.ToUpper(l.Title)
	half := drawing.Bold.Width(title, size) / 2
	length := width/2 - half - gap
	rule := flourish(length, size/2)
	d := append(rule.Moved(-half-gap-length/2, 0), rule.Moved(half+gap+length/2, 0)...)
	return append(d, label(drawing.Bold, ink, at(0, 0), size, title))
}
