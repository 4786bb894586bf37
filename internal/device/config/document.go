package config

import (
	"fmt"
	"slices"
	"strings"
)

// entry is a section's heading, a key with its value, or an item of a list.
type entry struct {
	path string // the section and the key, such as "reed.leds.chip"
	line int
	kind entryKind
	text string  // of a scalar, without its quotes
	list []entry // of a list
}

type entryKind uint8

const (
	scalar entryKind = iota
	list
	heading
)

// document is a file's entries, in order.
type document struct {
	name    string
	entries []entry
}

// errorAt returns an error that begins with the file's name and a line. A document that came from the owner's page has
// neither.
func (d *document) errorAt(line int, format string, args ...any) error {
	if d.name == "" {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s: line %d: %s", d.name, line, fmt.Sprintf(format, args...))
}

// find returns the entry of a key or a heading.
func (d *document) find(path string) (entry, bool) {
	if i := slices.IndexFunc(d.entries, func(e entry) bool { return e.path == path }); i >= 0 {
		return d.entries[i], true
	}
	return entry{}, false
}

// under returns the entries in a section and its subsections, and their headings.
func (d *document) under(section string) (entries []entry) {
	for _, e := range d.entries {
		if e.path == section || strings.HasPrefix(e.path, section+".") {
			entries = append(entries, e)
		}
	}
	return entries
}

// lineOf returns the line to blame for a problem with some keys: the last line that sets one of them. If the file sets
// none, it is the first line of the nearest section around them.
func (d *document) lineOf(paths ...string) (line int) {
	for _, path := range paths {
		e, _ := d.find(path)
		line = max(line, e.line)
	}
	for _, path := range paths {
		for line == 0 && path != "" {
			path, _ = splitPath(path)
			if entries := d.under(path); len(entries) > 0 {
				line = entries[0].line
			}
		}
	}
	return max(line, 1)
}

// splitPath divides a path such as "reed.leds.chip" into its section and its key.
func splitPath(path string) (section, key string) {
	dot := strings.LastIndexByte(path, '.')
	return path[:max(dot, 0)], path[dot+1:]
}
