package config

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/pelletier/go-toml/v2/unstable"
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

// refuse returns an error that begins with the file and the line, if there is a file.
func (d *document) refuse(line int, format string, args ...any) error {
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

// lineOf returns the line to blame for some keys: the last that sets one, else
// the first of the nearest section that the file names.
func (d *document) lineOf(paths ...string) (line int) {
	for _, path := range paths {
		e, _ := d.find(path)
		line = max(line, e.line)
	}
	for _, path := range paths {
		for line == 0 && path != "" {
			path, _ = split(path)
			if entries := d.under(path); len(entries) > 0 {
				line = entries[0].line
			}
		}
	}
	return max(line, 1)
}

// split parts a path into its section and its key.
func split(path string) (section, key string) {
	dot := strings.LastIndexByte(path, '.')
	return path[:max(dot, 0)], path[dot+1:]
}

// typography undoes what word processors and web pages do to plain text.
var typography = strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n", "\u00a0", " ", "\u200b", "", "\x1a", "",
	"“", `"`, "”", `"`, "‘", "'", "’", "'")

// plain returns text as UTF-8 with Unix line ends, however it was saved.
func plain(text []byte) []byte {
	for mark, order := range map[string]binary.ByteOrder{"\xff\xfe": binary.LittleEndian, "\xfe\xff": binary.BigEndian} {
		if bytes.HasPrefix(text, []byte(mark)) {
			units := make([]uint16, len(text)/2)
			for i := range units {
				units[i] = order.Uint16(text[2*i:])
			}
			text = []byte(string(utf16.Decode(units)))
		}
	}
	// Only a comment has a use for other bytes, as when it is in Latin-1.
	text = []byte(typography.Replace(strings.ToValidUTF8(string(text), "?")))
	return truthValue.ReplaceAllFunc(bareLength.ReplaceAll(text, []byte(`$1"$2"`)), bytes.ToLower)
}

// bareLength finds a length such as 5,5 or 5 mm, which TOML would want in quotes.
var bareLength = regexp.MustCompile(`(?im)^([ \t]*(?:pitch|magnet|gap|play|offset|angle|closes[_-]at)[ \t]*=[ \t]*)([-+.\d][^"\\#\n]*)`)

// truthValue finds the only words whose letter case the parser heeds.
var truthValue = regexp.MustCompile(`(?i)=[ \t]*(true|false)`)

// spelling makes one key of all its spellings.
var spelling = strings.NewReplacer("-", "_", "color", "colour")

// scan reads TOML with the library's parser and not its decoder, which keeps no
// lines and heeds letter case.
func scan(name string, text []byte) (*document, error) {
	if len(text) > maxSize {
		return nil, fmt.Errorf("%s is larger than %d KiB, the limit for a configuration: check that it is the right file", name, maxSize>>10)
	}
	s := scanner{document: &document{name: name}, set: map[string]int{}}
	s.parser.Reset(plain(text))
	section := ""
	for s.parser.NextExpression() {
		node := s.parser.Expression()
		if node.Kind == unstable.KeyValue {
			if err := s.keyValue(section, node); err != nil {
				return nil, err
			}
			continue
		}
		e := s.key("", node)
		if node.Kind == unstable.ArrayTable {
			return nil, s.refuse(e.line, "there is only one of each section: write it with single brackets")
		}
		e.kind, section = heading, e.path
		s.entries = append(s.entries, e)
	}
	if err := s.parser.Error(); err != nil {
		return nil, s.refuse(s.errorLine(err), `%v: write [section] or key = value, with text in quotes, as in spi = "SPI0.0"`, err)
	}
	return s.document, nil
}

type scanner struct {
	*document
	parser unstable.Parser
	set    map[string]int // the line of each key so far
}

func (s *scanner) lineAt(offset int) int {
	text := s.parser.Data()
	return 1 + bytes.Count(text[:min(max(offset, 0), len(text))], []byte("\n"))
}

func (s *scanner) errorLine(err error) int {
	text := s.parser.Data()
	if at, ok := errors.AsType[*unstable.ParserError](err); ok && len(at.Highlight) > 0 {
		return s.lineAt(cap(text) - cap(at.Highlight))
	}
	return s.lineAt(len(text) - 1)
}

// key returns an entry with the path and the line of a node's dotted key.
func (s *scanner) key(section string, node *unstable.Node) entry {
	parts, offset := []string{section}, 0
	for it := node.Key(); it.Next(); {
		parts, offset = append(parts, string(it.Node().Data)), int(it.Node().Raw.Offset)
	}
	path := strings.TrimPrefix(strings.Join(parts, "."), ".")
	const longest = 80 // no real path is near this, and messages quote it
	return entry{path: spelling.Replace(strings.ToLower(path[:min(len(path), longest)])), line: s.lineAt(offset)}
}

func (s *scanner) keyValue(section string, node *unstable.Node) error {
	e, value := s.key(section, node), node.Value()
	if earlier := s.set[e.path]; earlier != 0 {
		return s.refuse(e.line, "%q is already set on line %d: keep one of the two", e.path, earlier)
	}
	s.set[e.path] = e.line
	if value.Kind != unstable.InlineTable {
		s.entries = append(s.entries, withValue(e, value))
		return nil
	}
	e.kind = heading
	s.entries = append(s.entries, e)
	for it := value.Children(); it.Next(); {
		if err := s.keyValue(e.path, it.Node()); err != nil {
			return err
		}
	}
	return nil
}

func withValue(e entry, node *unstable.Node) entry {
	if node.Kind != unstable.Array {
		e.text = strings.TrimSpace(string(node.Data))
		return e
	}
	e.kind = list
	for it := node.Children(); it.Next(); {
		e.list = append(e.list, withValue(entry{}, it.Node()))
	}
	return e
}
