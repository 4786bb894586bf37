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

// faultDelay is how long the sensors take to report a fault. A trace dates the fault that much earlier, so that a
// replay reports it at the same time.
const faultDelay = 250 * time.Millisecond

// releaseDelay is how long the sensors take to report that a button has come up.
const releaseDelay = 48 * time.Millisecond

// A recorded press lasts from shortestPress to about longestHold. To the table, a longer hold means nothing more.
const (
	shortestPress = 40 * time.Millisecond
	longestHold   = 15 * time.Second
)

// Recorder writes what sensors report as a trace.
//
// A press is written with its length, which is known only when the button comes up. So whatever happens while a button
// is down waits in pending, to be written after the press.
type Recorder struct {
	out     io.Writer
	pending []Action
	holds   [3]*sensors.Press // by button: a hold that has been reported and has not ended
	origin  time.Duration     // when the trace's time is 0
	at      time.Duration     // the time of the last line written
	live    [2]bool           // by board: whether it has ever been read
	faults  []hw.Fault        // as last reported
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

// BeginAt makes now the trace's time 0, and records the pieces that are standing. Live says which boards have been read
// so far.
func (r *Recorder) BeginAt(now time.Duration, live [2]bool, pieces iter.Seq2[hw.Cell, hw.Magnet]) {
	r.origin, r.live = now, live
	for cell, magnet := range pieces {
		r.pending = append(r.pending, Action{Verb: Place, Cell: cell, Magnet: magnet})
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
		r.pending = append(r.pending, a)
	}
	for b, live := range report.Live {
		r.live[b] = r.live[b] || live
	}
	for _, p := range report.Presses {
		if p.Held {
			r.holds[p.Button] = &p
		} else {
			r.recordPress(now, p, shortestPress)
		}
	}
	r.endHolds(now, report.Down)
	for _, c := range commands {
		r.pending = append(r.pending, Action{At: now, Verb: Do, Command: c})
	}
	if !slices.Equal(report.Faults, r.faults) {
		r.recordFaults(now, report.Faults)
	}
	holding := r.holds != [3]*sensors.Press{}
	if !report.Pressing && !holding {
		r.flush()
	}
}

// recordPress records a press whose release has just been reported.
func (r *Recorder) recordPress(now time.Duration, p sensors.Press, atLeast time.Duration) {
	length := max(now-releaseDelay-p.At, atLeast)
	r.pending = append(r.pending, Action{At: p.At, Verb: Press, Button: p.Button, For: length})
}

// endHolds records the buttons that were held, once it is known for how long.
func (r *Recorder) endHolds(now time.Duration, down [3]bool) {
	for b, p := range r.holds {
		if p != nil && (!down[b] || now-p.At >= longestHold) {
			r.recordPress(now, *p, sensors.HoldTime+pressTime) // long enough to replay as a hold
			r.holds[b] = nil
		}
	}
}

// recordFaults records the parts that have been mended or have broken since the last report.
func (r *Recorder) recordFaults(now time.Duration, faults []hw.Fault) {
	has := func(list []hw.Fault, part string) bool {
		return slices.ContainsFunc(list, func(f hw.Fault) bool { return f.Part == part })
	}
	for _, f := range r.faults {
		if simulatedKind(f) != "" && !has(faults, f.Part) {
			r.pending = append(r.pending, Action{At: now, Verb: Mend, Part: f.Part})
		}
	}
	for _, f := range faults {
		if kind := simulatedKind(f); kind != "" && !has(r.faults, f.Part) {
			r.pending = append(r.pending, Action{At: now - faultDelay, Verb: Fault, Part: f.Part, Kind: kind})
		}
	}
	r.faults = slices.Clone(faults)
}

// simulatedKind names a way to break a virtual table's part so that it is reported like f. It is "" if there is none.
func simulatedKind(f hw.Fault) string {
	if f.Device == hw.Sensor {
		return [...]string{hw.Hall: "dead", hw.Reed: hw.Noisy}[f.Cell.Board]
	}
	return [...]string{hw.Chip: "absent", hw.Bus: "eio", hw.Supply: "low"}[f.Device]
}

// Close ends the trace, so that a replay stops when the table did.
func (r *Recorder) Close(now time.Duration) {
	r.endHolds(now, [3]bool{})
	r.pending = append(r.pending, Action{At: now, Verb: Stop})
	r.flush()
}

// flush writes the pending actions in the order of their times. One that is dated before a line already written gets
// that line's time, because a trace's times may not go back.
func (r *Recorder) flush() {
	slices.SortStableFunc(r.pending, func(a, b Action) int { return cmp.Compare(a.At, b.At) })
	for _, a := range r.pending {
		r.at = max(r.at, a.At-r.origin)
		a.At = r.at
		io.WriteString(r.out, a.String()+"\n")
	}
	r.pending = r.pending[:0]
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
