// Package config describes a table: what is wired to where, and its settings.
//
// A file says only how a table differs from the reference. Cells and corners
// are always named as the players see them; only a board's files and ranks are
// counted as they are wired.
package config

import (
	"fmt"
	"slices"
	"time"

	"periph.io/x/conn/v3/physic"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/hw"
	"parlour/hw/hc165"
	"parlour/internal/play/houserules"
	"parlour/internal/play/placement"
	"parlour/internal/show/words"
	"parlour/internal/workshop/magnet"
	"parlour/leds"
)

// Config is a whole table.
type Config struct {
	Table   Table
	Rules   houserules.Rules
	Hall    Hall
	Reed    Reed
	Ring    Ring
	Buttons Buttons
	Buzzer  Buzzer
	Voice   Voice
	Far     Far
	Web     Web
	Colours map[string]leds.Colour // by game and side, such as "checkers.black"

	Warnings []string // about what the file says but may not mean
}

// Table is the settings that concern no wire.
type Table struct {
	Name         string        // the table's name on its web pages
	Settle       time.Duration // how long a board must be still before a move is taken
	Sound        bool
	Invite       bool // an idle table plays a game in lights
	PlayersPage  bool // phones may propose a game
	Language     string
	Games        []string      // those offered; empty means all
	Brightness   int           // per cent
	Quiet        Hours         // when an idle table is dark and silent
	CurrentLimit int           // milliamps, for all LEDs together
	ScanPeriod   time.Duration // the shortest time between two scans of a board
}

// Board is what the two sensor boards have in common.
type Board struct {
	Fitted       bool
	Files, Ranks int  // as wired
	Mirror       bool // the files run from east to west, before any rotation
	Rotate       int  // degrees clockwise

	// Map moves single sensors, after Mirror and Rotate, from the cell where
	// they should lie to the one where they do.
	Map map[hw.Cell]hw.Cell

	Build Build
	LEDs  Grid
}

// Hall is the board of Hall sensors.
type Hall struct {
	Board
	SPI      string
	Clock    physic.Frequency
	Select   [4]Pin
	Reversed []hw.Cell
}

// The ways to wire a reed matrix.
const (
	MCP23S17 = "mcp23s17"
	MCP23017 = "mcp23017"
	GPIO     = "gpio"
	HC165    = "74hc165" // an input for each cell, and no matrix
	HC595    = "74hc595" // drives the ranks; the files are on the header
	Tiles    = "tiles"   // the printed tiles, which have 74HC165s in an order of their own
)

// Reed is the board of reed switches.
type Reed struct {
	Board
	Driver                   string
	SPI, I2C                 string // whichever the driver uses
	RankAddress, FileAddress int
	Reset                    Pin
	RankPins, FilePins       []int            // a chip's pins, 0 to 15, or GPIO numbers
	Clock                    physic.Frequency // of SPI

	Load               Pin // of the 74HC165s
	Data, Shift, Latch Pin // of the 74HC595s
	ActiveHigh         bool
	Settling           time.Duration // after a rank is driven
}

// Bus is the bus that the board's chips are on, or empty if there is none.
func (r Reed) Bus() string {
	return map[string]string{MCP23S17: r.SPI, HC165: r.SPI, Tiles: r.SPI, MCP23017: r.I2C}[r.Driver]
}

// Expanders reports whether the board is read through two MCP23S17 or MCP23017.
func (r Reed) Expanders() bool { return r.Driver == MCP23S17 || r.Driver == MCP23017 }

// IsMatrix reports whether the reeds share a wire for each rank and file. Otherwise each has an input of its own.
func (r Reed) IsMatrix() bool { return r.Driver != HC165 && r.Driver != Tiles }

// TileNames names the printed tiles as parts, from the one nearest the Pi. Other boards have none.
func (r Reed) TileNames() (names []string) {
	if r.Driver != Tiles {
		return nil
	}
	for n := range r.Ranks / hc165.TileRanks {
		names = append(names, TileName(n+1))
	}
	return names
}

// TileName names a tile by its place in the chain, counted from 1.
func TileName(number int) string { return fmt.Sprint("tile", number) }

// Outputs counts the outputs of the 74HC595 chain: eight for each chip that the rank pins need.
func (r Reed) Outputs() int { return (slices.Max(r.RankPins)/8 + 1) * 8 }

// The kinds of LED.
const (
	SK9822  = "sk9822"
	APA102  = "apa102"
	WS2812B = "ws2812b"
	SK6812  = "sk6812rgbw"
)

// Strip is a run of LEDs. Those on one port make a chain.
type Strip struct {
	Fitted      bool
	Chip        string
	SPI         string
	Position    int              // in the chain: the lowest is nearest the Pi
	ColourOrder string           // on the wire, such as "bgr"
	Clock       physic.Frequency // of a chain that has a clock wire
}

// OneWire reports whether a kind of LED has no clock wire.
func OneWire(chip string) bool { return chip == WS2812B || chip == SK6812 }

// Grid is the LEDs under a board.
type Grid struct {
	Strip
	Corner     string // of the first LED, such as "south-west"
	Along      string // "ranks" or "files"
	Serpentine bool
	Order      []hw.Cell // if not empty, it replaces the three fields above; it may hold Unused
}

// Unused stands in Grid.Order for an LED that is under no cell.
var Unused = hw.Cell{File: -1}

// Ring is the ring of LEDs.
type Ring struct {
	Strip
	Count     int
	First     int // where the first LED is, in steps clockwise from north
	Clockwise bool
}

// Buttons is the three buttons.
type Buttons struct {
	Fitted bool
	Pins   [3]Pin // by hw.Button
}

// Buzzer is the buzzer.
type Buzzer struct {
	Fitted bool
	Pin    Pin
}

// Voice is the program that speaks, if any.
type Voice struct {
	Program   string
	Arguments []string
	Detail    words.Detail
	Mute      bool
}

// Words is the catalogue of the table's language.
func (c Config) Words() *words.Language { return words.Open(c.Table.Language) }

// Pin is a GPIO number.
type Pin int

// NoPin is a wire that is left out.
const NoPin Pin = -1

func (p Pin) String() string {
	if p == NoPin {
		return "none"
	}
	return fmt.Sprint("GPIO", int(p))
}

// Reference is the table that is expected when there is no file.
func Reference() Config {
	strip := func(spi string, position int) Strip {
		return Strip{Fitted: true, Chip: SK9822, SPI: spi, Position: position, ColourOrder: "bgr", Clock: 4 * physic.MegaHertz}
	}
	disc := magnet.Disc{Diameter: 10, Height: 3}
	hall := Build{Sensor: "drv5055a3", Pitch: 40, Magnet: disc, Gap: 7, Play: 3, Threshold: 80}
	reed := Build{
		Sensor: string(magnet.Flat), Pitch: 40, Magnet: disc, Gap: 5.5, Offset: 10, Angle: 45,
		AmpereTurns: [2]float64{10, 15}, Length: flatReedLength,
	}
	board := func(files, ranks int, b Build, s Strip) Board {
		grid := Grid{Strip: s, Corner: "south-west", Along: "ranks", Serpentine: true}
		return Board{Fitted: true, Files: files, Ranks: ranks, Build: b, LEDs: grid}
	}
	return Config{
		Table: Table{
			Settle: 400 * time.Millisecond, Sound: true, Invite: true, Language: words.Default,
			Brightness: 50, CurrentLimit: 1500, ScanPeriod: 2 * time.Millisecond,
		},
		Hall: Hall{
			Board: board(5, 5, hall, strip("SPI1.0", 2)),
			SPI:   "SPI0.0", Clock: 1350 * physic.KiloHertz, Select: [4]Pin{22, 23, 24, 25},
		},
		Reed: Reed{
			Board: board(13, 10, reed, strip("SPI1.1", 3)), Driver: MCP23S17, SPI: "SPI0.1", I2C: "I2C1", FileAddress: 1, Reset: 27,
			RankPins: firstPins(10), FilePins: firstPins(13), Clock: 4 * physic.MegaHertz,
			Load: 27, Data: 22, Shift: 23, Latch: 24, ActiveHigh: true, Settling: 100 * time.Microsecond,
		},
		Ring:    Ring{Strip: strip("SPI1.0", 1), Count: leds.RingSize, Clockwise: true},
		Buttons: Buttons{Fitted: true, Pins: [3]Pin{5, 6, 16}},
		Buzzer:  Buzzer{Fitted: true, Pin: 12},
		Voice:   Voice{Detail: words.Full},
		Far:     Far{Listen: ":8156"},
	}
}

// firstPins returns an expander's first n pins, from GPA0.
func firstPins(n int) (pins []int) {
	for pin := range n {
		pins = append(pins, pin)
	}
	return pins
}

// firstInputsOfMCP23017 returns up to n of the pins that an MCP23017 can read.
func firstInputsOfMCP23017(n int) []int {
	inputs := slices.DeleteFunc(firstPins(16), outputOnly)
	return inputs[:min(n, len(inputs))]
}

// outputOnly reports whether a pin is GPA7 or GPB7, which an MCP23017 cannot read.
func outputOnly(pin int) bool { return pin%8 == 7 }

// Board returns one of the two boards.
func (c *Config) Board(b hw.Board) *Board {
	if b == hw.Hall {
		return &c.Hall.Board
	}
	return &c.Reed.Board
}

// Sizes returns the boards' sizes as the players see them, by hw.Board.
func (c Config) Sizes() (sizes [2]hw.Size) {
	for b := range sizes {
		if board := c.Board(hw.Board(b)); board.Fitted {
			sizes[b] = board.size()
		}
	}
	return sizes
}

// Glow is the colour under a side's pieces.
func (c Config) Glow(g *engine.Game, s engine.Side) leds.Colour {
	side := g.Sides[s]
	if colour, ok := c.Colours[g.Name+"."+side.Name]; ok {
		return colour
	}
	return leds.Colour{R: side.Glow.R, G: side.Glow.G, B: side.Glow.B}
}

// Enables reports whether the settings let a game be offered. It must also fit the boards.
func (c Config) Enables(g *engine.Game) bool {
	return len(c.Table.Games) == 0 || slices.Contains(c.Table.Games, g.Name)
}

// Fitting lists the games that fit the boards, whether or not they are offered.
func (c Config) Fitting() []*engine.Game {
	return slices.DeleteFunc(slices.Clone(games.All), func(g *engine.Game) bool {
		_, err := placement.Fit(g, c.Sizes())
		return err != nil
	})
}
