package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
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
		c.Hall.Fitted, c.Reed.Fitted = hall, reed
	}
	if p := c.check(); p != nil {
		return Config{}, doc.refuse(doc.lineOf(p.keys...), "%s", p.message)
	}
	return c, nil
}

// TOML writes the configuration out in full. Parse reads it as the same table.
func (c Config) TOML() string {
	var w walk
	c.describe(&w)
	return strings.TrimPrefix(w.text.String(), "\n")
}
