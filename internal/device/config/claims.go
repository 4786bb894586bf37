package config

import (
	"slices"
	"strings"

	"parlour/hw"
)

// busPins gives the pins of the buses that are the same on every Pi: those that
// all of an SPI bus's ports share, and each port's select.
var busPins = map[string][]Pin{
	"SPI0": {9, 10, 11}, "SPI0.0": {8}, "SPI0.1": {7},
	"SPI1": {19, 20, 21}, "SPI1.0": {18}, "SPI1.1": {17}, "SPI1.2": {16},
	"I2C0": {0, 1}, "I2C1": {2, 3},
}

// claim is a key's need of a pin or a port.
type claim struct {
	what string // such as "GPIO5" or "SPI0.1"
	key  string
	user string // claims with one user may share; also for a message
}

func (c Config) claims() (claims []claim) {
	pin := func(key string, p Pin) {
		if p != NoPin {
			claims = append(claims, claim{what: p.String(), key: key})
		}
	}
	bus := func(key, name, user string) {
		claims = append(claims, claim{name, key, user})
		shared, chip, _ := strings.Cut(name, ".")
		owners := []string{shared}
		for n := '0'; chip != "" && n <= rune(chip[0]); n++ { // an overlay takes every select up to this one
			owners = append(owners, shared+"."+string(n))
		}
		for _, owner := range owners {
			for _, p := range busPins[owner] {
				claims = append(claims, claim{p.String(), key, owner})
			}
		}
	}
	if c.Hall.Fitted {
		bus("hall.spi", c.Hall.SPI, "")
		for _, p := range c.Hall.Select {
			pin("hall.select", p)
		}
	}
	switch r := c.Reed; {
	case !r.Fitted:
	case r.Driver == GPIO:
		for _, p := range r.RankPins {
			pin("reed.rank_pins", Pin(p))
		}
		for _, p := range r.FilePins {
			pin("reed.file_pins", Pin(p))
		}
	case r.Driver == HC165:
		bus("reed.spi", r.SPI, "")
		pin("reed.load", r.Load)
	case r.Driver == HC595:
		pin("reed.data", r.Data)
		pin("reed.shift", r.Shift)
		pin("reed.latch", r.Latch)
		for _, p := range r.FilePins {
			pin("reed.file_pins", Pin(p))
		}
	default:
		bus(map[string]string{MCP23S17: "reed.spi", MCP23017: "reed.i2c"}[r.Driver], r.Bus(), "")
		pin("reed.reset", r.Reset)
	}
	for _, r := range c.runs() {
		bus(r.section+".spi", r.SPI, "LEDs")
	}
	for b, p := range c.Buttons.Pins {
		if c.Buttons.Fitted {
			pin("buttons."+hw.Button(b).String(), p)
		}
	}
	if c.Buzzer.Fitted {
		pin("buzzer.pin", c.Buzzer.Pin)
	}
	return claims
}

func (c claim) String() string {
	if c.user == "" {
		return c.key
	}
	return c.user + " (" + c.key + ")"
}

func (c Config) checkClaims() *problem {
	claims := c.claims()
	for i, second := range claims {
		clashes := func(first claim) bool {
			return first.what == second.what && (first.user == "" || first.user != second.user)
		}
		if j := slices.IndexFunc(claims[:i], clashes); j >= 0 {
			return blame(claims[j].key, second.key).say("%s is used twice, by %s and by %s: move one of them, or set fitted = false for a part that the table lacks",
				second.what, claims[j], second)
		}
	}
	return nil
}
