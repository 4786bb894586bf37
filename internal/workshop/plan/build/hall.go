package build

import (
	"fmt"
	"slices"
	"strings"

	"parlour/hw"
	"parlour/internal/device/config"
)

const (
	cellsPerMux = 13
	refInput    = 15 // for the self-test, which also wants input 14 at ground
	sensorLoad  = 10 // mA at most, of a DRV5055 (E)
)

func cellName(c hw.Cell) string { return fmt.Sprintf("%c%d", 'a'+c.File, c.Rank+1) }

func (n *Netlist) wireHallBoard(cfg config.Config) {
	h := cfg.Hall
	cells := cfg.Sensors(hw.Hall)
	n.beginSection("Hall board: the regulator and the ADC, on "+h.SPI, cableNote(h.Clock),
		"The 1 kΩ resistors go on the board. They keep it from loading the bus while it has no power.")
	v3 := n.addRegulator(len(cells) * sensorLoad)
	adc := n.add(mcp3008)
	port := spiPorts[h.SPI]
	n.power(adc.pin("VDD"), adc.pin("DGND"), v3, n.ground)
	n.tie(adc, v3, "VREF")
	n.tie(adc, n.ground, "AGND")
	n.across(n.gpio(port.chip), r1k, adc.pin("/CS"))
	n.across(n.gpio(port.clock), r1k, adc.pin("CLK"))
	n.across(n.gpio(port.mosi), r1k, adc.pin("DIN"))
	n.across(n.miso(h.SPI), r1k, adc.pin("DOUT"))
	var selects []pin
	for _, p := range h.Select {
		selects = append(selects, n.series(n.gpio(p), r1k))
	}
	groups := slices.Collect(slices.Chunk(cells, cellsPerMux))
	for channel := len(groups); channel < 8; channel++ { // the ADC's spare channels
		n.join(adc.nth("CH", channel), n.ground)
	}

	sensor := hallSensor(h.Build.Sensor)
	for channel, group := range groups {
		n.beginSection(fmt.Sprintf("Hall board: multiplexer %d and its sensors", channel), facingNote(group, h.Reversed))
		mux := n.add(cd4067)
		n.power(mux.pin("VCC"), mux.pin("GND"), v3, n.ground)
		n.tie(mux, n.ground, "/E")
		for line, p := range selects {
			n.join(p, mux.nth("S", line))
		}
		n.join(mux.pin("COM"), adc.nth("CH", channel))
		n.across(mux.pin("COM"), r100k, n.ground) // or a broken wire would read as the input before it
		for input := len(group); input < refInput; input++ {
			n.join(mux.nth("I", input), n.ground)
		}
		n.join(mux.nth("I", refInput), adc.pin("VREF"))
		for input, cell := range group {
			s := n.addAs("H-"+cellName(cell), sensor)
			n.join(s.pin("OUT"), mux.nth("I", input))
			n.power(s.pin("VCC"), s.pin("GND"), v3, n.ground)
		}
	}
}

// facingNote says which way up the sensors of some cells lie.
func facingNote(cells, reversed []hw.Cell) string {
	var down []string
	for _, cell := range cells {
		if slices.Contains(reversed, cell) {
			down = append(down, cellName(cell))
		}
	}
	if down == nil {
		return "Each sensor lies with its marked face up."
	}
	return "Each sensor lies with its marked face up, but for " + strings.Join(down, ", ") + "."
}
