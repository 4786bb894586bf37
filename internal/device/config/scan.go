package config

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"parlour/internal/sys/textfile"
)

// keySpelling lets a key be written with hyphens, or with the American "color".
var keySpelling = strings.NewReplacer("-", "_", "color", "colour")

// scan reads a file's entries. It uses the TOML library's parser, and not its decoder, which gives neither a key's line
// nor a value as it was written. Every error message needs those. The decoder also refuses a section that is opened
// twice.
func scan(name string, text []byte) (*document, error) {
	if len(text) > maxSize {
		return nil, fmt.Errorf("%s is larger than %d KiB, the limit for a configuration: check that it is the right file", name, maxSize>>10)
	}
	s := scanner{document: &document{name: name}, keyLines: map[string]int{}}
	text = textfile.Decode(text)
	lowerBooleans(text)
	s.parser.Reset(text)
	section := ""
	for s.parser.NextExpression() {
		node := s.parser.Expression()
		if node.Kind == unstable.KeyValue {
			if err := s.addKeyValue(section, node); err != nil {
				return nil, err
			}
			continue
		}
		e := s.key("", node)
		if node.Kind == unstable.ArrayTable {
			return nil, s.errorAt(e.line, "there is only one of each section: write it with single brackets")
		}
		e.kind = heading
		section = e.path
		s.entries = append(s.entries, e)
	}
	if err := s.parser.Error(); err != nil {
		offset := errorOffset(text, err)
		return nil, s.errorAt(s.lineAt(min(offset, len(text)-1)), "%s", explainSyntaxError(text, offset, err))
	}
	return s.document, nil
}

type scanner struct {
	*document
	parser   unstable.Parser
	keyLines map[string]int // the line of each key so far
}

func (s *scanner) lineAt(offset int) int {
	text := s.parser.Data()
	return 1 + bytes.Count(text[:min(max(offset, 0), len(text))], []byte("\n"))
}

// key returns an entry with the path and the line of a node's dotted key.
func (s *scanner) key(section string, node *unstable.Node) entry {
	parts := []string{section}
	offset := 0
	for it := node.Key(); it.Next(); {
		parts = append(parts, string(it.Node().Data))
		offset = int(it.Node().Raw.Offset)
	}
	path := strings.TrimPrefix(strings.Join(parts, "."), ".")
	const longest = 80 // no real path is near this, and messages quote it
	return entry{path: keySpelling.Replace(strings.ToLower(path[:min(len(path), longest)])), line: s.lineAt(offset)}
}

// addKeyValue adds the entry of a key. An inline table becomes a heading, followed by its keys.
func (s *scanner) addKeyValue(section string, node *unstable.Node) error {
	e, value := s.key(section, node), node.Value()
	if earlier := s.keyLines[e.path]; earlier != 0 {
		return s.errorAt(e.line, "%q is already set on line %d: keep one of the two", e.path, earlier)
	}
	s.keyLines[e.path] = e.line
	if value.Kind != unstable.InlineTable {
		s.entries = append(s.entries, withValue(e, value))
		return nil
	}
	e.kind = heading
	s.entries = append(s.entries, e)
	for it := value.Children(); it.Next(); {
		if err := s.addKeyValue(e.path, it.Node()); err != nil {
			return err
		}
	}
	return nil
}

// withValue returns an entry with the scalar or the list of a node as its value.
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
