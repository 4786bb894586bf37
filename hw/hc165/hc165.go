// Package hc165 reads a switch for each cell through a chain of 74HC165 shift registers.
//
// A switch pulls its input low. The chip nearest the Pi comes first, and each chip's inputs
// come from D7 to D0. The last chip's serial input is tied to ground, so that a whole chain
// ends in zeros, where a missing or broken one leaves the line high.
package hc165

import (
	"errors"

	"periph.io/x/conn/v3"
	"periph.io/x/conn/v3/gpio"
)

// ErrNoAnswer says that the zeros did not come through the chain.
var ErrNoAnswer = errors.New("hc165: no answer")

// Chain is all the chips.
type Chain struct {
	conn    conn.Conn
	load    gpio.PinOut
	out, in []byte
}

// New returns a chain with at least so many inputs, on an SPI connection in mode 0.
func New(c conn.Conn, load gpio.PinOut, inputs int) *Chain {
	size := (inputs+7)/8 + 1 // a byte for each chip, and one for the zeros
	return &Chain{c, load, make([]byte, size), make([]byte, size)}
}

// Read samples every input at once.
func (c *Chain) Read() error {
	for _, level := range [...]gpio.Level{gpio.Low, gpio.High} {
		if err := c.load.Out(level); err != nil {
			return err
		}
	}
	if err := c.conn.Tx(c.out, c.in); err != nil {
		return err
	}
	if c.in[len(c.in)-1] != 0 {
		return ErrNoAnswer
	}
	return nil
}

// Closed reports whether an input was low at the last Read. Input 0 is the highest bit of the first byte.
func (c *Chain) Closed(input int) bool { return c.in[input/8]<<(input%8)&0x80 == 0 }
