//go:build fakepi

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/daemon/trace"
	"parlour/internal/device/config"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/testing/hands"
)

var fakepi, parlour string // the built programs

func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "bare" {
		log.Fatal(bareLoop(os.Args[2], must(time.ParseDuration(os.Args[3]))))
	}
	if os.Geteuid() != 0 {
		log.Fatal("fakepi needs root: run this with sudo")
	}
	dir, err := os.MkdirTemp("", "parlour")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	fakepi, parlour = filepath.Join(dir, "fakepi"), filepath.Join(dir, "parlour")
	build := exec.Command("go", "build", "-buildvcs=false", "-trimpath", "-ldflags=-s -w", "-o", dir, "parlour/tools/fakepi", "parlour/cmd/parlour")
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as it is packaged
	if out, err := build.CombinedOutput(); err != nil {
		log.Fatalf("%s%v", out, err)
	}
	m.Run()
}

// pi is a program under fakepi.
type pi struct {
	t       testing.TB
	script  io.Writer
	answers *json.Decoder

	mu     sync.Mutex
	events []situation.Event
	output []string
}

// answer is a line from fakepi.
type answer struct {
	Event      string
	MS         *float64
	Status     int
	Lit        map[string]string
	Calls      map[string]int `json:"spi_calls"`
	GPIOCalls  int            `json:"gpio_calls"`
	BusyMS     int            `json:"busy_ms"`
	Peak       int            `json:"peak_ma"`
	Complaints map[string]int
	PID        int
}

func launch(t testing.TB, argv ...string) *pi {
	cmd := exec.Command(fakepi, argv...)
	script, _ := cmd.StdinPipe()
	answers, _ := cmd.StdoutPipe()
	output, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		script.Close()
		cmd.Wait()
	})
	p := &pi{t: t, script: script, answers: json.NewDecoder(answers)}
	go func() {
		for lines := bufio.NewScanner(output); lines.Scan(); {
			var e situation.Event
			p.mu.Lock()
			if p.output = append(p.output, lines.Text()); json.Unmarshal(lines.Bytes(), &e) == nil {
				p.events = append(p.events, e)
			}
			p.mu.Unlock()
		}
	}()
	return p
}

// boot starts the daemon on an empty table.
func boot(t testing.TB, flags ...string) *pi {
	return bootCommand(t, append([]string{parlour, "run", "--events", "--data", t.TempDir()}, flags...))
}

// bootOnOneCore starts the daemon as a Pi Zero would have it, with all that it starts on one core.
func bootOnOneCore(t testing.TB, flags ...string) *pi {
	return bootCommand(t, append([]string{"taskset", "--cpu-list", "0", parlour, "run", "--events"}, flags...))
}

// bootCommand starts a command that runs the daemon, and waits for its first light.
func bootCommand(t testing.TB, argv []string) *pi {
	p := launch(t, argv...)
	p.say("boot")
	p.await("lit", "ring:0")
	return p
}

func configFile(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "parlour.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func (p *pi) say(format string, args ...any) { fmt.Fprintf(p.script, format+"\n", args...) }

func (p *pi) hear(kind string) answer {
	for {
		var a answer
		if err := p.answers.Decode(&a); err != nil {
			p.fail("fakepi has gone: %v", err)
		}
		if a.Event == kind {
			return a
		}
	}
}

func (p *pi) fail(format string, args ...any) {
	p.t.Helper()
	p.t.Fatalf("%s\n%s", fmt.Sprintf(format, args...), p.lastLines(15))
}

// lastLines is the end of what the program has printed.
func (p *pi) lastLines(n int) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(p.output[max(0, len(p.output)-n):], "\n")
}

// await returns the milliseconds from the last touch until an LED is lit or dark.
func (p *pi) await(state, led string) float64 {
	p.t.Helper()
	p.say("await %s %s", state, led)
	a := p.hear("await")
	if a.MS == nil {
		p.fail("%s is never %s", led, state)
	}
	return *a.MS
}

// stats also waits for all that has been said to be done.
func (p *pi) stats() answer {
	p.say("stats")
	return p.hear("stats")
}

func (p *pi) eventsSoFar() []situation.Event {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.events)
}

func (p *pi) all(kind string) []situation.Event {
	return slices.DeleteFunc(p.eventsSoFar(), func(e situation.Event) bool { return e.Event != kind })
}

// event waits for the nth event of a kind, counting from 1.
func (p *pi) event(kind string, n int) situation.Event {
	p.t.Helper()
	p.stats()
	for range 1500 {
		if events := p.all(kind); len(events) >= n {
			return events[n-1]
		}
		time.Sleep(10 * time.Millisecond)
	}
	p.fail("there is no %s number %d", kind, n)
	return situation.Event{}
}

// hands sets a game up.
func (p *pi) hands(name string, habits hands.Habits) (*engine.Game, *hands.Hands) {
	g, _ := games.Find(name)
	h := p.handsAt(g, g.Starts[0], habits)
	h.SetUp()
	p.say("wait 0.5")
	return g, h
}

// handsAt returns hands at a board on which a position stands.
func (p *pi) handsAt(g *engine.Game, position engine.Position, habits hands.Habits) *hands.Hands {
	var at time.Duration
	return hands.New(matOf(g), position, habits, 1, func(a trace.Action) {
		_, action, _ := strings.Cut(a.String(), " ")
		p.say("wait %.3f\n%s", (a.At - at).Seconds(), action)
		at = a.At + a.For
	})
}

func matOf(g *engine.Game) placement.Placement {
	return must(placement.Fit(g, config.Reference().Sizes()))
}

// stop checks what the chips made of it all, and that SIGTERM leaves them dark.
func (p *pi) stop() {
	p.t.Helper()
	stats := p.stats()
	p.say("stop\nshow")
	status, lit := p.hear("exit").Status, p.hear("leds").Lit
	if p.t.Logf("%d moves, and %d mA at most", len(p.all("move")), stats.Peak); len(stats.Complaints) > 0 || stats.Peak > 1500 || status != 0 || len(lit) > 0 {
		p.fail("complaints %v, exit status %d, and still lit: %v", stats.Complaints, status, lit)
	}
}

func (p *pi) press(b hw.Button) { p.say("press %s\nwait 0.05", b) }
