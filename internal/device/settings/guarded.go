package settings

import (
	"bytes"
	"fmt"
	"os"

	"parlour/internal/sys/atomicfile"
)

// copyVersion is the format of the last good copies that are written: a heading line, and then the file as it was.
const copyVersion = 2

// guardedFile is a file that people may edit, with a copy of the last version that worked.
type guardedFile[T any] struct {
	name     string // as the copy's heading gives it
	copyPath string // the path of the last good copy
	read     func() ([]byte, error)
	parse    func([]byte) (T, error)

	loaded bool   // the file or its copy has been parsed
	value  T      // what is in force
	text   []byte // that the value was parsed from
	err    error  // why the file itself is not in force
}

// heading is the copy's first line. It names the file, so that the copy of another table's is never used.
func (g *guardedFile[T]) heading(version int) []byte {
	return fmt.Appendf(nil, "# parlour last-good %d of %q\n", version, g.name)
}

// load puts the file in force. If it is bad, the value stays as it is, or comes from the copy if there is none yet.
func (g *guardedFile[T]) load() {
	text, err := g.read()
	if err == nil {
		err = g.use(text)
	}
	g.err = err
	if !g.loaded {
		g.useCopy()
	}
}

// use puts text in force, if it parses.
func (g *guardedFile[T]) use(text []byte) error {
	value, err := g.parse(text)
	if err == nil {
		g.value, g.text = value, text
		g.loaded = true
	}
	return err
}

// useCopy puts the last good copy in force, and reports whether that changed anything.
func (g *guardedFile[T]) useCopy() bool {
	text, found := g.readCopy()
	alreadyInForce := g.loaded && bytes.Equal(text, g.text)
	if !found || alreadyInForce {
		return false
	}
	return g.use(text) == nil
}

// readCopy returns the text of the last good copy, if there is one of this file.
func (g *guardedFile[T]) readCopy() (text []byte, found bool) {
	stored, _ := os.ReadFile(g.copyPath) // a copy that cannot be read has no heading
	if text, found := bytes.CutPrefix(stored, g.heading(1)); found {
		return upgradeVersion1(text), true
	}
	return bytes.CutPrefix(stored, g.heading(copyVersion))
}

// saveCopy writes the text in force as the last good copy, unless that is up to date.
func (g *guardedFile[T]) saveCopy() error {
	text := append(g.heading(copyVersion), g.text...)
	if kept, _ := os.ReadFile(g.copyPath); !g.loaded || bytes.Equal(kept, text) {
		return nil
	}
	return atomicfile.Write(g.copyPath, text, 0o600)
}
