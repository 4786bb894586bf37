package daemon_test

import (
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/hw"
	"parlour/internal/daemon/trace"
	"parlour/internal/device/config"
	"parlour/internal/show/voice"
	"parlour/internal/show/words"
	"parlour/internal/testing/hands"
)

func (r *room) said() (codes, sentences []string) {
	for _, e := range r.all("say") {
		codes, sentences = append(codes, e.Code), append(sentences, e.Text)
	}
	return codes, sentences
}

func spokenGame(t *testing.T, name string, detail words.Detail) *room {
	cfg, s := quick(), shortGame(find(t, name))
	cfg.Voice.Detail = detail
	r := newRoom(t, cfg, s.header(), "")
	r.play(s, r.hands(s.Game, s.Start, hands.Tidy, 1))
	return r
}

func TestATerseVoiceLeavesTheMovesOut(t *testing.T) {
	terse, _ := spokenGame(t, "checkers", words.Terse).said()
	r := spokenGame(t, "checkers", words.Full)
	full, _ := r.said()
	moved := len(full) - len(slices.DeleteFunc(full, func(code string) bool { return code == "moved" }))
	if moved != len(r.moves()) || slices.Contains(terse, "moved") || !slices.Contains(terse, "won") {
		t.Errorf("%d of %d moves were told in full, and tersely: %q", moved, len(r.moves()), terse)
	}
}

func TestESpeakSpeaksAWholeGame(t *testing.T) {
	if _, err := exec.LookPath("espeak-ng"); err != nil {
		t.Skip("espeak-ng is not on PATH: install it to test the voice")
	}
	_, sentences := spokenGame(t, "touche", words.Full).said()
	path, text := filepath.Join(t.TempDir(), "game.wav"), strings.Join(sentences, " ")
	if err := voice.Program("espeak-ng", "-w", path)(t.Context(), text); err != nil {
		t.Fatal(err)
	}
	wav, err := os.ReadFile(path)
	if err != nil || len(wav) < 44 || string(wav[8:12]) != "WAVE" {
		t.Fatalf("that is no WAV file: %v", err)
	}
	length, count := time.Duration(len(wav))*time.Second/time.Duration(binary.LittleEndian.Uint32(wav[28:])), len(strings.Fields(text))
	if t.Logf("%d sentences of %d words take %v", len(sentences), count, length.Round(time.Second)); length < time.Duration(count)*time.Second/5 {
		t.Error("that is too short to be them all")
	}
}

// mute is a voice that only fails.
type mute struct {
	fault *hw.Fault
	held  []string
}

func (m *mute) SetSentences(sentences []string) { m.held = sentences }
func (m *mute) Fault() *hw.Fault                { return m.fault }

func TestPlayGoesOnWithoutItsVoice(t *testing.T) {
	s := randomGame(find(t, "checkers"), 1, 4)
	r, m := newRoom(t, quick(), s.header(), ""), &mute{fault: &hw.Fault{Area: hw.ControlArea, Part: "voice", Message: "voice: it failed"}}
	r.SpeakWith(m)
	r.play(s, r.hands(s.Game, s.Start, hands.Tidy, 1))
	m.fault = nil
	r.Run(r.Now() + time.Second)
	if !r.holds([]string{"fault", "part=voice"}) || !r.holds([]string{"mended", "part=voice"}) || !strings.HasPrefix(m.held[0], "White moved") {
		r.fail("the voice holds %q", m.held)
	}
}

func TestAnIdleTableInvites(t *testing.T) {
	pawns := func(r *room) (n int) {
		for name, c := range r.Table.Lit() {
			if strings.HasPrefix(name, "hall") {
				if n++; max(c.R, c.G, c.B) > 12 {
					r.fail("%s is bright: %v", name, c)
				}
			}
		}
		return n
	}
	r := newRoom(t, config.Reference(), trace.Header{}, "")
	var counts []int
	for at := 59 * time.Second; at < 80*time.Second; at += time.Second {
		r.Run(at)
		counts = append(counts, pawns(r))
	}
	if counts = slices.Compact(counts); !slices.Equal(counts, []int{0, 5, 6, 7, 0}) {
		r.fail("the pawns in lights were %v", counts)
	}
	r.do(trace.Action{At: 83 * time.Second, Verb: trace.Place, Cell: hw.Cell{Board: hw.Reed}, Magnet: hw.Round})
	before := pawns(r)
	if r.Run(r.Now() + 100*time.Millisecond); before == 0 || pawns(r) > 0 || len(r.events) > 0 {
		r.fail("a touch does not stop it, or it was not silent")
	}

	cfg := config.Reference()
	cfg.Table.Invite = false
	r = newRoom(t, cfg, trace.Header{}, "")
	if r.Run(62 * time.Second); pawns(r) > 0 {
		r.fail("it cannot be switched off")
	}
}
