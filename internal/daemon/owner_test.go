package daemon_test

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/hw"
	"parlour/internal/daemon"
	"parlour/internal/daemon/trace"
	"parlour/internal/device/config"
	"parlour/internal/play/situation"
	"parlour/internal/testing/hands"
)

type settings struct {
	now   *config.Config
	fault *hw.Fault
}

func (s *settings) Current() *config.Config { return s.now }
func (s *settings) Fault() *hw.Fault        { return s.fault }

func (s *settings) set(t *testing.T, key string, values ...string) {
	t.Helper()
	changed, err := s.now.With(config.Settings{key: values})
	if err != nil {
		t.Fatal(err)
	}
	s.now = &changed
}

func adjustable(t *testing.T, h trace.Header) (*room, *settings) {
	r, s := newRoom(t, quick(), h, ""), &settings{now: new(quick())}
	r.With(func(o *daemon.Options) { o.Settings = s })
	return r, s
}

func (r *room) pass(d time.Duration) {
	r.t.Helper()
	if err := r.Run(r.Now() + d); err != nil {
		r.fail("%v", err)
	}
}

func (r *room) touch(verb trace.Verb, name string) {
	r.t.Helper()
	cell, _ := hw.ParseCell(name)
	r.do(trace.Action{At: r.Now(), Verb: verb, Cell: cell, Magnet: hw.Round})
	r.pass(200 * time.Millisecond)
}

// codes counts the amber blinks of each code that the ring shows for a time.
func (r *room) codes(d time.Duration, meanwhile func()) (codes []int) {
	lit, last := false, -time.Hour
	for end := r.Now() + d; r.Now() < end; r.pass(50 * time.Millisecond) {
		meanwhile()
		c := r.Table.Lit()["ring:3"]
		if amber := c.R > 100 && c.G > 10 && c.B == 0; amber && !lit {
			if r.Now()-last > time.Second {
				codes = append(codes, 0)
			}
			codes[len(codes)-1]++
			lit, last = true, r.Now()
		} else {
			lit = amber
		}
	}
	return codes
}

func (r *room) breakPart(part, kind string, broken bool) {
	if broken {
		r.do(trace.Action{At: r.Now(), Verb: trace.Fault, Part: part, Kind: kind})
	} else {
		r.do(trace.Action{At: r.Now(), Verb: trace.Mend, Part: part})
	}
}

func TestACodeIsAlwaysFinished(t *testing.T) {
	r, _ := adjustable(t, trace.Header{})
	script := map[time.Duration]func(){
		1000 * time.Millisecond: func() { r.breakPart("power", "low", true) },
		3000 * time.Millisecond: func() { r.breakPart("power", "low", false); r.breakPart("spidev0.1", "eio", true) },
		3600 * time.Millisecond: func() { r.breakPart("spidev0.1", "eio", false) },
	}
	got := r.codes(20*time.Second, func() {
		if do := script[r.Now()]; do != nil {
			do()
		}
	})
	if want := []int{int(hw.PowerArea), int(hw.ReedArea)}; !slices.Equal(got, want) {
		r.fail("the ring blinked %v, want %v", got, want)
	}
}

func TestFaultsThatStandAreBlinkedInTurn(t *testing.T) {
	r, s := adjustable(t, trace.Header{})
	s.fault = &hw.Fault{Area: hw.SettingsArea, Part: "settings"}
	r.breakPart("adc", "absent", true)
	if got := r.codes(24*time.Second, func() {}); !slices.Equal(got, []int{8, 1, 8, 1}) {
		r.fail("the ring blinked %v", got)
	}
}

func TestAPartThatFlapsIsSummedUp(t *testing.T) {
	for _, half := range []time.Duration{500 * time.Millisecond, 10 * time.Second, 130 * time.Second} {
		var log strings.Builder
		r, _ := adjustable(t, trace.Header{})
		r.With(func(o *daemon.Options) { o.Log = slog.New(slog.NewTextHandler(&log, nil)) })
		for r.Now() < 10*time.Minute {
			for _, broken := range []bool{true, false} {
				r.breakPart("spidev0.1", "eio", broken)
				r.pass(half)
			}
		}
		r.pass(3 * time.Minute)
		lines := strings.Split(strings.TrimSpace(log.String()), "\n")
		flaps := strings.Count(log.String(), "a part flaps") == 1
		if len(lines) > 10 || flaps != (half < time.Minute) || !strings.Contains(lines[len(lines)-1], "mended") {
			t.Errorf("%d faults, each for %v, gave:\n%s", len(r.all("fault")), half, &log)
		}
	}
}

func TestSettingsTakeEffectAtOnce(t *testing.T) {
	r, s := adjustable(t, trace.Header{})
	r.pass(time.Second)
	before := r.Table.Lit()["ring:0"].R
	s.set(t, "table.brightness", "100")
	if r.pass(100 * time.Millisecond); r.Table.Lit()["ring:0"].R < before*3/2 {
		r.fail("the ring went from %d to %d", before, r.Table.Lit()["ring:0"].R)
	}

	game := find(t, "checkers")
	h := r.hands(game, game.Starts[0], hands.Tidy, 1)
	h.Now = r.Now()
	r.setUp(game, h)
	for _, offered := range []string{"tousel", "checkers"} {
		s.set(t, "table.games", offered)
		if r.pass(time.Second); (r.View().State == situation.StateReady) != (offered == "checkers") {
			r.fail("offering %s, the table is %s", offered, r.View().State)
		}
	}

	s.set(t, "table.settle", "3s")
	r.touch(trace.Lift, "reed:h7")
	r.touch(trace.Place, "reed:g6")
	if r.pass(2 * time.Second); len(r.moves()) > 0 {
		r.fail("the move was taken too soon")
	}
	r.pass(2 * time.Second)
	s.set(t, "table.games", "tousel")
	s.set(t, "table.sound", "false")
	r.touch(trace.Lift, "reed:c4")
	r.touch(trace.Place, "reed:g5")
	if r.pass(10 * time.Second); r.View().State != situation.StatePlaying || len(r.all("mismatch")) != 1 || r.Table.Beeps() > 0 {
		r.fail("the table is %s, after %d beeps", r.View().State, r.Table.Beeps())
	}
}

type heard struct{ sentences []string }

func (h *heard) SetSentences(sentences []string) { h.sentences = sentences }
func (h *heard) Fault() *hw.Fault                { return nil }

func TestQuietHours(t *testing.T) {
	r, s := adjustable(t, trace.Header{})
	voice, set := new(heard), false
	r.With(func(o *daemon.Options) {
		o.Voice = voice
		o.Clock = func() (time.Time, bool) { return time.Date(2026, 6, 1, 23, 50, 0, 0, time.UTC).Add(r.Now()), set }
	})
	s.set(t, "table.quiet", "23:00-00:30")
	dark := func(when string, d time.Duration, want bool) {
		t.Helper()
		if r.pass(d); (len(r.Table.Lit()) == 0) != want || want && len(voice.sentences) > 0 {
			r.fail("%s, %d LEDs are lit and the voice has %q", when, len(r.Table.Lit()), voice.sentences)
		}
	}
	dark("with no clock", 2*time.Minute, false)
	set = true
	dark("once the clock is set", 2*time.Second, true)
	r.breakPart("power", "low", true)
	if codes := r.codes(10*time.Second, func() {}); codes != nil {
		r.fail("the ring blinked %v", codes)
	}
	r.breakPart("power", "low", false)
	r.touch(trace.Place, "reed:a1")
	dark("at a touch", 100*time.Millisecond, false)
	dark("left again", 70*time.Second, true)
	r.do(trace.Action{At: r.Now(), Verb: trace.Press, Button: hw.OK, For: 100 * time.Millisecond})
	dark("at a press", 300*time.Millisecond, false)

	r.touch(trace.Place, "hall:c1")
	dark("while a player thinks", 8*time.Minute, false)
	dark("when the game is left", 4*time.Minute, true)
	dark("in the morning", 30*time.Minute, false)
}

func TestAMutedVoiceSaysNothing(t *testing.T) {
	r, s := adjustable(t, trace.Header{Game: find(t, "checkers")})
	voice := new(heard)
	r.SpeakWith(voice)
	r.pass(time.Second)
	r.touch(trace.Lift, "reed:h7")
	r.touch(trace.Place, "reed:g5")
	for _, mute := range []string{"false", "true", "false"} {
		s.set(t, "voice.mute", mute)
		if r.pass(4 * time.Second); (len(voice.sentences) == 0) != (mute == "true") {
			r.fail("with mute = %s the voice has %q", mute, voice.sentences)
		}
	}
}
