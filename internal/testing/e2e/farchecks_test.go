//go:build fakepi

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"parlour/internal/archive/export"
	"parlour/internal/far/links"
	"parlour/internal/play/houserules"
	"parlour/internal/play/situation"
)

// This file checks what two tables are left with after a game.

// checkSameExports allows the two exports of a game to differ only in their dates, and in whom each calls far.
func (tt *twoTables) checkSameExports(id int) {
	t := tt.host.t
	var transcripts []export.Transcript
	for _, r := range tt.both() {
		var s export.Transcript
		if err := json.Unmarshal(r.run("games", "export", fmt.Sprint(id), "--format", "json", "--data", r.data), &s); err != nil {
			t.Fatal(err)
		}
		if len(s.Moves) == 0 || s.Winner == "" || len(s.Far) != 1 || s.Far[0] == r.side {
			t.Errorf("the %s, which played %s, has stored %+v", r.name, r.side, s)
		}
		s.Date, s.Far = time.Time{}, nil
		transcripts = append(transcripts, s)
	}
	host, guest := transcripts[0], transcripts[1]
	if !reflect.DeepEqual(host, guest) {
		t.Errorf("the host has stored\n%s\nand the guest\n%s", must(json.Marshal(host)), must(json.Marshal(guest)))
	}
	t.Logf("game %d: %d moves; winner: %s (%s)", id, len(host.Moves), host.Winner, host.Reason)
}

// checkClocksRan asks the host for both clocks.
func (tt *twoTables) checkClocksRan() {
	full := must(houserules.ParseClock(tt.options.Get("clock"))).Time
	clocks := newFarClient(tt.link).state("").Clocks
	if len(clocks) != 2 || max(clocks[0].Left, clocks[1].Left) >= int(full.Seconds()) {
		tt.host.t.Errorf("the clocks have %+v of %v", clocks, full)
	}
}

// checkRecordings replays the recording of each start. One that ends in a power cut runs on for a little longer than
// the table did.
func (r *room) checkRecordings() {
	events, from := r.eventsSoFar(), 0
	for n, to := range append(slices.Clone(r.eventsAtCuts), len(events)) {
		path, wasCut := r.recording, n < len(r.eventsAtCuts)
		if wasCut {
			path += fmt.Sprint(".", n+1)
		}
		var replayed []situation.Event
		for line := range bytes.Lines(r.run("replay", path)) {
			var e situation.Event
			if err := json.Unmarshal(line, &e); err != nil {
				r.t.Fatal(err)
			}
			replayed = append(replayed, e)
		}
		want, got := timeless(events[from:to]), timeless(replayed)
		if wasCut {
			got = got[:min(len(got), len(want))]
		}
		if !slices.Equal(got, want) {
			r.t.Errorf("%s replays as\n%s\nand not as\n%s\n%s", path, strings.Join(got, "\n"), strings.Join(want, "\n"), must(os.ReadFile(path)))
		}
		from = to
	}
}

// timeless leaves out what a replay need not repeat: the times, the speech that depends on them, and a slow disk.
func timeless(events []situation.Event) (lines []string) {
	for _, e := range events {
		e.T = 0
		if e.Event != "say" && e.Part != "storage" {
			lines = append(lines, string(must(json.Marshal(e))))
		}
	}
	return lines
}

// checkKeepsSecret looks for a link's secret in the table's log, events, recordings and stored files.
func (r *room) checkKeepsSecret(link string) {
	_, secret, _ := strings.Cut(link, "#")
	holdsIt := func(text string) bool { return strings.Contains(strings.ToUpper(text), secret) }
	if holdsIt(r.lastLines(math.MaxInt)) {
		r.t.Errorf("the %s has printed the secret", r.name)
	}
	for _, dir := range []string{r.data, filepath.Dir(r.recording)} {
		filepath.WalkDir(dir, func(path string, file fs.DirEntry, _ error) error {
			isItsPlace := file.Name() == links.FileName
			if file.Type().IsRegular() && holdsIt(string(must(os.ReadFile(path)))) != isItsPlace {
				r.t.Errorf("%s should hold the secret: %t", path, isItsPlace)
			}
			return nil
		})
	}
}
