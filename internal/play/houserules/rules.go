// Package houserules is the rules that players may add to a game's own. The zero Rules is
// the game as its printed sheet has it.
package houserules

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"parlour/engine"
	"parlour/engine/touche"
)

// The limits.
const (
	MaxMatch = 25
	MaxName  = 40
)

// Rules are the house rules of a table, or of one game.
type Rules struct {
	Clock  Clock
	Strict bool          // no hints and no take-backs
	Match  int           // the points that win a match, or 0 for a single game
	Strips touche.Strips // the magnetic strips of a Touché set that has its own
}

// For drops the rules that do not apply to a game from this position.
func (r Rules) For(g *engine.Game, start engine.Position) Rules {
	if len(Seated(g, start)) != 2 {
		r.Clock = Clock{}
	}
	if _, staked := start.(engine.Staked); !staked {
		r.Match = 0
	}
	if g != touche.Game {
		r.Strips = touche.Strips{}
	}
	return r
}

// Seated lists the sides that take part.
func Seated(g *engine.Game, start engine.Position) (sides []engine.Side) {
	if spinner, ok := start.(engine.Spinner); ok {
		return spinner.Seated()
	}
	for s := range engine.Side(len(g.Sides)) {
		sides = append(sides, s)
	}
	return sides
}

// Shuffle gives a start what its game hides from the players, such as Touché's field.
func (r Rules) Shuffle(g *engine.Game, start engine.Position, luck *rand.Rand) engine.Position {
	if g == touche.Game {
		return r.Strips.Hide(start, luck)
	} else if secret, ok := start.(engine.Secret); ok {
		return secret.Shuffle(luck)
	}
	return start
}

// NeedsSecret reports whether a start has yet to be shuffled: it is a usual one, or was
// given without its secret.
func NeedsSecret(g *engine.Game, start engine.Position) bool {
	_, secret := start.(engine.Secret)
	return secret && (start == engine.Public(start) || slices.Contains(g.Starts, start))
}

// Patterns lists the strips, unless they are the usual ones.
func (r Rules) Patterns() []string {
	if r.Strips == (touche.Strips{}) {
		return nil
	}
	return r.Strips.Patterns()
}

// Fields writes each rule that is set as a word, such as clock=10m.
func (r Rules) Fields() (fields []string) {
	if r.Clock.Time > 0 {
		fields = append(fields, "clock="+r.Clock.String())
	}
	if r.Strict {
		fields = append(fields, "strict")
	}
	if r.Match > 0 {
		fields = append(fields, "match="+strconv.Itoa(r.Match))
	}
	if patterns := r.Patterns(); patterns != nil {
		fields = append(fields, "strips="+strings.Join(patterns, "/"))
	}
	return fields
}

// Parse reads what Fields wrote, and passes over the rules of a later release.
func Parse(fields []string) (r Rules, err error) {
	for _, field := range fields {
		switch name, value, _ := strings.Cut(field, "="); name {
		case "clock":
			r.Clock, err = ParseClock(value)
		case "strict":
			r.Strict = true
		case "match":
			r.Match, err = ParseMatch(value)
		case "strips":
			r.Strips, err = touche.ParseStrips(strings.Split(value, "/"))
		}
		if err != nil {
			return Rules{}, err
		}
	}
	return r, nil
}

// ParseMatch reads a match's length. An empty text is 0, a single game.
func ParseMatch(text string) (int, error) {
	// The leading zero makes an empty text valid, and one with a sign invalid.
	n, err := strconv.Atoi("0" + strings.TrimSpace(text))
	if err != nil || n > MaxMatch {
		return 0, fmt.Errorf("%.20q is not a match: write the points that win it, from 1 to %d, or 0 for a single game", text, MaxMatch)
	}
	return n, nil
}

// Printable reports whether a character can neither command a terminal nor reorder a line.
// Persian names and emoji need the two joiners.
func Printable(r rune) bool { return strconv.IsGraphic(r) || r == '\u200c' || r == '\u200d' }

// ParseName tidies a player's name.
func ParseName(text string) (string, error) {
	name := strings.Join(strings.Fields(text), " ")
	hasControls := strings.ContainsFunc(name, func(r rune) bool { return !Printable(r) })
	if !utf8.ValidString(name) || utf8.RuneCountInString(name) > MaxName || hasControls {
		return "", fmt.Errorf("%.20q cannot be a name: write at most %d letters, with no control characters", text, MaxName)
	}
	return name, nil
}
