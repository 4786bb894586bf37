package rig

import (
	"strings"
	"testing"

	"parlour/hw"
	"parlour/internal/device/config"
	"parlour/leds"
	"parlour/sensors"
)

// Without its pull-down, an open input reads as the one before it, which is the pawn's.
func TestABrokenHallWireIsNamedAndLandsNoPawn(t *testing.T) {
	for _, mux := range []string{"floating", ""} {
		b := start(t, config.Reference())
		if b.Fault("hall:b1", "open"); mux != "" {
			b.Fault("mux0", mux)
		}
		b.place("hall:a1", hw.Round)
		b.expect("hall:a1 round")
		b.run(5000 * ms)
		b.expect()
		b.expectFaults("hall:b1")
		b.Mend("hall:b1")
		b.run(5000 * ms)
		b.expectFaults()
	}
}

func TestAnUnpluggedHallBoardIsNotTwoDeadMultiplexers(t *testing.T) {
	b := start(t, config.Reference())
	b.Fault("adc", "unplugged")
	b.run(1000 * ms)
	b.expectFaults("adc")
}

func TestAMissingRegisterChainIsNoEmptyBoard(t *testing.T) {
	b := start(t, parse(t, "[reed]\ndriver = '74hc165'"))
	b.place("reed:m10", hw.Round)
	b.expect("reed:m10 round")
	b.Fault("registers", "absent")
	b.run(1000 * ms)
	b.expect()
	b.expectFaults("registers")
}

func TestARankThatHasNotSettledShowsOnTheNext(t *testing.T) {
	const matrix = "[reed]\ndriver = '74hc595'\nfiles = 2\nranks = 2\nfile_pins = ['GPIO2', 'GPIO3']\n"
	for settling, want := range map[string]string{"200us": "reed:a1 round", "50us": "reed:a2 round"} {
		b := build(t, parse(t, matrix+"settling = '200us'")).boot(parse(t, matrix+"settling = '"+settling+"'"), sensors.Calibration{})
		b.place("reed:a1", hw.Round)
		b.expect(want)
	}
}

// A chain that fitted spidev's buffer at three bits a symbol must go on working.
func TestALongOneWireChainGetsTheShorterFrame(t *testing.T) {
	const wire = "chip = 'ws2812b'\nspi = 'SPI1.0'\n"
	cfg := parse(t, "[hall]\nfiles = 13\nranks = 8\n[hall.leds]\n"+wire+"[reed]\nfiles = 16\nranks = 16\n[reed.leds]\n"+wire+"[ring]\n"+wire)
	b := start(t, cfg)
	b.rig.Show(b.now, paint(func(int) leds.Colour { return leds.Colour{R: 90} }))
	if lit, complaints := len(b.Lit()), b.Stats().Complaints; lit != 384 || len(complaints) > 0 {
		t.Errorf("%d LEDs are lit, with complaints %v", lit, complaints)
	}
}

func TestAnOverlayTakesTheSelectsBeforeItsOwn(t *testing.T) {
	_, err := config.Parse("t.toml", []byte("[reed]\n[ring]\nfitted = false\n[buzzer]\npin = 'GPIO18'"))
	if err == nil || !strings.Contains(err.Error(), "GPIO18 is used twice, by SPI1.0") {
		t.Error(err)
	}
}
