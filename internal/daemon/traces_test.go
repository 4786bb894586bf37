package daemon_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"parlour/internal/daemon/trace"
	"parlour/internal/device/config"
	"parlour/internal/play/situation"
)

// TestTraces replays every trace under testdata. Its comments say what to expect:
//
//	#= MOVE<tab>POSITION  the moves that stand at the end, after take-backs
//	#? KIND WORD...       an event of that kind with those values
//	#? no KIND WORD...    none
//	#? once KIND WORD...  just one
//	#> KIND WORD...       as #?, but these come in their order
//	#? lit LED...         those LEDs lit at some show
//
// KEY=A,B in place of a word is the whole of one field, in any order.
func TestTraces(t *testing.T) {
	paths, err := filepath.Glob("testdata/*/*.trace")
	if err != nil || len(paths) == 0 {
		t.Fatal("no traces:", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			r := replay(t, string(text))
			moves, played, rest := r.moves(), 0, r.events
			for line := range strings.Lines(string(text)) {
				if want, ok := strings.CutPrefix(strings.TrimSpace(line), "#= "); ok {
					move, position, _ := strings.Cut(want, "\t")
					if played >= len(moves) || moves[played].Position != position || moves[played].Colours != nil && moves[played].Move != move {
						r.fail("move %d, %s, was not read", played+1, move)
					}
					played++
				} else if want, ok := strings.CutPrefix(line, "#? "); ok && !r.holds(strings.Fields(want)) {
					r.fail("expected: %s", want)
				} else if want, ok := strings.CutPrefix(line, "#> "); ok {
					i := slices.IndexFunc(rest, like(strings.Fields(want)))
					if i < 0 {
						r.fail("expected next: %s", want)
					}
					rest = rest[i+1:]
				}
			}
			if len(moves) > played {
				r.fail("%s was read, and never played", moves[played].Move)
			}
		})
	}
}

func replay(t testing.TB, text string) *room {
	t.Helper()
	reader, err := trace.NewReader(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	cfg, err := config.Parse("the trace", []byte(reader.Config))
	if err != nil {
		t.Fatal(err)
	}
	r := newRoom(t, cfg, reader.Header, "")
	if err := r.Replay(t.Context(), reader); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *room) holds(words []string) bool {
	switch words[0] {
	case "no":
		return !slices.ContainsFunc(r.events, like(words[1:]))
	case "once":
		isLike := like(words[1:])
		first := slices.IndexFunc(r.events, isLike)
		return first >= 0 && !slices.ContainsFunc(r.events[first+1:], isLike)
	case "lit":
		return !slices.ContainsFunc(words[1:], func(led string) bool {
			return !slices.ContainsFunc(r.all("leds"), func(e situation.Event) bool { return e.Lit[led] != "" })
		})
	}
	return slices.ContainsFunc(r.events, like(words))
}

// like tests for an event of a kind that has some words.
func like(words []string) func(situation.Event) bool {
	return func(e situation.Event) bool {
		line, _ := json.Marshal(e)
		var fields map[string]json.RawMessage
		json.Unmarshal(line, &fields)
		return e.Event == words[0] && !slices.ContainsFunc(words[1:], func(word string) bool {
			if key, list, named := strings.Cut(word, "="); named {
				want := strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
				return !slices.Equal(slices.Sorted(slices.Values(values(fields[key]))), slices.Sorted(slices.Values(want)))
			}
			return !slices.Contains(values(line), word)
		})
	}
}

// values lists the strings and numbers in some JSON.
func values(text []byte) (values []string) {
	for tokens := json.NewDecoder(bytes.NewReader(text)); ; {
		token, err := tokens.Token()
		if err != nil {
			return values
		}
		if _, bracket := token.(json.Delim); !bracket {
			values = append(values, fmt.Sprint(token))
		}
	}
}
