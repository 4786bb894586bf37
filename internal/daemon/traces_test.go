package daemon_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"parlour/internal/config"
	"parlour/internal/table"
	"parlour/internal/trace"
)

// TestTraces replays every trace under testdata. Its comments say what to expect:
//
//	#= MOVE<tab>POSITION  the moves that stand at the end, after take-backs
//	#? KIND WORD...       an event of that kind with those values
//	#? no KIND            none of that kind
//	#? lit LED...         those LEDs lit at some show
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
			moves, played := r.moves(), 0
			for line := range strings.Lines(string(text)) {
				if want, ok := strings.CutPrefix(strings.TrimSpace(line), "#= "); ok {
					move, position, _ := strings.Cut(want, "\t")
					if played >= len(moves) || moves[played].Position != position || moves[played].Colours != nil && moves[played].Move != move {
						r.fail("move %d, %s, was not read", played+1, move)
					}
					played++
				} else if want, ok := strings.CutPrefix(line, "#? "); ok && !r.holds(strings.Fields(want)) {
					r.fail("expected: %s", want)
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
	kind, words := words[0], words[1:]
	switch kind {
	case "no":
		return len(r.all(words[0])) == 0
	case "lit":
		return !slices.ContainsFunc(words, func(led string) bool {
			return !slices.ContainsFunc(r.all("leds"), func(e table.Event) bool { return e.Lit[led] != "" })
		})
	}
	return slices.ContainsFunc(r.all(kind), func(e table.Event) bool {
		have := values(e)
		return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(have, word) })
	})
}

// values lists an event's strings and numbers.
func values(e table.Event) (values []string) {
	line, _ := json.Marshal(e)
	for tokens := json.NewDecoder(strings.NewReader(string(line))); ; {
		token, err := tokens.Token()
		if err != nil {
			return values
		}
		values = append(values, fmt.Sprint(token))
	}
}
