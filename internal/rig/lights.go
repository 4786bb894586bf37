package rig

import (
	"fmt"

	"parlour/hw"
	"parlour/hw/ledstrip"
	"parlour/internal/config"
	"parlour/leds"
)

// newChains returns the table's LED chains. It refuses one whose frame spidev
// cannot send in one piece: with a gap, the LEDs would take it for two.
func newChains(cfg config.Config, w *wires) (chains []leds.Chain, err error) {
	for _, c := range cfg.Chains() {
		newStrip, clock := ledstrip.NewAPA102, ledstrip.APA102Clock
		if c.WS2812B {
			newStrip, clock = ledstrip.NewWS2812B, ledstrip.WS2812BClock
		}
		strip := newStrip(w.spi(c.SPI, clock, hw.LightsArea), len(c.LEDs))
		const block = 128 // arm64 rounds each transfer up to this
		if need, have := (strip.FrameSize()+block-1)/block*block, w.host.SPIBufferSize(); need > have {
			return nil, fmt.Errorf("the %d LEDs on %s need a frame of %d bytes, and spidev's buffer holds %d: add spidev.bufsiz=32768 to /boot/firmware/cmdline.txt and reboot",
				len(c.LEDs), c.SPI, need, have)
		}
		chain := leds.Chain{Drawer: strip}
		for _, led := range c.LEDs {
			chain.LEDs = append(chain.LEDs, source(led).Reordered(config.UsualOrder(c.WS2812B), led.ColourOrder))
		}
		chains = append(chains, chain)
	}
	return chains, nil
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
