//go:build fakepi

package e2e

import (
	"flag"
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
	"parlour/internal/device/config"
	"parlour/internal/play/placement"
	"parlour/internal/testing/hands"
)

// Each benchmark here takes its own samples, so run them with -benchtime 1x.

var lifts = flag.Int("lifts", 500, "how many lifts each benchmark times")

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

func (p *pi) reportMemory(b *testing.B) { b.ReportMetric(p.peakMemory(), "peak-MB") }

// peakMemory is the most that the program has had resident, in MB.
func (p *pi) peakMemory() float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.stats().PID))
	kB, _ := strconv.ParseFloat(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindStringSubmatch(string(status))[1], 64)
	return kB / 1024
}

// scenes are the tables in play that the benchmarks use.
var scenes = []string{"touche-6-pawns", "touche-12-pawns", "checkers", "backgammon", "74hc165", "printed"}

// bootFor starts the daemon on the table that a scene needs.
func bootFor(b *testing.B, scene string) *pi {
	switch scene {
	case "74hc165":
		return bootOnAChain(b, *chainConfig)
	case "printed":
		return bootPrinted(b)
	}
	return boot(b)
}

// begin plays the first moves of a scene's game, and names a piece to lift and one of its landings.
func (p *pi) begin(scene string) (cell, landing string) {
	switch scene {
	case "touche-6-pawns":
		p.enterPawns("c1 c5 a1 a5 e1 e5")
		return "hall:c1", "hall:c2"
	case "touche-12-pawns": // no four stand in a row, so the game goes on whatever its field is
		p.enterPawns("c1 c5 a1 a5 e1 e5")
		for _, file := range "ae" {
			p.say("lift hall:%c1\nwait 0.2\nplace hall:%[1]c2 round\nwait 0.6", file)
			p.say("lift hall:%c5\nwait 0.2\nplace hall:%[1]c4 square\nwait 0.6", file)
		}
		p.enterPawns("a1 a5 e1 e5 b1 b5")
		return "hall:c1", "hall:c2"
	case "backgammon": // its men fill whole files, so no two ranks can be glanced at together
		return p.beginBackgammon()
	}
	p.hands("checkers", hands.Tidy)
	p.say("lift reed:h7\nwait 0.2\nplace reed:g6\nwait 0.6\nlift reed:c4\nwait 0.2\nplace reed:d5\nwait 0.6")
	return "reed:j7", "reed:i6"
}

// beginBackgammon waits for the first spin. That is random, so it then lifts the men in turn until one lights a landing.
func (p *pi) beginBackgammon() (cell, landing string) {
	g, h := p.hands("backgammon", hands.Tidy)
	h.Press(hw.OK)
	p.event("lead", 1)
	p.say("wait 4")
	var men []string
	for _, piece := range must(placement.Fit(g, config.Reference().Sizes())).Lay(g.Starts[0]) {
		men = append(men, piece.Sensor.String())
	}
	for _, man := range men {
		p.say("lift %s\nwait 0.1\nshow\nplace %[1]s\nwait 0.2", man)
		for led := range p.hear("leds").Lit {
			if strings.HasPrefix(led, "reed") && !slices.Contains(men, led) {
				return man, led
			}
		}
	}
	p.fail("no man lights a landing")
	return "", ""
}

// enterPawns has Touché's two sides take turns to put a pawn on some cells.
func (p *pi) enterPawns(cells string) {
	for n, cell := range strings.Fields(cells) {
		p.say("place hall:%s %s\nwait 0.6", cell, [...]hw.Magnet{hw.Round, hw.Square}[n%2])
	}
}

// BenchmarkLift compares Parlour with a bare loop that takes the same share of a Pi's kernel as Parlour took during
// those lifts.
func BenchmarkLift(b *testing.B) {
	for _, scene := range scenes {
		b.Run(scene, func(b *testing.B) {
			p := bootFor(b, scene)
			cell, landing := p.begin(scene)
			timeLifts := func(prefix string) (kernelShare float64) {
				used := p.measure(func() { report(b, prefix, *lifts, func() float64 { return p.lift(cell, landing) }) })
				b.ReportMetric(used.kernel, prefix+"%kernel")
				return used.kernel
			}
			share := timeLifts("")
			p.reportMemory(b)
			p.stop()
			if scene == "74hc165" || scene == "printed" { // the bare loop reads only expanders
				return
			}

			// A first run finds what the bare loop's scans cost.
			const trialPeriod = 4 * time.Millisecond
			p = bootBareLoop(b, cell, trialPeriod)
			trial := p.measure(func() { p.say("wait 2") })
			p.say("stop")
			p = bootBareLoop(b, cell, time.Duration(float64(trialPeriod)*trial.kernel/share))
			timeLifts("bare-")
		})
	}
}

// bootBareLoop starts the bare loop on the board of a cell, with a piece there.
func bootBareLoop(b *testing.B, cell string, period time.Duration) *pi {
	board, _, _ := strings.Cut(cell, ":")
	p := launch(b, os.Args[0], "bare", board, period.String())
	p.say("place %s round\nboot\nwait 0.5", cell)
	return p
}

// BenchmarkLiftWithAHungVoice lifts while a voice never finishes its sentence.
func BenchmarkLiftWithAHungVoice(b *testing.B) {
	p := boot(b, "--config", configFile(b, "[voice]\nprogram = 'sleep'\narguments = ['infinity']\n"))
	cell, landing := p.begin("checkers")
	report(b, "", *lifts, func() float64 { return p.lift(cell, landing) })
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
	cell, landing := p.begin("checkers")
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
	report(b, "", *lifts, func() float64 {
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

// BenchmarkShare measures what a still table takes of one core.
func BenchmarkShare(b *testing.B) {
	for _, scene := range append([]string{"idle"}, scenes...) {
		b.Run(scene, func(b *testing.B) {
			p := bootFor(b, scene)
			if scene != "idle" {
				p.begin(scene)
			}
			p.say("wait 2")
			used := p.measure(func() { p.say("wait 5") })
			b.ReportMetric(used.kernel, "%kernel")
			b.ReportMetric(used.own, "%own")
			b.ReportMetric(used.kernel+used.own, "%core")
			b.ReportMetric(used.spiCalls, "spi-calls/s")
			b.ReportMetric(used.gpioCalls, "gpio-calls/s")
			b.ReportMetric(0, "ns/op")
			p.stop()
		})
	}
}

// usage is what a program took over some time.
type usage struct {
	kernel              float64 // the per cent of a core that a Pi's kernel would have spent on its SPI transfers
	own                 float64 // the per cent of a core for which its threads ran here
	spiCalls, gpioCalls float64 // in a second
}

// measure returns the program's usage while run is carried out.
func (p *pi) measure(run func()) usage {
	before := p.stats()
	began, ranBefore := time.Now(), processorTime(before.PID)
	run()
	after := p.stats()
	seconds := time.Since(began).Seconds()
	spiCalls := 0
	for node, calls := range after.Calls {
		spiCalls += calls - before.Calls[node]
	}
	return usage{
		kernel:    100 * float64(after.BusyMS-before.BusyMS) / 1000 / seconds,
		own:       100 * (processorTime(after.PID) - ranBefore).Seconds() / seconds,
		spiCalls:  float64(spiCalls) / seconds,
		gpioCalls: float64(after.GPIOCalls-before.GPIOCalls) / seconds,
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
