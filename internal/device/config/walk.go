package config

import (
	"fmt"
	"slices"
	"strings"
)

// walk is one pass over the keys, which reads a document or else writes TOML.
type walk struct {
	current string // the section

	doc      *document
	sections []string
	known    map[string][]string // the keys of each section
	err      error               // the first

	text    strings.Builder
	written string // the section of the last heading
}

func reader(d *document) *walk { return &walk{doc: d, known: map[string][]string{}} }

func (w *walk) reading() bool { return w.doc != nil }

// section visits a section's keys. That of a part also has the key "fitted".
func (w *walk) section(name string, fitted *bool, visit func()) {
	outer := w.current
	w.current, w.sections = name, append(w.sections, name)
	if fitted != nil {
		key(w, "fitted", fitted, truth)
	}
	if w.reading() || fitted == nil || *fitted {
		visit()
	}
	w.current = outer
}

// given notes that a key exists, and returns its entry if the document has one.
func (w *walk) given(name string) (entry, bool) {
	w.known[w.current] = append(w.known[w.current], name)
	return w.doc.find(w.current + "." + name)
}

// require refuses a key of the current section unless ok.
func (w *walk) require(ok bool, name, problem string) {
	if path := w.current + "." + name; !ok && w.reading() && w.err == nil {
		w.err = w.doc.refuse(w.doc.lineOf(path), "%s %s", path, problem)
	}
}

func (w *walk) write(name, value, margin string) {
	if w.written != w.current {
		fmt.Fprintf(&w.text, "\n[%s]\n", w.current)
		w.written = w.current
	}
	for line := range strings.Lines(name + " = " + value + "\n") {
		w.text.WriteString(margin + line)
	}
}

// key reads or writes one value. It reports whether it has read one.
func key[T any](w *walk, name string, field *T, f form[T]) bool {
	if !w.reading() {
		w.write(name, f.print(*field), "")
	} else if e, ok := w.given(name); ok {
		value, err := f.read(e)
		if err != nil {
			w.require(false, name, err.Error())
			return false
		}
		*field = value
		return true
	}
	return false
}

// keys reads or writes a list. A lone value is read as a list of one.
func keys[T any](w *walk, name string, field *[]T, f form[T]) {
	if !w.reading() {
		w.write(name, printList(*field, f), "")
	} else if e, ok := w.given(name); ok {
		if e.kind != list {
			e.list = []entry{e}
		}
		*field = nil
		for _, item := range e.list {
			value, err := f.read(item)
			if err != nil {
				w.require(false, name, err.Error())
				return
			}
			*field = append(*field, value)
		}
	}
}

// impliedKey is a key whose default follows from other keys. While it has that
// value it is written as a comment, so that it follows when they are edited.
func impliedKey[T comparable](w *walk, name string, field *T, implied T, f form[T]) {
	if w.reading() {
		*field = implied
	} else if *field == implied {
		w.write(name, f.print(implied), "# ")
		return
	}
	key(w, name, field, f)
}

// impliedKeys is impliedKey for a list.
func impliedKeys[T comparable](w *walk, name string, field *[]T, implied []T, f form[T]) {
	if w.reading() {
		*field = implied
	} else if slices.Equal(*field, implied) {
		w.write(name, printList(implied, f), "# ")
		return
	}
	keys(w, name, field, f)
}

func printList[T any](values []T, f form[T]) string {
	const perLine = 13
	var lines []string
	for chunk := range slices.Chunk(values, perLine) {
		var items []string
		for _, value := range chunk {
			items = append(items, f.print(value))
		}
		lines = append(lines, strings.Join(items, ", "))
	}
	if len(lines) > 1 {
		return "[\n  " + strings.Join(lines, ",\n  ") + ",\n]"
	}
	return "[" + strings.Join(lines, "") + "]"
}

// mapKey reads or writes a value that has no default, and so is kept in a map.
func mapKey[K comparable, T any](w *walk, name string, values *map[K]T, index K, f form[T]) {
	value, present := (*values)[index]
	if (w.reading() || present) && key(w, name, &value, f) {
		if *values == nil {
			*values = map[K]T{}
		}
		(*values)[index] = value
	}
}

// unknown refuses the first entry that no key asked for.
func (w *walk) unknown() error {
	for _, e := range w.doc.entries {
		section, name := split(e.path)
		isSection := slices.Contains(w.sections, e.path) || e.path == "colours"
		switch {
		case isSection && e.kind == heading, slices.Contains(w.known[section], name):
		case isSection:
			return w.doc.refuse(e.line, "%s is a section: write [%[1]s] on a line of its own, and its keys below", e.path)
		case e.kind == heading || section != "" && w.known[section] == nil:
			if e.kind == heading {
				section = e.path
			}
			return w.doc.refuse(e.line, "unknown section %q: write %s", section, oneOf(w.sections))
		default:
			return w.doc.refuse(e.line, "unknown key %q: %s", e.path, w.cure(section, name))
		}
	}
	return nil
}

// cure says what to write in place of an unknown key.
func (w *walk) cure(section, name string) string {
	known := w.known[section]
	switch {
	case strings.HasSuffix(section, ".map"):
		return fmt.Sprintf("write a cell from a1 to %s", known[len(known)-1])
	case section == "reed" && slices.Contains([]string{"spi", "i2c", "rank_address", "file_address", "reset", "clock", "load", "data", "shift", "latch", "active_high", "settling", "rank_pins", "file_pins"}, name):
		return "this driver has no use for it: remove it, or set reed.driver"
	}
	var homes []string
	for _, other := range w.sections {
		if slices.Contains(w.known[other], name) && !strings.HasPrefix(section, "colours.") {
			homes = append(homes, "["+other+"]")
		}
	}
	switch {
	case homes != nil:
		return "put it under " + oneOf(homes)
	case section == "":
		return "put every key under its section: parlour config show prints them all"
	}
	return fmt.Sprintf("in [%s] write %s", section, oneOf(known))
}
