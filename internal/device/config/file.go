package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"parlour/internal/sys/textfile"
)

const (
	// DefaultPath is read when no file is named.
	DefaultPath = "/etc/parlour/parlour.toml"

	maxSize = 64 << 10
)

// Load reads a file. An empty path means DefaultPath if that exists, else the
// reference table.
func Load(path string) (Config, error) {
	text, err := Read(path)
	if err != nil {
		return Config{}, err
	}
	return Parse(cmp.Or(path, DefaultPath), text)
}

// Read returns the text that Load would parse.
func Read(path string) ([]byte, error) {
	text, err := textfile.ReadUpTo(cmp.Or(path, DefaultPath), maxSize)
	if path == "" && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the configuration: %w: give --config a TOML file that this user may read", err)
	}
	return text, nil
}

// Parse reads a file's text. Its errors give the name, the line and the cure.
func Parse(name string, text []byte) (Config, error) {
	doc, err := scan(name, text)
	if err != nil {
		return Config{}, err
	}
	return doc.config()
}

func (d *document) config() (Config, error) {
	c, w := Reference(), reader(d)
	c.describe(w)
	if err := cmp.Or(w.err, w.unknown()); err != nil {
		return Config{}, err
	}
	// A file that describes one board has left the other out. One that describes
	// neither holds only settings, and is not meant to leave a table of nothing.
	hall, reed := c.Hall.Fitted && d.under("hall") != nil, c.Reed.Fitted && d.under("reed") != nil
	if hall || reed {
		c.Warnings = d.unmeant(hall, reed)
		c.Hall.Fitted, c.Reed.Fitted = hall, reed
	}
	if p := c.check(); p != nil {
		return Config{}, d.refuse(d.lineOf(p.keys...), "%s", p.message)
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
