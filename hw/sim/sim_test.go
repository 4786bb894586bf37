package sim_test

import (
	"bytes"
	"fmt"
	"image/color"
	"strings"
	"sync"
	"testing"
	"time"

	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"

	"parlour/hw"
	"parlour/hw/sim"
)

var hall, reed = hw.Cell{Board: hw.Hall}, hw.Cell{Board: hw.Reed}

// small returns a table with one of everything.
func small(clock func() time.Duration) *sim.Table {
	return sim.New(sim.Wiring{
		Hall: &sim.HallBoard{SPI: "SPI0.0", Select: [4]int{22, 23, 24, 25}, Cells: []hw.Cell{hall}},
		Reed: &sim.ReedBoard{Bus: "SPI0.1", FileAddress: 1, Reset: 27, RankPins: []int{0}, FilePins: []int{9}, Cells: []hw.Cell{reed}},
		Chains: []sim.Chain{
			{SPI: "SPI1.0", LEDs: []sim.LED{{Name: "ring:0", Order: "bgr"}}},
			{SPI: "SPI1.1", WS2812B: true, LEDs: []sim.LED{{Name: "reed:a1", Order: "grb"}}},
		},
		Buttons: [3]int{5, 6, 16},
		Buzzer:  12,
	}, clock)
}

func still() time.Duration { return 0 }

// connect returns a function that sends a frame and returns the answer.
func connect(t *testing.T, table *sim.Table, name string, clock physic.Frequency) func(...byte) []byte {
	port, err := table.SPI(name)
	if err != nil {
		t.Fatal(err)
	}
	conn, err := port.Connect(clock, spi.Mode0, 8)
	if err != nil {
		t.Fatal(err)
	}
	return func(out ...byte) []byte {
		in := make([]byte, len(out))
		if err := conn.Tx(out, in); err != nil {
			t.Fatal(err)
		}
		return in
	}
}

func expect(t *testing.T, what string, got []byte, want ...byte) {
	t.Helper()
	if !bytes.Equal(got, want) {
		t.Errorf("%s: got %x, want %x", what, got, want)
	}
}

func TestTheADCCountsFromTheStartBit(t *testing.T) {
	table := small(still)
	tx := connect(t, table, "SPI0.0", physic.MegaHertz)
	for _, name := range []string{"GPIO22", "GPIO23", "GPIO24", "GPIO25"} {
		pin, _ := table.Pin(name)
		pin.Out(gpio.High)
	}
	expect(t, "VREF", tx(0x01, 0x80, 0), 0xff, 0xfb, 0xff)
	expect(t, "VREF, both ways round", tx(0xc0, 0, 0, 0), 0xfd, 0xff, 0xff, 0xc0)
	expect(t, "an unused channel", tx(0x01, 0xf0, 0), 0xff, 0xf8, 0)
	table.Fault("ADC", "Absent")
	expect(t, "no chip", tx(0x01, 0xf0, 0), 0xff, 0xff, 0xff)
}

func TestExpandersAndBounce(t *testing.T) {
	var now time.Duration
	table := small(func() time.Duration { return now })
	tx := connect(t, table, "SPI0.1", 8*physic.MegaHertz)
	expect(t, "address 1 before HAEN", tx(0x43, 0x0a, 0)[2:], 0xff)
	tx(0x40, 0x0a, 0x08)
	expect(t, "address 1 after HAEN", tx(0x43, 0x0a, 0)[2:], 0x08)

	tx(0x40, 0x00, 0xfe)
	table.Place(reed, hw.Round)
	seen := map[byte]bool{}
	for range 20 {
		seen[tx(0x43, 0x13, 0)[2]] = true
	}
	if len(seen) != 2 {
		t.Error("the reed does not bounce")
	}
	now += time.Millisecond
	expect(t, "a closed reed", tx(0x43, 0x12, 0, 0)[2:], 0xff, 0xfd)

	table.Fault("files", "reset")
	expect(t, "address 1 after a brown-out", tx(0x43, 0x0a, 0)[2:], 0xff)
	expect(t, "address 0, with both answering", tx(0x41, 0x0a, 0)[2:], 0x00)
}

func TestLEDsShowWhatTheyDecoded(t *testing.T) {
	table := small(still)
	tx := connect(t, table, "SPI1.0", 4*physic.MegaHertz)
	tx(0, 0, 0, 0, 0xff, 1, 2, 255, 0, 0)
	if len(table.Lit()) != 0 || len(table.Stats().Complaints) != 1 {
		t.Error("a frame with too few zeros shows at once, or draws no complaint")
	}
	tx(0, 0, 0, 0, 0, 0, 0, 0, 0)
	zero, one := []byte{0x92, 0x49, 0x24}, []byte{0x92, 0x49, 0x26}
	connect(t, table, "SPI1.1", 2400*physic.KiloHertz)(bytes.Join([][]byte{one, zero, zero, make([]byte, 84)}, nil)...)
	if lit := table.Lit(); lit["ring:0"] != (color.RGBA{255, 2, 1, 255}) || lit["reed:a1"] != (color.RGBA{0, 1, 0, 255}) {
		t.Error("lit:", lit)
	}
	if table.PowerCut(); len(table.Lit()) != 0 || table.Stats().PeakMilliamps != 22 {
		t.Error("after a power cut:", table.Lit(), table.Stats())
	}
}

func TestAChipThatIsClockedTooFastComplains(t *testing.T) {
	table := small(still)
	expect(t, "the ADC", connect(t, table, "SPI0.0", 8*physic.MegaHertz)(0x01, 0x80, 0), 0xff, 0xff, 0xff)
	if len(table.Stats().Complaints) != 1 {
		t.Error(table.Stats())
	}
}

func TestFaultsThatDoNotExist(t *testing.T) {
	for _, c := range [][3]string{
		{"hall:b1", "dead", "no part"},
		{"mux1", "dead", "no part"},
		{"reed:a1", "weak", "stuck, dead, noisy"},
		{"adc", "", "no kind"},
		{"drift", "warm", "number of counts"},
	} {
		if err := small(still).Fault(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("fault %s %s gives %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestHandsAndDriversMayRace(t *testing.T) {
	table := small(still)
	tx := connect(t, table, "SPI0.1", physic.MegaHertz)
	var wg sync.WaitGroup
	for _, f := range []func(){func() { tx(0x41, 0x12, 0) }, func() { table.Place(reed, hw.Round) }, func() { table.Lit() }, table.PowerCut} {
		wg.Go(func() {
			for range 100 {
				f()
			}
		})
	}
	if wg.Wait(); table.Stats().Calls["spidev0.1"] != 100 {
		t.Error(table.Stats())
	}
}

func Example() {
	table := sim.New(sim.Wiring{Buttons: [3]int{5, 6, 16}, Buzzer: 12}, func() time.Duration { return 0 })
	pin, _ := table.Pin("GPIO5")
	pin.In(gpio.PullUp, gpio.NoEdge)
	fmt.Println(pin.Read())
	table.SetButton(hw.OK, true)
	fmt.Println(pin.Read())
	// Output:
	// High
	// Low
}
