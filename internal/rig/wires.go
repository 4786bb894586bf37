package rig

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"periph.io/x/conn/v3"
	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/i2c"
	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"

	"parlour/hw"
	"parlour/internal/config"
)

// wires hands out a host's buses and pins. Each opens when it is first used, and
// tries again each time until it does, so that a driver can be built on a part
// that is not there yet. Their errors are faults that name the part.
type wires struct {
	host    hw.Host
	buses   []opener
	pins    []*pin
	closers []io.Closer
}

type opener interface{ open() error }

// wire is what a bus and a pin have in common.
type wire struct {
	*wires
	name string // periph's
	area hw.Area
}

func (w wire) String() string { return w.name }

var areaNames = map[hw.Area]string{hw.HallArea: "Hall board", hw.ReedArea: "reed board", hw.LightsArea: "LEDs", hw.ControlArea: "controls"}

func fault(area hw.Area, part, kind, format string, args ...any) hw.Fault {
	return hw.Fault{Area: area, Part: part, Kind: kind, Message: areaNames[area] + ": " + fmt.Sprintf(format, args...)}
}

// busFault explains an error of a bus.
func (w wire) busFault(err error) error {
	if err == nil {
		return nil
	}
	node := hw.Node(w.name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fault(w.area, node, "missing", "there is no /dev/%s: add %s to /boot/firmware/config.txt and reboot", node, switchOn(w.name))
	case errors.Is(err, fs.ErrPermission):
		return fault(w.area, node, "missing", "this user may not open /dev/%s: add it to the group %s", node, strings.ToLower(w.name[:3]))
	}
	return fault(w.area, node, "eio", "%s is failing (%v): check its wires, and see dmesg for the kernel's reason", w.name, err)
}

// switchOn is the line of config.txt that makes a bus.
func switchOn(bus string) string {
	name, chip, isSPI := strings.Cut(strings.ToLower(bus), ".")
	switch {
	case name == "spi0":
		return "dtparam=spi=on"
	case name == "i2c1":
		return "dtparam=i2c_arm=on"
	case !isSPI:
		return "dtoverlay=" + name
	case chip > "1":
		return "dtoverlay=" + name + "-3cs"
	}
	return "dtoverlay=" + name + "-2cs"
}

// spiBus is an spi.Conn in mode 0.
type spiBus struct {
	wire
	clock physic.Frequency
	conn  spi.Conn
}

func (w *wires) spi(name string, clock physic.Frequency, area hw.Area) *spiBus {
	b := &spiBus{wire: wire{w, name, area}, clock: clock}
	w.buses = append(w.buses, b)
	return b
}

func (b *spiBus) open() error {
	if b.conn != nil {
		return nil
	}
	port, err := b.host.SPI(b.name)
	if err != nil {
		return b.busFault(err)
	}
	connection, err := port.Connect(b.clock, spi.Mode0, 8)
	if err != nil {
		port.Close()
		return b.busFault(err)
	}
	b.conn, b.closers = connection, append(b.closers, port)
	return nil
}

func (b *spiBus) Duplex() conn.Duplex { return conn.Full }

func (b *spiBus) Tx(w, r []byte) error {
	if err := b.open(); err != nil {
		return err
	}
	return b.busFault(b.conn.Tx(w, r))
}

func (b *spiBus) TxPackets(packets []spi.Packet) error {
	if err := b.open(); err != nil {
		return err
	}
	return b.busFault(b.conn.TxPackets(packets))
}

// i2cBus is an i2c.Bus.
type i2cBus struct {
	wire
	bus i2c.Bus
}

func (w *wires) i2c(name string, area hw.Area) *i2cBus {
	b := &i2cBus{wire: wire{w, name, area}}
	w.buses = append(w.buses, b)
	return b
}

func (b *i2cBus) open() error {
	if b.bus != nil {
		return nil
	}
	bus, err := b.host.I2C(b.name)
	if err != nil {
		return b.busFault(err)
	}
	b.bus, b.closers = bus, append(b.closers, bus)
	return nil
}

func (b *i2cBus) SetSpeed(physic.Frequency) error { return errors.ErrUnsupported }

func (b *i2cBus) Tx(address uint16, w, r []byte) error {
	if err := b.open(); err != nil {
		return err
	}
	return b.busFault(b.bus.Tx(address, w, r))
}

// pin is a gpio.PinIO. Until it has opened, only open, In and Out may be called.
type pin struct {
	gpio.PinIO
	wire wire
}

func (w *wires) pin(number config.Pin, area hw.Area) *pin {
	p := &pin{wire: wire{w, number.String(), area}}
	w.pins = append(w.pins, p)
	return p
}

func (p *pin) open() error {
	if p.PinIO != nil {
		return nil
	}
	opened, err := p.wire.host.Pin(p.wire.name)
	if err == nil {
		p.PinIO = opened
	}
	return p.explain(err)
}

func (p *pin) explain(err error) error {
	if err == nil {
		return nil
	}
	kind, cure := "missing", "check that this is a Raspberry Pi, with Linux 5.10 or later"
	switch {
	case errors.Is(err, hw.ErrBusy):
		kind, cure = "busy", "find its user with gpioinfo, and stop that program or remove that overlay"
	case errors.Is(err, fs.ErrPermission):
		cure = "add this user to the group gpio"
	}
	return fault(p.wire.area, strings.ToLower(p.wire.name), kind, "cannot use %s (%v): %s", p.wire.name, err, cure)
}

func (p *pin) In(pull gpio.Pull, edge gpio.Edge) error {
	if err := p.open(); err != nil {
		return err
	}
	return p.explain(p.PinIO.In(pull, edge))
}

func (p *pin) Out(level gpio.Level) error {
	if err := p.open(); err != nil {
		return err
	}
	return p.explain(p.PinIO.Out(level))
}

// openAll fails only if nothing can work: another program holds every pin, or
// no bus opens. A table without buses is judged by its pins.
func (w *wires) openAll() error {
	var pinErrors, busErrors []error
	busy := 0
	for _, p := range w.pins {
		if f, failed := errors.AsType[hw.Fault](p.open()); failed {
			pinErrors = append(pinErrors, f)
			if f.Kind == "busy" {
				busy++
			}
		}
	}
	if busy > 0 && busy == len(w.pins) {
		return fmt.Errorf("the table is %w: if that is the daemon, stop it with: sudo systemctl stop parlour", hw.ErrBusy)
	}
	for _, b := range w.buses {
		busErrors = append(busErrors, b.open())
	}
	if len(w.buses) == 0 && len(pinErrors) == len(w.pins) {
		busErrors = pinErrors[:1]
	}
	if len(busErrors) == 0 || slices.Contains(busErrors, nil) {
		return nil
	}
	return fmt.Errorf("this machine has none of the table's buses:\n%w\nTo play with no hardware, run: parlour sim", errors.Join(busErrors...))
}

func (w *wires) close() (err error) {
	for _, c := range w.closers {
		err = errors.Join(err, c.Close())
	}
	w.closers = nil
	return err
}
