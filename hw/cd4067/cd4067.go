// Package cd4067 drives the select lines of CD74HC4067 16-way multiplexers.
package cd4067

import "periph.io/x/conn/v3/gpio"

// Mux is all the multiplexers that share four select lines.
type Mux struct {
	pins  [4]gpio.PinOut
	input int
	known bool // the pins are known to select input
}

// New returns the multiplexers on the pins S0 to S3.
func New(pins [4]gpio.PinOut) *Mux { return &Mux{pins: pins} }

// Select connects an input, 0 to 15. It writes only the pins that differ, so
// inputs taken in Gray-code order cost one write each. It does not wait: the
// switch is quicker than the system call that starts a conversion.
func (m *Mux) Select(input int) error {
	for bit, pin := range m.pins {
		unchanged := (input^m.input)>>bit&1 == 0
		if m.known && unchanged {
			continue
		}
		if err := pin.Out(input>>bit&1 == 1); err != nil {
			m.known = false
			return err
		}
	}
	m.input = input
	m.known = true
	return nil
}
