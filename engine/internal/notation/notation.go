// Package notation reads and writes what the games' notations have in common:
// positions made of key=value fields, lists of pieces, and routes.
package notation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"parlour/engine"
	"parlour/engine/internal/grid"
)

// Trim strips the space and byte order mark round a position, and makes a web page's no-break spaces plain. It refuses
// text of more than limit bytes.
func Trim(text string, limit int) (string, error) {
	if len(text) > limit {
		return "", fmt.Errorf("the position has %d bytes: the limit is %d", len(text), limit)
	}
	return strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\u00a0", " ")), nil
}

// Fields holds a position's values by key, all in lower case.
type Fields map[string]string

var keyPattern = regexp.MustCompile(`([a-z]+)\s*=`)

// Split reads key=value fields in any order, case and spacing. A key that ends
// in "?" may be left out.
func Split(text string, keys ...string) (Fields, error) {
	text, err := Trim(text, engine.MaxPosition)
	if err != nil {
		return nil, err
	}
	text = strings.ToLower(text)
	form := strings.ReplaceAll(strings.Join(keys, "=… "), "?", "") + "=…"
	values := keyPattern.Split(text, -1) // the first is whatever comes before the first key
	if text == "" || values[0] != "" {
		return nil, fmt.Errorf("%.20q is not a position of this game: write %s", text, form)
	}
	fields := Fields{}
	for i, match := range keyPattern.FindAllStringSubmatch(text, -1) {
		key := match[1]
		if !slices.Contains(keys, key) && !slices.Contains(keys, key+"?") {
			return nil, fmt.Errorf("this game has no %.20s=: write %s", key, form)
		}
		if fields.Has(key) {
			return nil, fmt.Errorf("%s= is given twice: keep one", key)
		}
		fields[key] = strings.TrimSpace(values[i+1])
	}
	for _, key := range keys {
		if !strings.HasSuffix(key, "?") && !fields.Has(key) {
			return nil, fmt.Errorf("%s= is missing: write %s", key, form)
		}
	}
	return fields, nil
}

// Has reports whether a key was given.
func (f Fields) Has(key string) bool {
	_, ok := f[key]
	return ok
}

// Side reads the field "turn".
func (f Fields) Side(sides []engine.Player) (engine.Side, error) { return Side(f["turn"], sides) }

// Side finds a side by its name.
func Side(name string, sides []engine.Player) (engine.Side, error) {
	var names []string
	for i, side := range sides {
		if strings.EqualFold(name, side.Name) {
			return engine.Side(i), nil
		}
		names = append(names, side.Name)
	}
	return 0, fmt.Errorf("%.20q is not a side: the turn is %s", name, strings.Join(names, " or "))
}

// Items splits a list at commas and spaces.
func Items(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// Pieces reads a list of cells, each of which may begin with one of the capital
// letters in marks. Only Spot and Mark are filled in.
func (f Fields) Pieces(key string, g grid.Grid, marks string) ([]engine.Piece, error) {
	var pieces []engine.Piece
	for _, item := range Items(f[key]) {
		var piece engine.Piece
		// A mark is followed by a file's letter. So "cd5" is a Captain on d5, but "c5" is only a cell.
		mark := strings.IndexByte(strings.ToLower(marks), item[0])
		letterFollows := len(item) > 1 && item[1] >= 'a'
		if mark >= 0 && letterFollows {
			piece.Mark = marks[mark]
			item = item[1:]
		}
		var err error
		if piece.Spot, err = g.Find(item); err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		pieces = append(pieces, piece)
	}
	return pieces, nil
}

// Set reads a list of at most limit cells, none of them twice or already taken.
func (f Fields) Set(key string, g grid.Grid, limit int, taken grid.Set) (grid.Set, error) {
	pieces, err := f.Pieces(key, g, "")
	if err != nil {
		return 0, err
	}
	if len(pieces) > limit {
		return 0, fmt.Errorf("%s= lists %d cells: list at most %d", key, len(pieces), limit)
	}
	var set grid.Set
	for _, piece := range pieces {
		if (set | taken).Has(piece.Spot) {
			return 0, Crowded(g[piece.Spot].String())
		}
		set |= grid.Only(piece.Spot)
	}
	return set, nil
}

// Crowded is the error for a cell that is listed twice.
func Crowded(cell string) error { return fmt.Errorf("two pieces stand on %s: list it once", cell) }

// Mark is a piece's prefix in a list.
func Mark(mark byte) string {
	if mark == 0 {
		return ""
	}
	return string(rune(mark))
}

// List writes a set of cells.
func List(g grid.Grid, set grid.Set) string {
	var names []string
	for s := range set.All() {
		names = append(names, g[s].String())
	}
	return strings.Join(names, ",")
}

// Route writes one piece's steps, such as "d3-e4", or "e4xg6xe8" if it captures.
func Route(m engine.Move, name func(engine.Spot) string) string {
	if len(m.Steps) == 0 {
		return "pass"
	}
	stops := []string{name(m.Steps[0].From)}
	separator := "-"
	for _, step := range m.Steps {
		switch {
		case step.Kind == engine.Play:
			stops = append(stops, name(step.To))
		case step.Kind == engine.Chore && step.To == engine.Off:
			separator = "x"
		}
	}
	return strings.Join(stops, separator)
}
