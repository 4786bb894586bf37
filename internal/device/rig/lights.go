package rig

import (
	"fmt"

	"parlour/hw"
	"parlour/hw/ledstrip"
	"parlour/internal/device/config"
	"parlour/leds"
)

// newChains returns the table's LED chains. It refuses one whose frame spidev
// cannot send in one piece: with a gap, the LEDs would take it for two.
func newChains(cfg config.Config, w *wires) (chains []leds.Chain, err error) {
	for _, c := range cfg.Chains() {
		bus, have := w.spi(c.SPI, c.Clock, hw.LightsArea), w.host.SPIBufferSize()
		strip := ledstrip.NewAPA102(bus, len(c.LEDs))
		if config.OneWire(c.Chip) {
			strip, bus.clock = ledstrip.NewOneWire(bus, len(c.LEDs), c.Chip == config.SK6812), ledstrip.OneWireClock
		}
		if c.Chip == config.WS2812B && room(strip) > have { // the shorter frame does, but for a Pi 5
			strip, bus.clock = ledstrip.NewWS2812B(bus, len(c.LEDs)), ledstrip.WS2812BClock
		}
		if need := room(strip); need > have {
			return nil, fmt.Errorf("the %d LEDs on %s need a frame of %d bytes, and spidev's buffer holds %d: add spidev.bufsiz=32768 to /boot/firmware/cmdline.txt and reboot",
				len(c.LEDs), c.SPI, need, have)
		}
		chain := leds.Chain{Drawer: strip}
		for _, led := range c.LEDs {
			chain.LEDs = append(chain.LEDs, source(led).Reordered(config.UsualOrder(c.Chip), led.ColourOrder))
		}
		chains = append(chains, chain)
	}
	return chains, nil
}

// room is how much of spidev's buffer a frame takes.
func room(strip *ledstrip.Strip) int {
	const block = 128 // arm64 rounds each transfer up to this
	return (strip.FrameSize() + block - 1) / block * block
}

func source(led config.LED) leds.LED {
	switch {
	case led.Ring >= 0:
		return leds.RingLED(led.Ring)
	case led.Cell != config.Unused:
		return leds.CellLED(led.Cell)
	}
	return leds.LED{}
}
