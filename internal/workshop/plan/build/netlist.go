// Package build turns a configuration into what a maker needs: the wires to solder, the parts
// to order and the files to cut and print.
//
// A part is a thing in a catalogue, a component is one of them on the table, and a wire joins
// two components' pins. Lengths are in mm. All is calculated, and (E) marks an estimate.
package build

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"parlour/internal/device/config"
)

// Netlist is every component of a table, and every wire between them.
type Netlist struct {
	components []*component
	sections   []*section
	numbered   map[string]int // how many labels each letter has had

	pi             *component
	ground, v3, v5 pin          // the Pi's ground, 3.3 V and 5 V
	pulledUp       map[pin]bool // the MISO pins that have their resistor
}

// section is a group of wires that are listed under one title.
type section struct {
	title string
	notes []string
	wires []wire
}

type wire struct{ from, to pin }

type component struct {
	label string // such as "U3" or "SW-c4"
	*part
}

type pin struct {
	*component
	number int
}

// Wire works out a table's netlist. It refuses a table that no wiring would make work.
func Wire(cfg config.Config) (*Netlist, error) {
	if err := cmp.Or(checkPorts(cfg), checkSwitches(cfg.Reed)); err != nil {
		return nil, err
	}
	n := &Netlist{numbered: map[string]int{}, pulledUp: map[pin]bool{}}
	n.pi = n.addAs("Pi", raspberryPi)
	n.v3, n.v5, n.ground = pin{n.pi, 1}, pin{n.pi, 2}, pin{n.pi, 6}
	if cfg.Hall.Fitted {
		n.wireHallBoard(cfg)
	}
	if cfg.Reed.Fitted {
		n.wireReedBoard(cfg)
	}
	n.wireLEDs(cfg)
	n.wireControls(cfg)
	return n, nil
}

// pin finds a pin by name. The names are all this package's own, so a wrong one is a bug.
func (c *component) pin(name string) pin {
	i := slices.Index(c.pins, name)
	if i < 0 {
		panic(c.what + " has no pin " + name)
	}
	return pin{c, i + 1}
}

// numberedPin finds a pin such as CH3.
func (c *component) numberedPin(prefix string, i int) pin { return c.pin(fmt.Sprint(prefix, i)) }

func (p pin) name() string { return p.pins[p.number-1] }

func (p pin) String() string {
	text := fmt.Sprintf("%s pin %d", p.label, p.number)
	if p.value != "" {
		text = fmt.Sprintf("%s (%s) pin %d", p.label, p.value, p.number)
	}
	if p.name() != fmt.Sprint(p.number) {
		text += " " + p.name()
	}
	return text
}

// add adds a component with the next numbered label, such as "R12".
func (n *Netlist) add(p *part) *component {
	n.numbered[p.letter]++
	return n.addAs(fmt.Sprint(p.letter, n.numbered[p.letter]), p)
}

func (n *Netlist) addAs(label string, p *part) *component {
	c := &component{label, p}
	n.components = append(n.components, c)
	return c
}

// beginSection starts the section that the next wires are listed in.
func (n *Netlist) beginSection(title string, notes ...string) {
	n.sections = append(n.sections, &section{title: title, notes: notes})
}

func (n *Netlist) join(from, to pin) {
	s := n.sections[len(n.sections)-1]
	s.wires = append(s.wires, wire{from, to})
}

// tie joins several of a component's pins to one rail.
func (n *Netlist) tie(c *component, rail pin, names ...string) {
	for _, name := range names {
		n.join(c.pin(name), rail)
	}
}

// addInSeries joins one leg of a new two-legged part to a pin, and returns its other leg.
func (n *Netlist) addInSeries(from pin, p *part) pin {
	c := n.add(p)
	n.join(from, pin{c, 1})
	return pin{c, 2}
}

// addBetween puts a new part with two legs between two pins.
func (n *Netlist) addBetween(from pin, p *part, to pin) { n.join(n.addInSeries(from, p), to) }

// power feeds a chip, and puts a capacitor at its pins.
func (n *Netlist) power(plus, minus, supply, ground pin) {
	n.join(plus, supply)
	n.join(minus, ground)
	n.addBetween(plus, c100n, minus)
}

// addRegulator returns a new 3.3 V rail for a load in mA, which the Pi's own rail could not supply.
func (n *Netlist) addRegulator(load int) pin {
	const mostLinear = 400 // mA; beyond it the regulator would run hot
	p := linearRegulator
	if load > mostLinear {
		p = switchingRegulator
	}
	r := n.add(p)
	n.join(r.pin("VIN"), n.v5)
	n.join(r.pin("GND"), n.ground)
	n.addBetween(r.pin("VIN"), c10u, r.pin("GND"))
	n.addBetween(r.pin("VOUT"), c10u, r.pin("GND"))
	return r.pin("VOUT")
}

// Write lists every wire.
func (n *Netlist) Write(w io.Writer) error {
	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(t, "Calculated from the configuration: no table has been built. (E) marks an estimate.")
	fmt.Fprintln(t, "The Pi's pins are counted along its header. Wires to one pin may share a rail. A / marks a pin that is active low.")
	for _, s := range n.sections {
		fmt.Fprintf(t, "\n%s\n", s.title)
		for _, note := range s.notes {
			fmt.Fprintf(t, "  %s\n", note)
		}
		for _, w := range s.wires {
			fmt.Fprintf(t, "    %s\tto  %s\n", w.from, w.to)
		}
	}
	return t.Flush()
}
