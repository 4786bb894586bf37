package config

import (
	"slices"
	"strings"
	"time"

	"periph.io/x/conn/v3/physic"

	"parlour/engine/games"
	"parlour/engine/touche"
	"parlour/hw"
	"parlour/internal/play/houserules"
	"parlour/internal/show/words"
)

// describe goes through every key in turn. Reading and writing both follow it,
// so they cannot disagree, and a key's form may depend on the keys before it.
func (c *Config) describe(w *walk) {
	c.describePlay(w)
	w.section("rules.touche", nil, func() {
		patterns := c.Rules.Strips.Patterns()
		impliedKeys(w, "strips", &patterns, touche.Strips{}.Patterns(), verbatim)
		strips, err := touche.ParseStrips(patterns)
		if c.Rules.Strips = strips; err != nil {
			w.require(false, "strips", "cannot be used: "+err.Error())
		}
	})
	w.section("hall", &c.Hall.Fitted, func() { c.Hall.describe(w) })
	w.section("reed", &c.Reed.Fitted, func() { c.Reed.describe(w) })
	w.section("ring", &c.Ring.Fitted, func() {
		c.Ring.Strip.describe(w)
		key(w, "count", &c.Ring.Count, number(12, 120, ""))
		key(w, "first", &c.Ring.First, number(0, c.Ring.Count-1, ""))
		key(w, "clockwise", &c.Ring.Clockwise, truth)
	})
	w.section("buttons", &c.Buttons.Fitted, func() {
		for b := range c.Buttons.Pins {
			key(w, hw.Button(b).String(), &c.Buttons.Pins[b], headerPin[Pin](true))
		}
	})
	w.section("buzzer", &c.Buzzer.Fitted, func() { key(w, "pin", &c.Buzzer.Pin, headerPin[Pin](false)) })
	c.describeVoice(w)
	for _, game := range games.All {
		w.section("colours."+game.Name, nil, func() {
			for _, side := range game.Sides {
				mapKey(w, side.Name, &c.Colours, game.Name+"."+side.Name, colour)
			}
		})
	}
}

// describeSettings goes through the sections that have settable keys. None of their
// keys is implied by another, so reading them changes only what a document sets.
func (c *Config) describeSettings(w *walk) {
	c.describePlay(w)
	c.describeVoice(w)
}

func (c *Config) describePlay(w *walk) {
	w.section("table", nil, func() {
		t := &c.Table
		key(w, "name", &t.Name, label)
		key(w, "settle", &t.Settle, duration(50*time.Millisecond, 5*time.Second))
		key(w, "sound", &t.Sound, truth)
		key(w, "invite", &t.Invite, truth)
		key(w, "players_page", &t.PlayersPage, truth)
		key(w, "language", &t.Language, word(words.Codes()...))
		keys(w, "games", &t.Games, gameName)
		key(w, "brightness", &t.Brightness, number(1, 100, "%"))
		key(w, "quiet", &t.Quiet, hours)
		key(w, "current_limit", &t.CurrentLimit, number(20, 30000, "mA"))
		key(w, "scan_period", &t.ScanPeriod, duration(time.Millisecond, 20*time.Millisecond))
	})
	w.section("rules", nil, func() {
		key(w, "clock", &c.Rules.Clock, gameClock)
		key(w, "strict", &c.Rules.Strict, truth)
	})
	w.section("rules.backgammon", nil, func() { key(w, "match", &c.Rules.Match, number(0, houserules.MaxMatch, "")) })
}

func (c *Config) describeVoice(w *walk) {
	w.section("voice", nil, func() {
		key(w, "program", &c.Voice.Program, verbatim)
		keys(w, "arguments", &c.Voice.Arguments, verbatim)
		key(w, "detail", &c.Voice.Detail, detail)
		key(w, "mute", &c.Voice.Mute, truth)
		name := c.Voice.Program
		w.require(!strings.Contains(name, " ") || strings.HasPrefix(name, "/") && !strings.Contains(name, " -"), "program",
			`must be the program alone, as no shell reads it: put the rest in a list, as in arguments = ["-v", "en-gb"]`)
	})
}

func (h *Hall) describe(w *walk) {
	h.describeShape(w)
	key(w, "spi", &h.SPI, spiPort)
	key(w, "clock", &h.Clock, frequency(100*physic.KiloHertz, 2*physic.MegaHertz))
	pins := h.Select[:]
	keys(w, "select", &pins, headerPin[Pin](false))
	w.require(len(pins) == len(h.Select), "select", "needs four pins: list S0, S1, S2 and S3")
	copy(h.Select[:], pins)
	keys(w, "reversed", &h.Reversed, cell(hw.Hall, h.size(), false))
	h.describeCells(w, hw.Hall)
}

func (r *Reed) describe(w *walk) {
	r.describeShape(w)
	key(w, "driver", &r.Driver, word(MCP23S17, MCP23017, GPIO, HC165, HC595))
	switch r.Driver {
	case MCP23S17, HC165:
		key(w, "spi", &r.SPI, spiPort)
		key(w, "clock", &r.Clock, frequency(100*physic.KiloHertz, 10*physic.MegaHertz))
	case MCP23017:
		key(w, "i2c", &r.I2C, i2cBus)
	}
	rankPins, filePins := firstPins(r.Ranks, false), firstPins(r.Files, r.Driver == MCP23017)
	switch r.Driver {
	case GPIO:
		impliedKeys(w, "rank_pins", &r.RankPins, nil, headerPin[int](false))
		impliedKeys(w, "file_pins", &r.FilePins, nil, headerPin[int](false))
	case HC165: // its inputs are counted as if they were a matrix
		key(w, "load", &r.Load, headerPin[Pin](false))
		if w.reading() {
			r.RankPins, r.FilePins = rankPins, filePins
		}
	case HC595:
		key(w, "data", &r.Data, headerPin[Pin](false))
		key(w, "shift", &r.Shift, headerPin[Pin](false))
		key(w, "latch", &r.Latch, headerPin[Pin](false))
		key(w, "active_high", &r.ActiveHigh, truth)
		key(w, "settling", &r.Settling, duration(time.Microsecond, time.Millisecond))
		impliedKeys(w, "rank_pins", &r.RankPins, rankPins, registerPin)
		impliedKeys(w, "file_pins", &r.FilePins, nil, headerPin[int](false))
	default:
		key(w, "rank_address", &r.RankAddress, address)
		key(w, "file_address", &r.FileAddress, address)
		key(w, "reset", &r.Reset, headerPin[Pin](true))
		impliedKeys(w, "rank_pins", &r.RankPins, rankPins, expanderPin)
		impliedKeys(w, "file_pins", &r.FilePins, filePins, expanderPin)
	}
	r.describeCells(w, hw.Reed)
}

func (b *Board) describeShape(w *walk) {
	key(w, "files", &b.Files, number(1, hw.MaxSide, ""))
	key(w, "ranks", &b.Ranks, number(1, hw.MaxSide, ""))
	key(w, "mirror", &b.Mirror, truth)
	key(w, "rotate", &b.Rotate, turn)
}

func (b *Board) describeCells(w *walk, board hw.Board) {
	size := b.size()
	w.section(board.String()+".cell", nil, func() { b.Build.describe(w, board) })
	w.section(board.String()+".map", nil, func() {
		onBoard := cell(board, size, false)
		for n := range size.Files * size.Ranks {
			from := hw.Cell{Board: board, File: n % size.Files, Rank: n / size.Files}
			mapKey(w, square(from), &b.Map, from, onBoard)
		}
	})
	w.section(board.String()+".leds", &b.LEDs.Fitted, func() {
		g := &b.LEDs
		g.Strip.describe(w)
		corner, along := b.turnedLEDs()
		impliedKey(w, "corner", &g.Corner, corner, word(corners...))
		impliedKey(w, "along", &g.Along, along, word("ranks", "files"))
		key(w, "serpentine", &g.Serpentine, truth)
		keys(w, "order", &g.Order, cell(board, size, true))
	})
}

// turnedLEDs says how the reference board's LEDs lie, once mirrored and turned
// with the sensors.
func (b *Board) turnedLEDs() (corner, along string) {
	corner, along = "south-west", "ranks"
	if b.Mirror {
		corner = "south-east"
	}
	if b.Rotate%180 != 0 {
		along = "files"
	}
	return corners[(slices.Index(corners, corner)+b.Rotate/90)%len(corners)], along
}

func (s *Strip) describe(w *walk) {
	key(w, "chip", &s.Chip, word(SK9822, APA102, WS2812B, SK6812))
	key(w, "spi", &s.SPI, spiPort)
	if w.reading() || !OneWire(s.Chip) {
		key(w, "clock", &s.Clock, frequency(500*physic.KiloHertz, 8*physic.MegaHertz))
	}
	key(w, "position", &s.Position, number(1, 3, ""))
	impliedKey(w, "colour_order", &s.ColourOrder, UsualOrder(s.Chip), word("rgb", "rbg", "grb", "gbr", "brg", "bgr"))
}
