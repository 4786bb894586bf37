// Package metrics counts what a table does, for Prometheus. Counts begin at zero
// with each start. None tells anything of a game's secret.
//
// The library is VictoriaMetrics', because Prometheus's own takes 2 MB more memory.
package metrics

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
	"parlour/sensors"
)

// Table is what a scrape asks.
type Table interface {
	View() *overview.View
	Scanning() bool
	Readings(context.Context) []sensors.Reading
}

// Meter's methods never wait. Those that count are for the table's loop alone.
type Meter struct {
	started, ended, moves, mismatches, faults, scans tally

	scanTimes *metrics.PrometheusHistogram
	changes   [2][hw.MaxSide][hw.MaxSide]atomic.Uint32
	game      string // that was last begun or resumed
}

// New returns a meter at zero.
func New() *Meter {
	m := &Meter{
		started:    newTally("counter", "parlour_games_started_total", "Games begun."),
		ended:      newTally("counter", "parlour_games_ended_total", "Games ended: won, drawn or unfinished."),
		moves:      newTally("counter", "parlour_moves_total", "Moves taken."),
		mismatches: newTally("counter", "parlour_mismatches_total", "Times that the pieces were refused, by the reason given."),
		faults:     newTally("counter", "parlour_faults_total", "Times that a part broke."),
		scans:      newTally("histogram", "parlour_scan_seconds", "Time to read the sensors, referee and send the lights, once."),
	}
	m.scanTimes = m.scans.NewPrometheusHistogramExt(m.scans.name, []float64{0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.25})
	for _, g := range games.All { // so that the first game is an increase
		m.started.counter("game", g.Name)
		m.moves.counter("game", g.Name)
	}
	return m
}

// Event counts an event.
func (m *Meter) Event(e situation.Event) {
	if e.Event == "start" || e.Event == "resume" {
		m.game = e.Game
	}
	switch e.Event {
	case "start":
		m.started.counter("game", m.game).Inc()
	case "move":
		m.moves.counter("game", m.game).Inc()
	case "mismatch":
		m.mismatches.counter("reason", e.Reason).Inc()
	case "fault":
		m.faults.counter("part", e.Part).Inc()
	case "end":
		result := "won"
		if other, ok := map[string]string{"none": "unfinished", "draw": "drawn"}[e.Winner]; ok {
			result = other
		}
		m.ended.counter("game", cmp.Or(e.Game, m.game), "result", result).Inc()
	}
}

// Scanned counts one round of the loop.
func (m *Meter) Scanned(took time.Duration, changes []sensors.Change) {
	m.scanTimes.Update(took.Seconds())
	for _, c := range changes {
		m.changes[c.Cell.Board][c.Cell.Rank][c.Cell.File].Add(1)
	}
}

// Page serves the counts, and a table as it is.
type Page struct {
	meter   *Meter
	table   Table
	scrapes chan struct{} // those under way
}

// Page returns the page of a table that this meter counts for.
func (m *Meter) Page(t Table) Page { return Page{m, t, make(chan struct{}, 2)} }

func (p Page) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	select {
	case p.scrapes <- struct{}{}:
		defer func() { <-p.scrapes }()
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		io.WriteString(w, p.Text())
	default:
		http.Error(w, "Two scrapes are under way already. Try again.", http.StatusServiceUnavailable)
	}
}

// Text is what a scrape would get.
func (p Page) Text() string {
	var text strings.Builder
	m := p.meter
	for _, t := range []tally{m.started, m.ended, m.moves, m.mismatches, m.faults, m.scans} {
		t.describe(&text)
		t.WritePrometheus(&text)
	}
	writeTable(&text, p.table)
	m.writeSensors(&text, p.table)
	writeProcess(&text)
	return text.String()
}
