// Package metrics counts what a table does, for Prometheus. Counts begin at zero
// with each start. None tells anything of a game's secret.
package metrics

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/prometheus/common/expfmt"

	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/table"
	"parlour/sensors"
)

// Table is what a scrape asks.
type Table interface {
	View() *table.View
	Scanning() bool
	Readings(context.Context) []sensors.Reading
}

// Meter's methods never wait. Those that count are for the table's loop alone.
type Meter struct {
	started, ended, moves, mismatches, faults *prometheus.CounterVec

	scans   prometheus.Histogram
	changes [2][hw.MaxSide][hw.MaxSide]atomic.Uint32
	game    string // that was last begun or resumed
}

// New returns a meter at zero.
func New() *Meter {
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	m := &Meter{
		started:    counter("parlour_games_started_total", "Games begun.", "game"),
		ended:      counter("parlour_games_ended_total", "Games ended: won, drawn or unfinished.", "game", "result"),
		moves:      counter("parlour_moves_total", "Moves taken.", "game"),
		mismatches: counter("parlour_mismatches_total", "Times that the pieces were refused, by the reason given.", "reason"),
		faults:     counter("parlour_faults_total", "Times that a part broke.", "part"),
		scans: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "parlour_scan_seconds", Help: "Time to read the sensors, referee and send the lights, once.",
			Buckets: []float64{0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.25},
		}),
	}
	for _, g := range games.All { // so that the first game is an increase
		m.started.WithLabelValues(g.Name)
		m.moves.WithLabelValues(g.Name)
	}
	return m
}

// Event counts an event.
func (m *Meter) Event(e table.Event) {
	if e.Game != "" {
		m.game = e.Game
	}
	switch e.Event {
	case "start":
		m.started.WithLabelValues(m.game).Inc()
	case "move":
		m.moves.WithLabelValues(m.game).Inc()
	case "mismatch":
		m.mismatches.WithLabelValues(e.Reason).Inc()
	case "fault":
		m.faults.WithLabelValues(e.Part).Inc()
	case "end":
		result := "won"
		if other, ok := map[string]string{"none": "unfinished", "draw": "drawn"}[e.Winner]; ok {
			result = other
		}
		m.ended.WithLabelValues(m.game, result).Inc()
	}
}

// Scanned counts one round of the loop.
func (m *Meter) Scanned(took time.Duration, changes []sensors.Change) {
	m.scans.Observe(took.Seconds())
	for _, c := range changes {
		m.changes[c.Cell.Board][c.Cell.Rank][c.Cell.File].Add(1)
	}
}

// Page serves the counts, and a table as it is.
type Page struct {
	http.Handler
	registry *prometheus.Registry
}

// Page returns the page of a table that this meter counts for.
func (m *Meter) Page(t Table) Page {
	registry := prometheus.NewRegistry()
	registry.MustRegister(m.started, m.ended, m.moves, m.mismatches, m.faults, m.scans, state{m, t},
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	// A compressor would take more memory than all the rest of a scrape.
	return Page{promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 2, DisableCompression: true}), registry}
}

// Text is what a scrape would get.
func (p Page) Text() string {
	var text strings.Builder
	families, _ := p.registry.Gather() // whatever could be
	for _, family := range families {
		expfmt.MetricFamilyToText(&text, family)
	}
	return text.String()
}
