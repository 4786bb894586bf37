package rig

import (
	"testing"

	"parlour/hw"
	"parlour/internal/config"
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
