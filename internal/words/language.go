// Package words says what a situation asks for. Its sentences are all in one file for
// each language, under languages, by code.
package words

import (
	"embed"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"parlour/engine"
	"parlour/internal/command"
)

//go:embed languages
var files embed.FS

// Default is the language that stands in for whatever another lacks.
const Default = "en"

// Language is a catalogue of sentences. Nil is the default.
type Language struct {
	Code     string
	sections map[string]map[string]string // by game, or "table"
}

// languages holds a loader for each code, which reads its file once.
var languages = map[string]func() *Language{}

func init() {
	for _, code := range Codes() {
		languages[code] = sync.OnceValue(func() *Language { return load(code) })
	}
}

// Codes lists the languages.
func Codes() (codes []string) {
	entries, _ := files.ReadDir("languages")
	for _, e := range entries {
		codes = append(codes, strings.TrimSuffix(e.Name(), ".toml"))
	}
	return codes
}

// Open returns one of Codes.
func Open(code string) *Language { return languages[code]() }

func load(code string) *Language {
	l := &Language{Code: code}
	text, err := files.ReadFile("languages/" + code + ".toml")
	if err == nil {
		err = toml.Unmarshal(text, &l.sections)
	}
	if err != nil {
		panic(err) // the files are part of the program, and its tests read them all
	}
	return l
}

// find returns the text of the first of some codes that has one.
func (l *Language) find(g *engine.Game, codes ...string) string {
	for _, language := range []*Language{l, Open(Default)} {
		for _, code := range codes {
			if language == nil {
				break
			}
			if g != nil && language.sections[g.Name][code] != "" {
				return language.sections[g.Name][code]
			}
			if text := language.sections["table"][code]; text != "" {
				return text
			}
		}
	}
	return ""
}

// Text is a code's text in a game, which may be nil. Values are pairs of a name in
// braces and what stands for it.
func (l *Language) Text(g *engine.Game, code string, values ...string) string {
	return fill(l.find(g, code), values...)
}

// Sentence is Text with a capital.
func (l *Language) Sentence(g *engine.Game, code string, values ...string) string {
	return Capital(l.Text(g, code, values...))
}

func fill(text string, values ...string) string {
	for i := 0; i+1 < len(values); i += 2 {
		text = strings.ReplaceAll(text, "{"+values[i]+"}", values[i+1])
	}
	return text
}

// Capital makes the first letter a capital.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Caption is a word or two for a button that gives a command.
func (l *Language) Caption(v command.Verb) string { return l.find(nil, "button-"+string(v)) }
