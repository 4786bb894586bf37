package sim

import (
	"errors"
	"fmt"
	"io/fs"
	"time"

	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/physic"
)

const headerPins = 28

// drive is what the Pi does with a pin. The zero drive is an input that rests low.
type drive struct{ high, low, pullUp bool }

// pin is one pin of the header.
type pin struct {
	table    *Table
	number   int
	grounded bool // a pressed button ties it to ground
	drive
}

// Pin implements hw.Host.
func (t *Table) Pin(name string) (gpio.PinIO, error) {
	for i := range t.pins {
		if p := &t.pins[i]; p.Name() == name {
			return p, nil
		}
	}
	return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
}

func (p *pin) In(pull gpio.Pull, edge gpio.Edge) error {
	if edge != gpio.NoEdge {
		return errors.ErrUnsupported
	}
	p.table.mu.Lock()
	defer p.table.mu.Unlock()
	keepsPullUp := pull == gpio.PullNoChange && p.pullUp
	p.drive = drive{pullUp: pull == gpio.PullUp || keepsPullUp}
	return nil
}

// Out drives the pin, and with it whatever is wired there: the buzzer, a shift register or the expanders' reset.
func (p *pin) Out(level gpio.Level) error {
	t := p.table
	t.mu.Lock()
	defer t.mu.Unlock()
	if p.number == t.buzzer && level == gpio.High && !p.high {
		t.beeps++
	}
	if t.reed != nil {
		t.reed.pinChanging(p.number, p.high, level == gpio.High)
	}
	p.drive = drive{high: level == gpio.High, low: level == gpio.Low}
	if t.reed != nil && p.number == t.reed.Reset && p.low {
		t.reed.reset()
	}
	return nil
}

func (p *pin) Read() gpio.Level {
	t := p.table
	t.mu.Lock()
	defer t.mu.Unlock()
	pulledLow := p.grounded || t.reed != nil && t.reed.pullsHeaderPin(p.number)
	return gpio.Level(p.high || p.pullUp && !pulledLow)
}

func (p *pin) Pull() gpio.Pull {
	p.table.mu.Lock()
	defer p.table.mu.Unlock()
	if p.pullUp {
		return gpio.PullUp
	}
	return gpio.PullDown
}

func (p *pin) Name() string                          { return fmt.Sprint("GPIO", p.number) }
func (p *pin) String() string                        { return p.Name() }
func (p *pin) Number() int                           { return p.number }
func (p *pin) Function() string                      { return "GPIO" }
func (p *pin) Halt() error                           { return nil }
func (p *pin) DefaultPull() gpio.Pull                { return gpio.PullDown }
func (p *pin) WaitForEdge(time.Duration) bool        { return false }
func (p *pin) PWM(gpio.Duty, physic.Frequency) error { return errors.ErrUnsupported }
