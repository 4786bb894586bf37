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

// form is how one kind of value is written.
type form[T any] struct {
	want  string                 // what to write, for a message
	parse func(string) (T, bool) // is tried on the text as written, and then in lower case
	print func(T) string         // as TOML
}

func (f form[T]) read(e entry) (T, error) {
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

// oneOf lists words as a sentence would.
func oneOf(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

func word(words ...string) form[string] {
	return form[string]{oneOf(words), func(s string) (string, bool) { return s, slices.Contains(words, s) }, strconv.Quote}
}

// gameName also takes a game's title.
var gameName = form[string]{oneOf(gameNames()), func(s string) (string, bool) {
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
var verbatim = form[string]{"text in quotes, on one line", func(s string) (string, bool) {
	return s, len(s) <= 1024 && !strings.ContainsFunc(s, func(r rune) bool { return !strconv.IsPrint(r) })
}, strconv.Quote}

// label is a name that people choose.
var label = form[string]{"at most 60 letters, on one line", func(s string) (string, bool) {
	unprintable := func(r rune) bool { return !houserules.Printable(r) }
	return s, utf8.ValidString(s) && utf8.RuneCountInString(s) <= 60 && !strings.ContainsFunc(s, unprintable)
}, strconv.Quote}

var gameClock = form[houserules.Clock]{houserules.ClockForms, func(s string) (houserules.Clock, bool) {
	c, err := houserules.ParseClock(s)
	return c, err == nil
}, func(c houserules.Clock) string { return strconv.Quote(c.String()) }}

var details = []string{words.Terse: "terse", words.Full: "full"}

var detail = form[words.Detail]{"terse or full", func(s string) (words.Detail, bool) {
	return words.Detail(max(slices.Index(details, s), 0)), slices.Index(details, s) > 0
}, func(d words.Detail) string { return strconv.Quote(details[d]) }}

var truth = form[bool]{"true or false", func(s string) (bool, bool) { return s == "true", s == "true" || s == "false" }, strconv.FormatBool}

func wholeNumber(s string, least, most int) (int, bool) {
	base := 10 // also with a leading zero
	if strings.HasPrefix(s, "0x") || strings.HasPrefix(s, "0b") || strings.HasPrefix(s, "0o") {
		base = 0
	}
	n, err := strconv.ParseInt(strings.ReplaceAll(s, "_", ""), base, 32)
	return int(n), err == nil && least <= int(n) && int(n) <= most
}

// number is a whole number, which may be followed by its unit.
func number(least, most int, unit string) form[int] {
	return form[int]{
		strings.TrimSpace(fmt.Sprintf("a whole number from %d to %d %s", least, most, unit)),
		func(s string) (int, bool) {
			return wholeNumber(strings.TrimSpace(strings.TrimSuffix(s, strings.ToLower(unit))), least, most)
		},
		strconv.Itoa,
	}
}

var turn = form[int]{"0, 90, 180 or 270", func(s string) (int, bool) {
	n, ok := wholeNumber(s, -270, 270)
	return (n + 360) % 360, ok && n%90 == 0
}, strconv.Itoa}

// duration is a time with its unit, or a bare number of seconds.
func duration(least, most time.Duration) form[time.Duration] {
	return form[time.Duration]{
		fmt.Sprintf("a time from %q to %q", least, most),
		func(s string) (time.Duration, bool) {
			d, err := time.ParseDuration(strings.ReplaceAll(s, " ", ""))
			if seconds, notBare := strconv.ParseFloat(s, 64); notBare == nil && math.Abs(seconds) <= most.Seconds() {
				d, err = time.Duration(math.Round(seconds*1e9)), nil
			}
			return d, err == nil && least <= d && d <= most
		},
		func(d time.Duration) string { return strconv.Quote(d.String()) },
	}
}

// frequency is a number of Hz, kHz or MHz.
func frequency(least, most physic.Frequency) form[physic.Frequency] {
	const hz = float64(physic.Hertz)
	number := decimal(float64(least)/hz, float64(most)/hz, "", map[string]float64{"hz": 1, "khz": 1e3, "mhz": 1e6})
	print := func(f physic.Frequency) string { return fmt.Sprintf(`"%gMHz"`, float64(f)/hz/1e6) }
	return form[physic.Frequency]{fmt.Sprintf("a clock from %s to %s", print(least), print(most)), func(s string) (physic.Frequency, bool) {
		n, ok := number.parse(s)
		return physic.Frequency(math.Round(n)) * physic.Hertz, ok
	}, print}
}

// registerPin is an output of a 74HC595, or from Q8 on of a second.
var registerPin = form[int]{`an output from "Q0" to "Q15"`, func(s string) (int, bool) {
	number, named := strings.CutPrefix(s, "q")
	n, ok := wholeNumber(number, 0, 15)
	return n, named && ok
}, func(pin int) string { return fmt.Sprintf(`"Q%d"`, pin) }}

var spiPort = form[string]{`a port such as "SPI0.1"`, func(s string) (string, bool) {
	number := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(s, "/dev/"), "spi"), "dev")
	bus, chip, _ := strings.Cut(number, ".")
	b, busOK := wholeNumber(bus, 0, 6)
	c, chipOK := wholeNumber(chip, 0, 3)
	return fmt.Sprintf("SPI%d.%d", b, c), busOK && chipOK
}, strconv.Quote}

var i2cBus = form[string]{`a bus such as "I2C1"`, func(s string) (string, bool) {
	n, ok := wholeNumber(strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(s, "/dev/"), "i2c"), "-"), 0, 31)
	return fmt.Sprint("I2C", n), ok
}, strconv.Quote}

// address is an expander's address pins. On I²C they are known as 0x20 to 0x27.
var address = form[int]{"0 to 7, or 0x20 to 0x27", func(s string) (int, bool) {
	n, ok := wholeNumber(s, 0, 0x27)
	return n & 7, ok && n&^0x20 < 8
}, strconv.Itoa}

// headerPin wants the name, since a bare number might count the header's pins.
func headerPin[T ~int](optional bool) form[T] {
	want := `a pin from "GPIO0" to "GPIO27"`
	if optional {
		want += `, or "none"`
	}
	return form[T]{want, func(s string) (T, bool) {
		if s == "none" {
			return T(NoPin), optional
		}
		number, named := strings.CutPrefix(s, "gpio")
		n, ok := wholeNumber(strings.TrimSpace(number), 0, 27)
		return T(n), named && ok
	}, func(p T) string { return strconv.Quote(Pin(p).String()) }}
}

func expanderPinName(pin int) string { return fmt.Sprintf("GP%c%d", 'A'+pin/8, pin%8) }

var expanderPin = form[int]{`a pin from "GPA0" to "GPA7" or "GPB0" to "GPB7"`, func(s string) (int, bool) {
	for pin := range 16 {
		if strings.EqualFold(s, expanderPinName(pin)) {
			return pin, true
		}
	}
	return 0, false
}, func(pin int) string { return strconv.Quote(expanderPinName(pin)) }}

// square is a cell's name without its board.
func square(c hw.Cell) string {
	if c == Unused {
		return "-"
	}
	return strings.TrimPrefix(c.String(), c.Board.String()+":")
}

func cell(board hw.Board, size hw.Size, orUnused bool) form[hw.Cell] {
	want := fmt.Sprintf(`a cell from "a1" to %q`, square(hw.Cell{Board: board, File: size.Files - 1, Rank: size.Ranks - 1}))
	if orUnused {
		want += `, or "-" for an LED under none`
	}
	return form[hw.Cell]{want, func(s string) (hw.Cell, bool) {
		if s == "-" {
			return Unused, orUnused
		}
		prefix := board.String() + ":"
		c, err := hw.ParseCell(prefix + strings.TrimPrefix(s, prefix))
		return c, err == nil && c.File < size.Files && c.Rank < size.Ranks
	}, func(c hw.Cell) string { return strconv.Quote(square(c)) }}
}

var colour = form[leds.Colour]{`a colour such as "#ff8000", and not black, which means an empty cell`, func(s string) (leds.Colour, bool) {
	digits := strings.TrimPrefix(s, "#")
	n, err := strconv.ParseUint(digits, 16, 24)
	return leds.Colour{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n)}, err == nil && len(digits) == 6 && n != 0
}, func(c leds.Colour) string { return fmt.Sprintf(`"#%02x%02x%02x"`, c.R, c.G, c.B) }}
