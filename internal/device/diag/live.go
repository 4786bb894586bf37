package diag

import (
	"context"
	"fmt"
	"slices"
	"time"

	"parlour/hw"
	"parlour/leds"
	"parlour/sensors"
)

const (
	drawPeriod  = 100 * time.Millisecond
	lightPeriod = 25 * time.Millisecond
	clickTime   = 40 * time.Millisecond // of the buzzer, for a button
)

// Display is where the live view goes.
type Display interface {
	// show is called ten times a second, with what has happened since the last
	// time. It returns false if the builder has had enough.
	show(v *view, news []string) (goOn bool, err error)
}

// view is the table as the live view knows it.
type view struct {
	*Bench
	report  *sensors.Report
	seen    [2]bool // the board has been live
	cells   map[hw.Cell]history
	last    hw.Cell // the latest to be touched
	touches int

	readings [2][]sensors.Reading
	flaws    [2][]flaw
	problems []Problem

	rates, scans [2]int // a second, and in all when the second began
	counted      time.Duration
}

// history is what has happened to a cell.
type history uint8

const (
	untouched history = iota
	occupied          // from the start
	touched
)

// Live shows every sensor until ctx ends or the builder quits. The LED under a
// touched cell lights, and a button lights a third of the ring and clicks.
func (b *Bench) Live(ctx context.Context, d Display) error {
	v := &view{Bench: b, cells: map[hw.Cell]history{}, counted: b.clock.Now()}
	var (
		news             []string
		lit, quiet, draw = time.Duration(0), time.Duration(0), b.clock.Now() + 4*drawPeriod
	)
	for ctx.Err() == nil {
		v.report = b.scan(b.rig.Due() - b.clock.Now())
		now := b.clock.Now()
		news = v.note(now, news)
		if len(v.report.Presses) > 0 {
			quiet = now + clickTime
		}
		b.rig.Buzz(now < quiet)
		if len(v.report.Changes) > 0 || now-lit >= lightPeriod {
			v.light(now)
			lit = now
		}
		if now >= draw {
			if goOn, err := d.show(v, v.review(now, news)); !goOn || err != nil {
				return err
			}
			news, draw = news[:0], now+drawPeriod
		}
	}
	return nil
}

// note takes in a report, and appends a line for each thing in it.
func (v *view) note(now time.Duration, news []string) []string {
	for _, c := range v.report.Changes {
		switch {
		case !v.seen[c.Cell.Board]:
			v.cells[c.Cell] = occupied
		case v.flawOf(c.Cell).kind == "noisy":
		default:
			v.cells[c.Cell], v.last = touched, c.Cell
			v.touches++
			news = append(news, stamp(c.At, v.describe(c)))
		}
	}
	for _, p := range v.report.Presses {
		news = append(news, stamp(now, "press "+p.Button.String()))
	}
	for _, board := range boards {
		v.seen[board] = v.seen[board] || v.report.Live[board]
	}
	return news
}

func (v *view) describe(c sensors.Change) string {
	switch {
	case c.Magnet == hw.None:
		return fmt.Sprint("lift ", c.Cell)
	case c.Cell.Board == hw.Hall:
		return fmt.Sprint("place ", c.Cell, " ", c.Magnet)
	}
	return fmt.Sprint("place ", c.Cell)
}

func stamp(at time.Duration, text string) string { return fmt.Sprintf("%.3f %s", at.Seconds(), text) }

// sensor finds a cell among the readings.
func (v *view) sensor(c hw.Cell) int {
	return slices.IndexFunc(v.readings[c.Board], func(r sensors.Reading) bool { return r.Cell == c })
}

func (v *view) flawOf(c hw.Cell) flaw {
	if n := v.sensor(c); n >= 0 {
		return v.flaws[c.Board][n]
	}
	return flaw{}
}

// review brings the readings, rates and problems up to date, and appends a line
// for each problem that has come or gone.
func (v *view) review(now time.Duration, news []string) []string {
	var problems []Problem
	for _, f := range v.report.Faults {
		if f.Area != hw.SensorArea {
			problems = append(problems, problemOf(f))
		}
	}
	for _, board := range boards {
		cells := v.cfg.Sensors(board)
		v.readings[board], v.flaws[board] = v.rig.Readings(board), flawsOf(v.report.Faults, cells)
		for n, c := range cells {
			if v.cells[c] == occupied && v.flaws[board][n].kind == "" && v.report.Live[board] {
				v.flaws[board][n] = [...]flaw{hw.Hall: stuckHall, hw.Reed: stuckReed}[board]
			}
		}
		problems = append(problems, gather(v.cfg, board, cells, v.flaws[board])...)
	}
	among := func(list []Problem, p Problem) bool {
		return slices.ContainsFunc(list, func(q Problem) bool { return q.Part == p.Part && q.Kind == p.Kind })
	}
	for _, p := range v.problems {
		if !among(problems, p) {
			news = append(news, stamp(now, "mend "+p.Part))
		}
	}
	for _, p := range problems {
		if !among(v.problems, p) {
			news = append(news, stamp(now, "fault "+p.String()))
		}
	}
	v.problems = problems
	v.countScans(now)
	return news
}

func (v *view) countScans(now time.Duration) {
	if span := now - v.counted; span >= time.Second || v.scans == [2]int{} {
		for _, board := range boards {
			scans := v.rig.Scans(board)
			v.rates[board], v.scans[board] = int(float64(scans-v.scans[board])/span.Seconds()), scans
		}
		v.counted = now
	}
}

// light uses the signals of the test that has no screen.
func (v *view) light(now time.Duration) {
	var scene leds.Scene
	for _, board := range boards {
		for n, r := range v.rig.Readings(board) {
			look := leds.MayLand
			switch {
			case n < len(v.flaws[board]) && v.flaws[board][n].kind != "":
				look = leds.LiftThis
			case r.Magnet == hw.Square:
				look.Rhythm = leds.Pulse
			case r.Magnet == hw.Round:
			case v.cells[r.Cell] == touched:
				look.Rhythm = leds.Faint
			default:
				continue
			}
			scene.Lights = append(scene.Lights, leds.Light{Cell: r.Cell, Look: look})
		}
	}
	var frame leds.Frame
	scene.Render(now, &frame)
	for i := range frame.Ring {
		if v.rig.Down(hw.Button(3 * i / leds.RingSize)) {
			frame.Ring[i] = leds.MayLand.Colour
		}
	}
	v.rig.Show(now, &frame)
}
