package rig

import (
	"errors"
	"slices"
	"time"

	"periph.io/x/conn/v3/gpio"

	"parlour/hw"
	"parlour/hw/hc165"
	"parlour/hw/hc595"
	"parlour/internal/device/config"
)

// hc165Chain is a switch for each cell on a chain of 74HC165, rank by rank.
type hc165Chain struct {
	*hc165.Chain
	cfg config.Reed
}

func newHC165Chain(c config.Reed, w *wires) hc165Chain {
	return hc165Chain{hc165.New(w.spi(c.SPI, c.Clock, hw.ReedArea), w.pin(c.Load, hw.ReedArea), c.Files*c.Ranks), c}
}

func (hc165Chain) Setup() error { return nil }

// ConductsBackwards is always false, because with no matrix the switches need no diodes.
func (hc165Chain) ConductsBackwards(int, int) (bool, error) { return false, nil }

func (s hc165Chain) Scan(closed []uint16) error {
	if err := s.Read(); errors.Is(err, hc165.ErrNoAnswer) {
		return chipFault(hw.ReedArea, "registers", "absent",
			"no answer from the 74HC165 chain (%s): check each chip's power and its link to the next, and that the last one's DS is at ground", s.cfg.SPI)
	} else if err != nil {
		return err
	}
	for rank := range closed {
		closed[rank] = 0
		for file := range s.cfg.Files {
			if s.Closed(rank*s.cfg.Files + file) {
				closed[rank] |= 1 << file
			}
		}
	}
	return nil
}

// hc595Matrix is a matrix whose ranks a 74HC595 drives, with its files on the header.
type hc595Matrix struct {
	headerMatrix
	rows hc595.Rows
	cfg  config.Reed
	wait func(time.Duration)
}

// waiter is a host with simulated time, which waits by advancing it.
type waiter interface{ Wait(time.Duration) }

// busyWait waits without sleeping, because the shortest sleep could take a millisecond.
func busyWait(d time.Duration) {
	for began := time.Now(); time.Since(began) < d; {
	}
}

func newHC595Matrix(c config.Reed, w *wires) *hc595Matrix {
	m := &hc595Matrix{cfg: c, wait: busyWait}
	if host, ok := w.host.(waiter); ok {
		m.wait = host.Wait
	}
	pin := func(number config.Pin) *pin { return w.pin(number, hw.ReedArea) }
	m.rows = hc595.Rows{Data: pin(c.Data), Clock: pin(c.Shift), Latch: pin(c.Latch), Active: gpio.Level(c.ActiveHigh), Count: c.Outputs()}
	for _, number := range c.FilePins {
		m.files = append(m.files, pin(config.Pin(number)))
	}
	return m
}

func (m *hc595Matrix) Setup() error {
	if err := m.rows.Clear(); err != nil {
		return err
	}
	m.wait(m.cfg.Settling)
	return m.headerMatrix.Setup()
}

// Scan shifts one active bit through every output, and reads the files at each output that has a rank.
func (m *hc595Matrix) Scan(closed []uint16) error {
	err := m.rows.First()
	for output := 0; err == nil && output < m.rows.Count; output++ {
		if rank := slices.Index(m.cfg.RankPins, output); rank >= 0 {
			m.wait(m.cfg.Settling)
			closed[rank] = m.lowFiles()
		}
		err = m.rows.Next()
	}
	return err
}

// ConductsBackwards always fails, because a 74HC595 has no inputs to read a rank with.
func (m *hc595Matrix) ConductsBackwards(int, int) (bool, error) {
	return false, errors.New("a 74HC595 cannot be read")
}
