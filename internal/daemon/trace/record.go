package trace

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"time"

	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/sensors"
)

// faultDelay is how long before a fault is reported it began.
const faultDelay = 250 * time.Millisecond

// releaseDelay is how long after a button has come up that is reported.
const releaseDelay = 48 * time.Millisecond

// longestHold is the most that a press is waited for. A longer one means no more.
const longestHold = 15 * time.Second

// Recorder writes what sensors report as a trace.
type Recorder struct {
	out    io.Writer
	held   []Action          // while a button is down, since its press comes before them
	holds  [3]*sensors.Press // by button: held, and not yet up
	origin time.Duration     // when the trace's time is 0
	at     time.Duration
	live   [2]bool // ever
	faults []hw.Fault
}

// NewRecorder writes the header's seed, configuration and stored game.
func NewRecorder(out io.Writer, h Header) *Recorder {
	var text strings.Builder
	fmt.Fprintf(&text, "# Recorded by parlour run. To see it again: parlour replay FILE\nseed %d\n", h.Seed)
	for line := range strings.Lines(h.Config) {
		fmt.Fprintf(&text, "config %q\n", strings.TrimSuffix(line, "\n"))
	}
	for _, record := range h.Stored {
		fmt.Fprintf(&text, "stored %q\n", record)
	}
	io.WriteString(out, text.String())
	return &Recorder{out: out}
}

// BeginAt starts the trace's time, with the pieces that stand on the boards read so far.
func (r *Recorder) BeginAt(now time.Duration, live [2]bool, pieces iter.Seq2[hw.Cell, hw.Magnet]) {
	r.origin, r.live = now, live
	for cell, magnet := range pieces {
		r.held = append(r.held, Action{Verb: Place, Cell: cell, Magnet: magnet})
	}
}

// Record takes in one report, and the commands that came beside it.
func (r *Recorder) Record(now time.Duration, report *sensors.Report, commands ...command.Command) {
	for _, c := range report.Changes {
		a := Action{At: c.At, Verb: Place, Cell: c.Cell, Magnet: c.Magnet}
		if c.Magnet == hw.None {
			a.Verb = Lift
		}
		if !r.live[c.Cell.Board] {
			a.At = 0 // it stood there at power-on
		}
		r.held = append(r.held, a)
	}
	for b, live := range report.Live {
		r.live[b] = r.live[b] || live
	}
	for _, p := range report.Presses {
		if p.Held {
			r.holds[p.Button] = &p
		} else {
			r.held = append(r.held, Action{At: p.At, Verb: Press, Button: p.Button, For: max(now-releaseDelay-p.At, 40*time.Millisecond)})
		}
	}
	r.endHolds(now, report.Down)
	for _, c := range commands {
		r.held = append(r.held, Action{At: now, Verb: Do, Command: c})
	}
	if !slices.Equal(report.Faults, r.faults) {
		r.recordFaults(now, report.Faults)
	}
	if !report.Pressing && r.holds == [3]*sensors.Press{} {
		r.flush()
	}
}

// endHolds records the buttons that were held, once it is known for how long.
func (r *Recorder) endHolds(now time.Duration, down [3]bool) {
	for b, p := range r.holds {
		if p != nil && (!down[b] || now-p.At >= longestHold) {
			r.held = append(r.held, Action{At: p.At, Verb: Press, Button: p.Button, For: max(now-releaseDelay-p.At, sensors.HoldTime+pressTime)})
			r.holds[b] = nil
		}
	}
}

func (r *Recorder) recordFaults(now time.Duration, faults []hw.Fault) {
	has := func(list []hw.Fault, part string) bool {
		return slices.ContainsFunc(list, func(f hw.Fault) bool { return f.Part == part })
	}
	for _, f := range r.faults {
		if kindOf(f) != "" && !has(faults, f.Part) {
			r.held = append(r.held, Action{At: now, Verb: Mend, Part: f.Part})
		}
	}
	for _, f := range faults {
		if kind := kindOf(f); kind != "" && !has(r.faults, f.Part) {
			r.held = append(r.held, Action{At: now - faultDelay, Verb: Fault, Part: f.Part, Kind: kind})
		}
	}
	r.faults = slices.Clone(faults)
}

// kindOf is a way to break a virtual table's part so that it is reported like f,
// or "" if there is none.
func kindOf(f hw.Fault) string {
	if f.Device == hw.Sensor {
		return [...]string{hw.Hall: "dead", hw.Reed: hw.Noisy}[f.Cell.Board]
	}
	return [...]string{hw.Chip: "absent", hw.Bus: "eio", hw.Supply: "low"}[f.Device]
}

// Close ends the trace, so that a replay stops when the table did.
func (r *Recorder) Close(now time.Duration) {
	r.endHolds(now, [3]bool{})
	r.held = append(r.held, Action{At: now, Verb: Stop})
	r.flush()
}

func (r *Recorder) flush() {
	slices.SortStableFunc(r.held, func(a, b Action) int { return cmp.Compare(a.At, b.At) })
	for _, a := range r.held {
		r.at = max(r.at, a.At-r.origin)
		a.At = r.at
		io.WriteString(r.out, a.String()+"\n")
	}
	r.held = r.held[:0]
}

// String is the action as a line of a trace.
func (a Action) String() string {
	line := fmt.Sprintf("%.3f %s", a.At.Seconds(), a.Verb)
	switch {
	case a.Verb == Place && a.Cell.Board == hw.Hall:
		return fmt.Sprint(line, " ", a.Cell, " ", a.Magnet)
	case a.Verb == Place, a.Verb == Lift:
		return fmt.Sprint(line, " ", a.Cell)
	case a.Verb == Do:
		return fmt.Sprint(line, " ", a.Command)
	case a.Verb == Press:
		return fmt.Sprintf("%s %s %.3f", line, a.Button, a.For.Seconds())
	}
	return strings.TrimSpace(line + " " + a.Part + " " + a.Kind)
}
