package hw

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"golang.org/x/sys/unix"
)

func ExampleParseCell() {
	cell, _ := ParseCell("Reed:M10")
	fmt.Println(cell, cell.File, cell.Rank)
	// Output: reed:m10 12 9
}

func FuzzParseCell(f *testing.F) {
	for _, text := range []string{"hall:a1", "reed:p16", "reed:q1", "hall:a0", "hall:"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if cell, err := ParseCell(text); err == nil {
			if again, err := ParseCell(cell.String()); again != cell || err != nil {
				t.Errorf("%q is %v, which is %v, %v", text, cell, again, err)
			}
		}
	})
}

func TestUnderVoltageIsReadAfresh(t *testing.T) {
	dir := t.TempDir()
	if host := (pi{underVoltageAlarm: openAlarm(dir)}); host.UnderVoltage() {
		t.Error("under-voltage with no monitor")
	}
	if err := os.CopyFS(dir, fstest.MapFS{
		"hwmon0/name":            {Data: []byte("cpu_thermal\n")},
		"hwmon1/name":            {Data: []byte("rpi_volt\n")},
		"hwmon1/in0_lcrit_alarm": {},
	}); err != nil {
		t.Fatal(err)
	}
	host := pi{underVoltageAlarm: openAlarm(dir)}
	for _, text := range []string{"0\n", "1\n", "0\n"} {
		os.WriteFile(dir+"/hwmon1/in0_lcrit_alarm", []byte(text), 0o600)
		if host.UnderVoltage() != (text == "1\n") {
			t.Errorf("%q is misread", text)
		}
	}
}

func TestAMissingBusDoesNotExist(t *testing.T) {
	_, spiErr := new(pi).SPI("SPI99.9")
	_, i2cErr := new(pi).I2C("I2C999")
	if !errors.Is(spiErr, fs.ErrNotExist) || !errors.Is(i2cErr, fs.ErrNotExist) {
		t.Error(spiErr, i2cErr)
	}
}

func TestStandardInputIsKept(t *testing.T) {
	before, _ := os.Stdin.Stat()
	for _, replaced := range []bool{false, true} {
		restore := keepStdin()
		unix.Close(0)
		if replaced {
			unix.Open(".", unix.O_RDONLY, 0)
		}
		restore()
		if after, err := os.Stdin.Stat(); err != nil || !os.SameFile(before, after) {
			t.Errorf("replaced %t: it is now %v, %v", replaced, after, err)
		}
	}
}
