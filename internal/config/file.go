package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
)

const (
	// DefaultPath is read when no file is named.
	DefaultPath = "/etc/parlour/parlour.toml"

	maxSize = 64 << 10
)

// Load reads a file. An empty path means DefaultPath if that exists, else the
// reference table.
func Load(path string) (Config, error) {
	file, err := os.Open(cmp.Or(path, DefaultPath))
	if path == "" && errors.Is(err, fs.ErrNotExist) {
		return Reference(), nil
	}
	var text []byte
	if err == nil {
		defer file.Close()
		text, err = io.ReadAll(io.LimitReader(file, maxSize+1))
	}
	if err != nil {
		return Config{}, fmt.Errorf("cannot read the configuration: %w: give --config a TOML file that this user may read", err)
	}
	return Parse(file.Name(), text)
}

// Parse reads a file's text. Its errors give the name, the line and the cure.
func Parse(name string, text []byte) (Config, error) {
	if len(text) > maxSize {
		return Config{}, fmt.Errorf("%s is larger than %d KiB, the limit for a configuration: check that it is the right file", name, maxSize>>10)
	}
	doc, err := scan(name, text)
	if err != nil {
		return Config{}, err
	}
	c, w := Reference(), walk{doc: doc, known: map[string][]string{}}
	c.describe(&w)
	if err := cmp.Or(w.err, w.unknown()); err != nil {
		return Config{}, err
	}
	// A file that describes one board has left the other out. One that describes
	// neither holds only settings, and is not meant to leave a table of nothing.
	hall, reed := c.Hall.Fitted && doc.under("hall") != nil, c.Reed.Fitted && doc.under("reed") != nil
	if hall || reed {
		c.Warnings = doc.unmeant(hall, reed)
		c.Hall.Fitted, c.Reed.Fitted = hall, reed
	}
	if p := c.check(); p != nil {
		return Config{}, doc.refuse(doc.lineOf(p.keys...), "%s", p.message)
	}
	return c, nil
}

// unmeant warns if a board is left out by a file that names only a part of the other.
func (d *document) unmeant(hall, reed bool) []string {
	named, other := "hall", "reed"
	if reed {
		named, other = other, named
	}
	whole := func(e entry) bool {
		section, _ := split(e.path)
		return e.path == named || section == named && e.kind != heading
	}
	if hall && reed || d.under(other) != nil || slices.ContainsFunc(d.under(named), whole) {
		return nil
	}
	first := d.under(named)[0]
	return []string{d.refuse(first.line, "%s names the %s board alone, so the %s board is left out: add a line [%[3]s] to keep it, or a line [%[2]s] if that is meant",
		first.path, named, other).Error()}
}

// TOML writes the configuration out in full. Parse reads it as the same table.
func (c Config) TOML() string {
	var w walk
	c.describe(&w)
	return strings.TrimPrefix(w.text.String(), "\n")
}
