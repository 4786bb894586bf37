package settings

import (
	"bytes"
	"fmt"
	"os"

	"parlour/internal/sys/atomicfile"
)

// copyVersion is the format of the last good copies that are written: a heading line, and then the file as it was.
const copyVersion = 2

// guarded is a file that people may edit, with a copy of the last good one.
type guarded[T any] struct {
	name, copy string
	read       func() ([]byte, error)
	parse      func([]byte) (T, error)

	good  bool // there is a value
	value T
	text  []byte // of the value
	err   error  // why the file is not in force
}

// heading begins the copy. It names the file, so that another table's is never used.
func (g *guarded[T]) heading(version int) []byte {
	return fmt.Appendf(nil, "# parlour last-good %d of %q\n", version, g.name)
}

// load takes the file if it is good, else keeps the value, else takes the copy.
func (g *guarded[T]) load() {
	text, err := g.read()
	if err == nil {
		err = g.take(text)
	}
	if g.err = err; !g.good {
		g.recall()
	}
}

func (g *guarded[T]) take(text []byte) error {
	value, err := g.parse(text)
	if err == nil {
		g.good, g.value, g.text = true, value, text
	}
	return err
}

// recall takes the copy, and reports whether that changed anything.
func (g *guarded[T]) recall() bool {
	text, found := g.readCopy()
	alreadyInForce := g.good && bytes.Equal(text, g.text)
	if !found || alreadyInForce {
		return false
	}
	return g.take(text) == nil
}

// readCopy returns the text of the last good copy, if there is one of this file.
func (g *guarded[T]) readCopy() (text []byte, found bool) {
	stored, _ := os.ReadFile(g.copy) // a copy that cannot be read has no heading
	if text, found := bytes.CutPrefix(stored, g.heading(1)); found {
		return upgradeVersion1(text), true
	}
	return bytes.CutPrefix(stored, g.heading(copyVersion))
}

// remember writes the copy, unless it is up to date.
func (g *guarded[T]) remember() error {
	text := append(g.heading(copyVersion), g.text...)
	if kept, _ := os.ReadFile(g.copy); !g.good || bytes.Equal(kept, text) {
		return nil
	}
	return atomicfile.Write(g.copy, text, 0o600)
}
