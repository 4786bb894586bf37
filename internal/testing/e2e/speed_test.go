//go:build fakepi

package e2e

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"parlour/hw"
	"parlour/internal/testing/hands"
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
	samples, sum := make([]float64, n), 0.0
	for i := range samples {
		samples[i] = sample()
		sum += samples[i]
	}
	slices.Sort(samples)
	b.ReportMetric(sum/float64(n), prefix+"mean-ms") // steadier than the median where a reed bounces
	b.ReportMetric(samples[n/2], prefix+"median-ms")
	b.ReportMetric(samples[n*99/100], prefix+"p99-ms")
	b.ReportMetric(samples[n-1], prefix+"slowest-ms")
	b.ReportMetric(0, "ns/op")
}

func (p *pi) reportMemory(b *testing.B) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.stats().PID))
	kB, _ := strconv.ParseFloat(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindStringSubmatch(string(status))[1], 64)
	b.ReportMetric(kB/1024, "peak-MB")
}

// pawnFiles says where each side enters its pawns in a scene on the Hall board.
var pawnFiles = map[string]string{"hall": "c", "hall-six-pawns": "cae"}

// begin plays the first moves of a game, and names a piece to lift and one of its landings.
func (p *pi) begin(scene string) (cell, landing string) {
	if files, onHall := pawnFiles[scene]; onHall {
		for _, file := range files {
			p.say("place hall:%c1 round\nwait 0.6\nplace hall:%[1]c5 square\nwait 0.6", file)
		}
		return "hall:c1", "hall:c2"
	}
	p.hands("checkers", hands.Tidy)
	p.say("lift reed:h7\nwait 0.2\nplace reed:g6\nwait 0.6\nlift reed:c4\nwait 0.2\nplace reed:d5\nwait 0.6")
	return "reed:j7", "reed:i6"
}

func BenchmarkLift(b *testing.B) {
	for _, scene := range []string{"hall", "hall-six-pawns", "reed"} {
		b.Run(scene, func(b *testing.B) {
			p := boot(b)
			cell, landing := p.begin(scene)
			report(b, "", lifts, func() float64 { return p.lift(cell, landing) })
			p.reportMemory(b)
			p.stop()

			p = launch(b, os.Args[0], "bare", cell[:len("hall")])
			p.say("place %s round\nboot\nwait 0.5", cell)
			report(b, "bare-", lifts, func() float64 { return p.lift(cell, landing) })
		})
	}
}

// BenchmarkLiftWithAHungVoice lifts while a voice never finishes its sentence.
func BenchmarkLiftWithAHungVoice(b *testing.B) {
	p := boot(b, "--config", configFile(b, "[voice]\nprogram = 'sleep'\narguments = ['infinity']\n"))
	cell, landing := p.begin("reed")
	report(b, "", lifts, func() float64 { return p.lift(cell, landing) })
	p.say("wait 25")
	if fault := p.event("fault", 1); fault.Part != "voice" {
		p.fail("the fault is of %s", fault.Part)
	}
	p.stop()
}

// talkative is a voice that keeps a core busy with espeak-ng for as long as it is let.
const talkative = `[voice]
program = "sh"
arguments = ["-c", 'read -r line; for n in $(seq 400); do espeak-ng -w /dev/null -- "$line"; done']
`

// BenchmarkLiftUnderLoad holds the program and its voice to one core. It lifts while level 3
// looks for a hint, the voice speaks, and 20 clients have the page open, one of which never reads.
func BenchmarkLiftUnderLoad(b *testing.B) {
	if _, err := exec.LookPath("espeak-ng"); err != nil {
		b.Skip("espeak-ng is not installed")
	}
	p := bootOnOneCore(b, "--data", b.TempDir(), "--config", configFile(b, talkative), "--listen", "127.0.0.1:0")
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
	p.press(hw.Next)
	report(b, "", lifts, func() float64 {
		for {
			p.say("wait %.4f\nlift %s", 0.02+0.01*rand.Float64(), cell)
			ms := p.await("lit", landing)
			p.say("place %s", cell)
			if len(p.all("hint")) == hints { // so it is still thinking
				p.await("dark", landing)
				return ms
			}
			// A turn has one hint, so the last move is taken back and made again.
			hints++
			p.say("wait 0.05")
			p.press(hw.Back)
			p.say("lift reed:d5\nwait 0.2\nplace reed:c4\nwait 0.6\nlift reed:c4\nwait 0.2\nplace reed:d5")
			p.event("move", 2+hints)
			p.press(hw.Next)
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
	for _, scene := range []string{"idle", "hall", "hall-six-pawns", "reed"} {
		b.Run(scene, func(b *testing.B) {
			p := boot(b)
			if scene != "idle" {
				p.begin(scene)
			}
			const seconds = 5
			var spi, gpio int
			var busy time.Duration
			for _, sign := range []int{-1, 1} {
				p.say("wait %d", seconds)
				stats := p.stats()
				for _, n := range stats.Calls {
					spi += sign * n
				}
				gpio, busy = gpio+sign*stats.GPIOCalls, busy+time.Duration(sign)*processorTime(stats.PID)
			}
			b.ReportMetric(float64(spi)/seconds, "spi-calls/s")
			b.ReportMetric(float64(gpio)/seconds, "gpio-calls/s")
			b.ReportMetric(100*busy.Seconds()/seconds, "%core")
			b.ReportMetric(0, "ns/op")
			p.stop()
		})
	}
}

// processorTime is how long a program's threads have run.
func processorTime(pid int) (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, path := range threads {
		var ran time.Duration
		text, _ := os.ReadFile(path)
		fmt.Sscan(string(text), &ran)
		total += ran
	}
	return total
}
