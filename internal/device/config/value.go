package config

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"periph.io/x/conn/v3/physic"

	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/play/houserules"
	"parlour/internal/show/words"
	"parlour/leds"
)

// valueType says how one type of value is read from a file and written to one.
type valueType[T any] struct {
	want  string                 // what a user should write, for error messages
	parse func(string) (T, bool) // is tried on the text as written, and then in lower case
	print func(T) string         // returns a TOML value
}

// read parses an entry that must be one value. Its error is worded to follow the name of the key.
func (f valueType[T]) read(e entry) (T, error) {
	value, ok := f.parse(e.text)
	if !ok {
		value, ok = f.parse(strings.ToLower(e.text))
	}
	switch {
	case e.kind != scalar:
		return value, fmt.Errorf("cannot be a list or a section: write %s", f.want)
	case !ok:
		return value, fmt.Errorf("cannot be %.30q: write %s", e.text, f.want)
	}
	return value, nil
}

// oneOf joins choices as "a, b or c".
func oneOf(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// enum is a value that must be one of some lower-case words.
func enum(words ...string) valueType[string] {
	return valueType[string]{oneOf(words), func(s string) (string, bool) { return s, slices.Contains(words, s) }, strconv.Quote}
}

// gameName is a game's name or its title. It is always read as the name.
var gameName = valueType[string]{oneOf(gameNames()), func(s string) (string, bool) {
	game, err := games.Find(s)
	if err != nil {
		return "", false
	}
	return game.Name, true
}, strconv.Quote}

func gameNames() (names []string) {
	for _, game := range games.All {
		names = append(names, game.Name)
	}
	return names
}

// verbatim is text whose letter case counts.
var verbatim = valueType[string]{"text in quotes, on one line", func(s string) (string, bool) {
	const maxBytes = 1024
	unprintable := func(r rune) bool { return !strconv.IsPrint(r) }
	return s, len(s) <= maxBytes && !strings.ContainsFunc(s, unprintable)
}, strconv.Quote}

// displayName is a name that people choose, such as the table's.
var displayName = valueType[string]{"at most 60 letters, on one line", func(s string) (string, bool) {
	unprintable := func(r rune) bool { return !houserules.Printable(r) }
	return s, utf8.ValidString(s) && utf8.RuneCountInString(s) <= 60 && !strings.ContainsFunc(s, unprintable)
}, strconv.Quote}

var gameClock = valueType[houserules.Clock]{houserules.ClockForms, func(s string) (houserules.Clock, bool) {
	c, err := houserules.ParseClock(s)
	return c, err == nil
}, func(c houserules.Clock) string { return strconv.Quote(c.String()) }}

var details = []string{words.Terse: "terse", words.Full: "full"}

var detail = valueType[words.Detail]{"terse or full", func(s string) (words.Detail, bool) {
	i := slices.Index(details, s)
	if i <= 0 { // the zero Detail has no name
		return 0, false
	}
	return words.Detail(i), true
}, func(d words.Detail) string { return strconv.Quote(details[d]) }}

var boolean = valueType[bool]{"true or false", func(s string) (bool, bool) {
	return s == "true", s == "true" || s == "false"
}, strconv.FormatBool}

// wholeNumber parses an integer as TOML writes it, and reports whether it is in a range.
func wholeNumber(s string, least, most int) (int, bool) {
	base := 10 // so that a leading zero does not mean octal
	if strings.HasPrefix(s, "0x") || strings.HasPrefix(s, "0b") || strings.HasPrefix(s, "0o") {
		base = 0 // ParseInt reads the prefix
	}
	n, err := strconv.ParseInt(strings.ReplaceAll(s, "_", ""), base, 32)
	return int(n), err == nil && least <= int(n) && int(n) <= most
}

// number is a whole number, which may be followed by its unit.
func number(least, most int, unit string) valueType[int] {
	return valueType[int]{
		strings.TrimSpace(fmt.Sprintf("a whole number from %d to %d %s", least, most, unit)),
		func(s string) (int, bool) {
			return wholeNumber(strings.TrimSpace(strings.TrimSuffix(s, strings.ToLower(unit))), least, most)
		},
		strconv.Itoa,
	}
}

// rotation is a multiple of 90 degrees clockwise. -90 is read as 270.
var rotation = valueType[int]{"0, 90, 180 or 270", func(s string) (int, bool) {
	n, ok := wholeNumber(s, -270, 270)
	return (n + 360) % 360, ok && n%90 == 0
}, strconv.Itoa}

// duration is a time with its unit, or a bare number of seconds.
func duration(least, most time.Duration) valueType[time.Duration] {
	return valueType[time.Duration]{
		fmt.Sprintf("a time from %q to %q", least, most),
		func(s string) (time.Duration, bool) {
			d, err := time.ParseDuration(strings.ReplaceAll(s, " ", ""))
			seconds, numberErr := strconv.ParseFloat(s, 64)
			if numberErr == nil && math.Abs(seconds) <= most.Seconds() { // the limit keeps out NaN and overflow
				d, err = time.Duration(math.Round(seconds*1e9)), nil
			}
			return d, err == nil && least <= d && d <= most
		},
		func(d time.Duration) string { return strconv.Quote(d.String()) },
	}
}

// frequency is a number of Hz, kHz or MHz.
func frequency(least, most physic.Frequency) valueType[physic.Frequency] {
	const hz = float64(physic.Hertz)
	number := decimal(float64(least)/hz, float64(most)/hz, "", map[string]float64{"hz": 1, "khz": 1e3, "mhz": 1e6})
	print := func(f physic.Frequency) string { return fmt.Sprintf(`"%gMHz"`, float64(f)/hz/1e6) }
	want := fmt.Sprintf("a clock from %s to %s", print(least), print(most))
	return valueType[physic.Frequency]{want, func(s string) (physic.Frequency, bool) {
		n, ok := number.parse(s)
		return physic.Frequency(math.Round(n)) * physic.Hertz, ok
	}, print}
}

// registerPin is an output of a 74HC595. Q8 to Q15 are those of a second chip.
var registerPin = valueType[int]{`an output from "Q0" to "Q15"`, func(s string) (int, bool) {
	number, named := strings.CutPrefix(s, "q")
	n, ok := wholeNumber(number, 0, 15)
	return n, named && ok
}, func(pin int) string { return fmt.Sprintf(`"Q%d"`, pin) }}

// spiPort is a name such as "SPI0.1". Linux's name for it, "/dev/spidev0.1", is also read.
var spiPort = valueType[string]{`a port such as "SPI0.1"`, func(s string) (string, bool) {
	number := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(s, "/dev/"), "spi"), "dev")
	bus, chip, _ := strings.Cut(number, ".")
	b, busOK := wholeNumber(bus, 0, 6)
	c, chipOK := wholeNumber(chip, 0, 3)
	return fmt.Sprintf("SPI%d.%d", b, c), busOK && chipOK
}, strconv.Quote}

// i2cBus is a name such as "I2C1". Linux's name for it, "/dev/i2c-1", is also read.
var i2cBus = valueType[string]{`a bus such as "I2C1"`, func(s string) (string, bool) {
	n, ok := wholeNumber(strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(s, "/dev/"), "i2c"), "-"), 0, 31)
	return fmt.Sprint("I2C", n), ok
}, strconv.Quote}

// expanderAddress is the number on an expander's three address pins. I²C tools show it as 0x20 to 0x27.
var expanderAddress = valueType[int]{"0 to 7, or 0x20 to 0x27", func(s string) (int, bool) {
	n, ok := wholeNumber(s, 0, 0x27)
	pins := n &^ 0x20
	return pins, ok && pins < 8
}, strconv.Itoa}

// requiredPin is a pin of the Pi's header. It must have its GPIO prefix, because a bare number might be meant as a
// position on the header.
func requiredPin[T ~int]() valueType[T] {
	return valueType[T]{`a pin from "GPIO0" to "GPIO27"`, func(s string) (T, bool) {
		number, named := strings.CutPrefix(s, "gpio")
		n, ok := wholeNumber(strings.TrimSpace(number), 0, 27)
		return T(n), named && ok
	}, func(p T) string { return strconv.Quote(Pin(p).String()) }}
}

// optionalPin is a pin of the Pi's header, or "none" for a wire that is left out.
func optionalPin() valueType[Pin] {
	pin := requiredPin[Pin]()
	return valueType[Pin]{pin.want + `, or "none"`, func(s string) (Pin, bool) {
		if s == "none" {
			return NoPin, true
		}
		return pin.parse(s)
	}, pin.print}
}

func expanderPinName(pin int) string { return fmt.Sprintf("GP%c%d", 'A'+pin/8, pin%8) }

var expanderPin = valueType[int]{`a pin from "GPA0" to "GPA7" or "GPB0" to "GPB7"`, func(s string) (int, bool) {
	for pin := range 16 {
		if strings.EqualFold(s, expanderPinName(pin)) {
			return pin, true
		}
	}
	return 0, false
}, func(pin int) string { return strconv.Quote(expanderPinName(pin)) }}

// cellName is a cell's name without its board.
func cellName(c hw.Cell) string {
	if c == Unused {
		return "-"
	}
	return strings.TrimPrefix(c.String(), c.Board.String()+":")
}

// cell is a cell of a board, such as "c4" or "reed:c4".
func cell(board hw.Board, size hw.Size) valueType[hw.Cell] {
	last := hw.Cell{Board: board, File: size.Files - 1, Rank: size.Ranks - 1}
	return valueType[hw.Cell]{fmt.Sprintf(`a cell from "a1" to %q`, cellName(last)), func(s string) (hw.Cell, bool) {
		prefix := board.String() + ":"
		c, err := hw.ParseCell(prefix + strings.TrimPrefix(s, prefix))
		return c, err == nil && c.File < size.Files && c.Rank < size.Ranks
	}, func(c hw.Cell) string { return strconv.Quote(cellName(c)) }}
}

// ledCell is the cell over an LED, or "-" for a spare LED.
func ledCell(board hw.Board, size hw.Size) valueType[hw.Cell] {
	onBoard := cell(board, size)
	return valueType[hw.Cell]{onBoard.want + `, or "-" for an LED under none`, func(s string) (hw.Cell, bool) {
		if s == "-" {
			return Unused, true
		}
		return onBoard.parse(s)
	}, onBoard.print}
}

var colour = valueType[leds.Colour]{`a colour such as "#ff8000", and not black, which means an empty cell`, func(s string) (leds.Colour, bool) {
	digits := strings.TrimPrefix(s, "#")
	n, err := strconv.ParseUint(digits, 16, 24)
	isHex, isBlack := err == nil && len(digits) == 6, n == 0
	return leds.Colour{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n)}, isHex && !isBlack
}, func(c leds.Colour) string { return fmt.Sprintf(`"#%02x%02x%02x"`, c.R, c.G, c.B) }}
