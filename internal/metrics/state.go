package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"parlour/hw"
	"parlour/internal/table"
)

var (
	scanning = describe("parlour_scanning", "1 if the sensors have been read within the last second.")
	playing  = describe("parlour_playing", "1 while a game is in play.")
	fault    = describe("parlour_fault", "1 for each part that is broken now.", "part")
	changes  = describe("parlour_sensor_changes_total", "Lifts and landings that a sensor has felt.", "sensor")
	bounces  = describe("parlour_sensor_bounces_total", "Changes of a sensor that were too brief to be a hand's.", "sensor")
	margin   = describe("parlour_sensor_margin_counts", "How far a Hall sensor's reading is from changing what it feels, in counts of the ADC.", "sensor")
	noise    = describe("parlour_sensor_noise_counts", "A Hall sensor's mean change from scan to scan, in counts of the ADC.", "sensor")
)

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc(name, help, labels, nil)
}

// state collects what is read at each scrape.
type state struct {
	meter *Meter
	table Table
}

func (state) Describe(out chan<- *prometheus.Desc) {
	for _, d := range []*prometheus.Desc{scanning, playing, fault, changes, bounces, margin, noise} {
		out <- d
	}
}

func (s state) Collect(out chan<- prometheus.Metric) {
	gauge := func(d *prometheus.Desc, value int, labels ...string) {
		out <- prometheus.MustNewConstMetric(d, prometheus.GaugeValue, float64(value), labels...)
	}
	one := map[bool]int{true: 1}
	view, broken := s.table.View(), map[string]bool{}
	gauge(scanning, one[s.table.Scanning()])
	gauge(playing, one[view.State == table.Playing])
	for _, f := range view.Faults {
		broken[f.Part] = true
	}
	for part := range broken {
		gauge(fault, 1, part)
	}

	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	for _, r := range s.table.Readings(ctx) {
		c, name := r.Cell, r.Cell.String()
		out <- prometheus.MustNewConstMetric(changes, prometheus.CounterValue, float64(s.meter.changes[c.Board][c.Rank][c.File].Load()), name)
		out <- prometheus.MustNewConstMetric(bounces, prometheus.CounterValue, float64(r.Bounces), name)
		if c.Board == hw.Hall {
			gauge(margin, r.Margin, name)
			gauge(noise, r.Noise, name)
		}
	}
}
