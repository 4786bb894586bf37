// Package hc595 drives the rows of a matrix, one at a time, from one or more 74HC595 shift
// registers on three pins.
package hc595

import "periph.io/x/conn/v3/gpio"

// Rows is a chain's outputs, from Q0 of the chip nearest the Pi.
type Rows struct {
	Data, Clock, Latch gpio.PinOut
	Active             gpio.Level // of the row that is driven
	Count              int        // of outputs in the chain
}

// Clear drives no row.
func (r Rows) Clear() error {
	for range r.Count {
		if err := r.shift(!r.Active); err != nil {
			return err
		}
	}
	return pulse(r.Latch)
}

// First drives Q0. Call it only while no row is driven.
func (r Rows) First() error { return r.step(r.Active) }

// Next drives the output after the one that is driven, or none after the last.
func (r Rows) Next() error { return r.step(!r.Active) }

func (r Rows) step(level gpio.Level) error {
	if err := r.shift(level); err != nil {
		return err
	}
	return pulse(r.Latch)
}

func (r Rows) shift(level gpio.Level) error {
	if err := r.Data.Out(level); err != nil {
		return err
	}
	return pulse(r.Clock)
}

func pulse(p gpio.PinOut) error {
	if err := p.Out(gpio.High); err != nil {
		return err
	}
	return p.Out(gpio.Low)
}
