//go:build fakepi

package whole

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"parlour/hw"
	"parlour/internal/hands"
)

// Each benchmark here takes its own samples, so run them with -benchtime 1x.

const lifts = 500

// lift times a lift until its landing lights, and puts the piece back.
func (p *pi) lift(cell, landing string) float64 {
	p.say("wait %.4f\nlift %s", 0.03+0.02*rand.Float64(), cell)
	ms := p.await("lit", landing)
	p.say("place %s round", cell)
	p.await("dark", landing)
	return ms
}

func report(b *testing.B, prefix string, n int, sample func() float64) {
	samples := make([]float64, n)
	for i := range samples {
		samples[i] = sample()
	}
	slices.Sort(samples)
	b.ReportMetric(samples[n/2], prefix+"median-ms")
	b.ReportMetric(samples[n*99/100], prefix+"p99-ms")
	b.ReportMetric(0, "ns/op")
}

func (p *pi) reportMemory(b *testing.B) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.stats().PID))
	kB, _ := strconv.ParseFloat(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindStringSubmatch(string(status))[1], 64)
	b.ReportMetric(kB/1024, "peak-MB")
}

// begin plays two moves of a game, and names a piece to lift and one of its landings.
func (p *pi) begin(board string) (cell, landing string) {
	if board == "hall" {
		p.say("place hall:c1 round\nwait 0.6\nplace hall:c5 square\nwait 0.6")
		return "hall:c1", "hall:c2"
	}
	p.hands("checkers", hands.Tidy)
	p.say("lift reed:h7\nwait 0.2\nplace reed:g6\nwait 0.6\nlift reed:c4\nwait 0.2\nplace reed:d5\nwait 0.6")
	return "reed:j7", "reed:i6"
}

func BenchmarkLift(b *testing.B) {
	for _, board := range []string{"hall", "reed"} {
		b.Run(board, func(b *testing.B) {
			p := boot(b)
			cell, landing := p.begin(board)
			report(b, "", lifts, func() float64 { return p.lift(cell, landing) })
			p.reportMemory(b)
			p.stop()

			p = launch(b, os.Args[0], "bare", board)
			p.say("place %s round\nboot\nwait 0.5", cell)
			report(b, "bare-", lifts, func() float64 { return p.lift(cell, landing) })
		})
	}
}

// BenchmarkLiftWithAHungVoice lifts while a voice never finishes its sentence.
func BenchmarkLiftWithAHungVoice(b *testing.B) {
	settings := filepath.Join(b.TempDir(), "parlour.toml")
	if err := os.WriteFile(settings, []byte("[voice]\nprogram = 'sleep'\narguments = ['infinity']\n"), 0o600); err != nil {
		b.Fatal(err)
	}
	p := boot(b, "--config", settings)
	cell, landing := p.begin("reed")
	report(b, "", lifts, func() float64 { return p.lift(cell, landing) })
	p.say("wait 25")
	if fault := p.event("fault", 1); fault.Part != "voice" {
		p.fail("the fault is of %s", fault.Part)
	}
	p.stop()
}

// BenchmarkLiftUnderLoad lifts while level 3 looks for a hint and 20 clients have
// the page open, one of which never reads.
func BenchmarkLiftUnderLoad(b *testing.B) {
	p := boot(b, "--listen", "127.0.0.1:0")
	cell, landing := p.begin("reed")
	p.event("move", 2)
	address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(strings.Join(p.output, "\n"))
	for i := range 20 {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			b.Fatal(err)
		}
		defer conn.Close()
		if fmt.Fprintf(conn, "GET /events HTTP/1.1\r\nHost: %s\r\n\r\n", address); i > 0 {
			go io.Copy(io.Discard, conn)
		}
	}
	hints := 0
	report(b, "", 100, func() float64 {
		for {
			p.press(hw.Next)
			p.say("lift %s", cell)
			ms := p.await("lit", landing)
			thinking := len(p.all("hint")) == hints
			hints++
			p.event("hint", hints)
			// A turn has one hint, so the last move is taken back and made again.
			p.say("place %s\nwait 0.05", cell)
			p.press(hw.Back)
			p.say("lift reed:d5\nwait 0.2\nplace reed:c4\nwait 0.6\nlift reed:c4\nwait 0.2\nplace reed:d5")
			p.event("move", 2+hints)
			if thinking {
				return ms
			}
		}
	})
	p.reportMemory(b)
}

func BenchmarkFirstLight(b *testing.B) {
	p := boot(b)
	report(b, "", 21, func() float64 {
		p.say("powercut\nboot")
		return p.await("lit", "ring:0")
	})
}

// BenchmarkWake lands a pawn on an idle table.
func BenchmarkWake(b *testing.B) {
	p := boot(b)
	report(b, "", 40, func() float64 {
		p.say("wait %.3f\nplace hall:c1 round", 2.5+0.04*rand.Float64())
		ms := p.await("lit", "hall:c1")
		p.say("lift hall:c1")
		p.await("dark", "hall:c1")
		return ms
	})
}

func BenchmarkSPICalls(b *testing.B) {
	for _, board := range []string{"idle", "hall", "reed"} {
		p := boot(b)
		if board != "idle" {
			p.begin(board)
		}
		calls := 0
		for _, sign := range []int{-1, 1} {
			p.say("wait 5")
			for _, n := range p.stats().Calls {
				calls += sign * n
			}
		}
		b.ReportMetric(float64(calls)/5, board+"-calls/s")
		p.stop()
	}
}
