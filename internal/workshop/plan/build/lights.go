package build

import (
	"fmt"
	"math"
	"slices"

	"parlour/internal/device/config"
)

// gate is a quarter of a 74x125.
type gate struct{ enable, in, out pin }

// buffers adds and powers enough 74x125 chips for count gates, and ties off the gates that are left over.
func (n *Netlist) buffers(p *part, count int, supply, ground pin) (gates []gate) {
	for len(gates) < count {
		chip := n.add(p)
		n.power(chip.pin("VCC"), chip.pin("GND"), supply, ground)
		for i := 1; i <= 4; i++ {
			gates = append(gates, gate{chip.numberedPin("/OE", i), chip.numberedPin("A", i), chip.numberedPin("Y", i)})
		}
	}
	for _, spare := range gates[count:] {
		n.join(spare.enable, supply)
		n.join(spare.in, ground)
	}
	return gates[:count]
}

// fuseFor is the smallest usual fuse, in A, with a quarter to spare over a limit in mA.
func fuseFor(limit int) float64 {
	sizes := []float64{2, 3, 4, 5, 7.5, 10, 15, 20, 25, 30, 40}
	i, _ := slices.BinarySearch(sizes, 1.25*float64(limit)/1000)
	return sizes[min(i, len(sizes)-1)]
}

// signal is a wire that runs along a chain, in at one pin of each LED and out at another.
type signal struct {
	source  config.Pin
	in, out string
}

func signals(chain config.Chain) []signal {
	port := spiPorts[chain.SPI]
	if config.OneWire(chain.Chip) {
		return []signal{{port.mosi, "DI", "DO"}}
	}
	return []signal{{port.mosi, "DI", "DO"}, {port.clock, "CI", "CO"}}
}

// wireLEDs wires the LEDs' own supply and a level shifter, and then each chain. A port's chip select enables its gates
// of the level shifter, so that two chains can share a bus.
func (n *Netlist) wireLEDs(cfg config.Config) {
	chains := cfg.Chains()
	if chains == nil {
		return
	}
	count := 0 // each signal needs a gate of the level shifter
	for _, chain := range chains {
		count += len(signals(chain))
	}
	n.beginSection("LEDs: the supply and the level shifter",
		"Join the two grounds, and never the two 5 V. The fuse goes at the supply, and the wire must carry more than the fuse.")
	amps := fuseFor(cfg.Table.CurrentLimit)
	ps := n.add(supply(math.Ceil(1.5 * amps)))
	ledSupply := n.addInSeries(ps.pin("+"), fuse(amps))
	ground := ps.pin("-")
	n.join(ground, n.ground)
	n.addBetween(ledSupply, c1000u, ground)
	gates := n.buffers(ahct125, count, ledSupply, ground)

	for _, chain := range chains {
		n.beginSection(fmt.Sprintf("LEDs: the chain of %d on %s", len(chain.LEDs), chain.SPI), cableNote(chain.Clock),
			"On strip, go by the names on the pads: it already joins each LED to the next. Feed a long chain at both ends.")
		lines := signals(chain)
		ends := make([]pin, len(lines)) // where each signal has got to
		for i, line := range lines {
			g := gates[i]
			n.join(n.gpio(spiPorts[chain.SPI].chipSelect), g.enable)
			n.join(n.gpio(line.source), g.in)
			n.addBetween(g.out, r10k, ground) // or it would float between frames, and light LEDs at random
			ends[i] = n.addInSeries(g.out, r68)
		}
		gates = gates[len(lines):]
		for _, place := range chain.LEDs {
			led := n.addLED(cfg, chain, place)
			for i, line := range lines {
				n.join(ends[i], led.pin(line.in))
				ends[i] = led.pin(line.out)
			}
			n.tie(led, ledSupply, "VCC")
			n.tie(led, ground, "GND")
		}
	}
}

// addLED labels an LED by where it lies. The ring's are counted clockwise from 0 at north.
func (n *Netlist) addLED(cfg config.Config, chain config.Chain, led config.LED) *component {
	switch {
	case led.Ring >= 0:
		return n.addAs(fmt.Sprint("LED-ring:", led.Step), ledChips[cfg.Ring.Chip])
	case led.Cell == config.Unused:
		return n.add(ledChips[chain.Chip])
	}
	return n.addAs("LED-"+led.Cell.String(), ledChips[cfg.Board(led.Cell.Board).LEDs.Chip])
}
