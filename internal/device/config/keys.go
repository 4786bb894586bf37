package config

import (
	"slices"
	"strings"
	"time"

	"periph.io/x/conn/v3/physic"

	"parlour/engine/games"
	"parlour/engine/touche"
	"parlour/hw"
	"parlour/hw/hc165"
	"parlour/internal/play/houserules"
	"parlour/internal/show/words"
)

// describe visits every key in order. Reading and writing both follow it, so they cannot disagree, and what a key
// accepts may depend on the keys before it.
func (c *Config) describe(v *visitor) {
	c.describePlay(v)
	v.section("rules.touche", nil, func() {
		patterns := c.Rules.Strips.Patterns()
		impliedListKey(v, "strips", &patterns, touche.Strips{}.Patterns(), verbatim)
		strips, err := touche.ParseStrips(patterns)
		c.Rules.Strips = strips
		if err != nil {
			v.fail("strips", "cannot be used: "+err.Error())
		}
	})
	v.section("hall", &c.Hall.Fitted, func() { c.Hall.describe(v) })
	v.section("reed", &c.Reed.Fitted, func() { c.Reed.describe(v) })
	v.section("ring", &c.Ring.Fitted, func() {
		c.Ring.Strip.describe(v)
		key(v, "count", &c.Ring.Count, number(12, 120, ""))
		key(v, "first", &c.Ring.First, number(0, c.Ring.Count-1, ""))
		key(v, "clockwise", &c.Ring.Clockwise, boolean)
	})
	v.section("buttons", &c.Buttons.Fitted, func() {
		for b := range c.Buttons.Pins {
			key(v, hw.Button(b).String(), &c.Buttons.Pins[b], optionalPin())
		}
	})
	v.section("buzzer", &c.Buzzer.Fitted, func() { key(v, "pin", &c.Buzzer.Pin, requiredPin[Pin]()) })
	c.describeVoice(v)
	c.describeFar(v)
	c.describeWeb(v)
	for _, game := range games.All {
		v.section("colours."+game.Name, nil, func() {
			for _, side := range game.Sides {
				mapKey(v, side.Name, &c.Colours, game.Name+"."+side.Name, colour)
			}
		})
	}
}

// describeSettings visits the sections that the owner's page can change. No default in them depends on another key, so
// reading them changes only what a document sets.
func (c *Config) describeSettings(v *visitor) {
	c.describePlay(v)
	c.describeVoice(v)
	c.describeFar(v)
}

// describePlay visits [table] and the house rules that can be changed while the table runs.
func (c *Config) describePlay(v *visitor) {
	v.section("table", nil, func() {
		t := &c.Table
		key(v, "name", &t.Name, displayName)
		key(v, "settle", &t.Settle, duration(50*time.Millisecond, 5*time.Second))
		key(v, "sound", &t.Sound, boolean)
		key(v, "invite", &t.Invite, boolean)
		key(v, "players_page", &t.PlayersPage, boolean)
		key(v, "language", &t.Language, enum(words.Codes()...))
		listKey(v, "games", &t.Games, gameName)
		key(v, "brightness", &t.Brightness, number(1, 100, "%"))
		key(v, "quiet", &t.Quiet, hours)
		key(v, "current_limit", &t.CurrentLimit, number(20, 30000, "mA"))
		key(v, "scan_period", &t.ScanPeriod, duration(time.Millisecond, 20*time.Millisecond))
	})
	v.section("rules", nil, func() {
		key(v, "clock", &c.Rules.Clock, gameClock)
		key(v, "strict", &c.Rules.Strict, boolean)
	})
	v.section("rules.backgammon", nil, func() { key(v, "match", &c.Rules.Match, number(0, houserules.MaxMatch, "")) })
}

func (c *Config) describeVoice(v *visitor) {
	v.section("voice", nil, func() {
		key(v, "program", &c.Voice.Program, verbatim)
		listKey(v, "arguments", &c.Voice.Arguments, verbatim)
		key(v, "detail", &c.Voice.Detail, detail)
		key(v, "mute", &c.Voice.Mute, boolean)
		v.require(!hasArguments(c.Voice.Program), "program",
			`must be the program alone, as no shell reads it: put the rest in a list, as in arguments = ["-v", "en-gb"]`)
	})
}

// hasArguments reports whether a program's name looks like a command line. A full path may have spaces of its own,
// as "/opt/my voice/say" has, so there only an option counts.
func hasArguments(program string) bool {
	if strings.HasPrefix(program, "/") {
		return strings.Contains(program, " -")
	}
	return strings.Contains(program, " ")
}

func (h *Hall) describe(v *visitor) {
	h.describeShape(v)
	key(v, "spi", &h.SPI, spiPort)
	key(v, "clock", &h.Clock, frequency(100*physic.KiloHertz, 2*physic.MegaHertz))
	pins := h.Select[:]
	listKey(v, "select", &pins, requiredPin[Pin]())
	v.require(len(pins) == len(h.Select), "select", "needs four pins: list S0, S1, S2 and S3")
	copy(h.Select[:], pins)
	listKey(v, "reversed", &h.Reversed, cell(hw.Hall, h.size()))
	h.describeCells(v, hw.Hall, false)
}

func (r *Reed) describe(v *visitor) {
	r.describeShape(v)
	key(v, "driver", &r.Driver, enum(MCP23S17, MCP23017, GPIO, HC165, HC595, Tiles))
	switch r.Driver {
	case MCP23S17, HC165:
		key(v, "spi", &r.SPI, spiPort)
		key(v, "clock", &r.Clock, frequency(100*physic.KiloHertz, 10*physic.MegaHertz))
	case Tiles:
		key(v, "spi", &r.SPI, spiPort)
		impliedKey(v, "clock", &r.Clock, fastestTileClock, frequency(100*physic.KiloHertz, fastestTileClock))
		r.requireWholeTiles(v)
	case MCP23017:
		key(v, "i2c", &r.I2C, i2cBus)
	}
	r.describePins(v)
	r.describeCells(v, hw.Reed, r.Driver == Tiles)
}

// The limits of the printed tiles, which docs/boards.md works out.
const (
	fastestTileClock = 2 * physic.MegaHertz
	mostTiles        = 5
)

func (r *Reed) requireWholeTiles(v *visitor) {
	v.require(r.Files == hc165.TileFiles, "files", "is not a tile's: write 13, or leave it out")
	wholeTiles := r.Ranks%hc165.TileRanks == 0 && r.Ranks <= mostTiles*hc165.TileRanks
	v.require(wholeTiles, "ranks", "must be two for each tile: write 2, 4, 6, 8 or 10")
}

// describePins visits the keys for the pins that the chosen driver needs.
func (r *Reed) describePins(v *visitor) {
	rankPins, filePins := firstPins(r.Ranks), firstPins(r.Files)
	if r.Driver == MCP23017 {
		filePins = firstInputsOfMCP23017(r.Files)
	}
	switch r.Driver {
	case GPIO:
		impliedListKey(v, "rank_pins", &r.RankPins, nil, requiredPin[int]())
		impliedListKey(v, "file_pins", &r.FilePins, nil, requiredPin[int]())
	case HC165, Tiles: // it has no rank or file pins, but other code counts its inputs as a matrix
		key(v, "load", &r.Load, requiredPin[Pin]())
		if v.reading() {
			r.RankPins, r.FilePins = rankPins, filePins
		}
	case HC595:
		key(v, "data", &r.Data, requiredPin[Pin]())
		key(v, "shift", &r.Shift, requiredPin[Pin]())
		key(v, "latch", &r.Latch, requiredPin[Pin]())
		key(v, "active_high", &r.ActiveHigh, boolean)
		key(v, "settling", &r.Settling, duration(time.Microsecond, time.Millisecond))
		impliedListKey(v, "rank_pins", &r.RankPins, rankPins, registerPin)
		impliedListKey(v, "file_pins", &r.FilePins, nil, requiredPin[int]())
	default:
		key(v, "rank_address", &r.RankAddress, expanderAddress)
		key(v, "file_address", &r.FileAddress, expanderAddress)
		key(v, "reset", &r.Reset, optionalPin())
		impliedListKey(v, "rank_pins", &r.RankPins, rankPins, expanderPin)
		impliedListKey(v, "file_pins", &r.FilePins, filePins, expanderPin)
	}
}

func (b *Board) describeShape(v *visitor) {
	key(v, "files", &b.Files, number(1, hw.MaxSide, ""))
	key(v, "ranks", &b.Ranks, number(1, hw.MaxSide, ""))
	key(v, "mirror", &b.Mirror, boolean)
	key(v, "rotate", &b.Rotate, rotation)
}

// describeCells visits the subsections that both boards have: cell, map and leds. The LEDs of printed tiles begin in the
// east.
func (b *Board) describeCells(v *visitor, board hw.Board, ledsBeginInEast bool) {
	size := b.size()
	v.section(board.String()+".cell", nil, func() { b.Build.describe(v, board) })
	v.section(board.String()+".map", nil, func() {
		onBoard := cell(board, size)
		for n := range size.Files * size.Ranks {
			from := hw.Cell{Board: board, File: n % size.Files, Rank: n / size.Files}
			mapKey(v, cellName(from), &b.Map, from, onBoard)
		}
	})
	v.section(board.String()+".leds", &b.LEDs.Fitted, func() {
		g := &b.LEDs
		g.Strip.describe(v)
		corner, along := b.defaultLEDLayout(ledsBeginInEast)
		impliedKey(v, "corner", &g.Corner, corner, enum(corners...))
		impliedKey(v, "along", &g.Along, along, enum("ranks", "files"))
		key(v, "serpentine", &g.Serpentine, boolean)
		listKey(v, "order", &g.Order, ledCell(board, size))
	})
}

// defaultLEDLayout says where a board's LEDs begin and which way they run, once the board has been mirrored
// and rotated.
func (b *Board) defaultLEDLayout(beginInEast bool) (corner, along string) {
	corner, along = "south-west", "ranks"
	if b.Mirror != beginInEast {
		corner = "south-east"
	}
	if b.Rotate%180 != 0 {
		along = "files"
	}
	return corners[(slices.Index(corners, corner)+b.Rotate/90)%len(corners)], along
}

func (s *Strip) describe(v *visitor) {
	key(v, "chip", &s.Chip, enum(SK9822, APA102, WS2812B, SK6812))
	if v.reading() && OneWire(s.Chip) {
		s.SPI = oneWirePort
	}
	key(v, "spi", &s.SPI, spiPort)
	if v.reading() || !OneWire(s.Chip) { // a one-wire chip ignores the key, so it is not written
		key(v, "clock", &s.Clock, frequency(500*physic.KiloHertz, 8*physic.MegaHertz))
	}
	key(v, "position", &s.Position, number(1, 3, ""))
	impliedKey(v, "colour_order", &s.ColourOrder, UsualOrder(s.Chip), enum("rgb", "rbg", "grb", "gbr", "brg", "bgr"))
}
