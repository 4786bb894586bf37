package touche

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"parlour/engine"
)

// usualStrips has a bit for each magnet of each strip, with file a as the highest of five.
var usualStrips = [size]uint8{0b00001, 0b00010, 0b00011, 0b00101, 0b01001}

// Strips is the five strips of magnets from which a field is laid. The zero value is the usual five.
type Strips struct {
	changes [size]uint8 // the magnets that differ from usualStrips
}

// ParseStrips reads five patterns such as "00101". With none, it gives the usual strips.
func ParseStrips(patterns []string) (Strips, error) {
	var s Strips
	if len(patterns) != 0 && len(patterns) != size {
		example := `["` + strings.Join(s.Patterns(), `", "`) + `"]`
		return s, fmt.Errorf("a set has five strips, not %d: list a pattern for each, as in %s", len(patterns), example)
	}
	for i, pattern := range patterns {
		magnets, err := strconv.ParseUint(pattern, 2, size)
		if err != nil || len(pattern) != size {
			return Strips{}, fmt.Errorf(`strip %d is %.20q: write a 0 or a 1 for each of its five magnets, as in "00101"`, i+1, pattern)
		}
		s.changes[i] = uint8(magnets) ^ usualStrips[i]
	}
	return s, nil
}

// Patterns lists the five strips as ParseStrips reads them.
func (s Strips) Patterns() []string {
	var patterns []string
	for _, strip := range s.magnets() {
		patterns = append(patterns, fmt.Sprintf("%05b", strip))
	}
	return patterns
}

// Shuffle lays the strips afresh under a position's pawns. A position of another
// game is returned as it is.
func (s Strips) Shuffle(from engine.Position, r *rand.Rand) engine.Position {
	p, ok := from.(position)
	if !ok {
		return from
	}
	p.field = s.arrangement(r.IntN(arrangements))
	p.public = false
	return p
}

func (s Strips) magnets() []uint8 {
	strips := usualStrips
	for i := range strips {
		strips[i] ^= s.changes[i]
	}
	return strips[:]
}
