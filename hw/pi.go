package hw

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
	"periph.io/x/conn/v3/driver/driverreg"
	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/i2c"
	"periph.io/x/conn/v3/spi"
	"periph.io/x/host/v3/gpioioctl"
	"periph.io/x/host/v3/sysfs"
)

// pi is the real host. It uses only periph's drivers for the kernel's own
// interfaces: they are alike on every Pi, need no root, and lock each pin
// against a second program.
type pi struct {
	underVoltageAlarm *os.File // nil if the kernel reports no under-voltage
	alarmBuffer       [1]byte
}

// Open returns the computer that the program runs on. It finds the pins now, and
// each bus when it is asked for. Call it while no other goroutine opens files: on
// a Pi 5 periph closes descriptors that are not its own.
func Open() (Host, error) {
	restoreStdin := keepStdin()
	defer restoreStdin()
	if _, err := driverreg.Init(); err != nil {
		return nil, fmt.Errorf("starting periph: %w", err)
	}
	return &pi{underVoltageAlarm: openAlarm("/sys/class/hwmon")}, nil
}

// keepStdin returns a function that puts standard input back. periph closes it on
// a Pi 5 when it drops the duplicate gpiochip4, and another of its drivers, which
// start together, may by then have opened a file in its place.
func keepStdin() (restore func()) {
	saved, err := unix.Dup(0)
	if err != nil {
		return func() {}
	}
	return func() {
		unix.Dup2(saved, 0)
		unix.Close(saved)
	}
}

// openAlarm opens the file in which the Pi's kernel reports under-voltage. It returns nil if there is none.
func openAlarm(hwmon string) *os.File {
	names, _ := filepath.Glob(filepath.Join(hwmon, "*", "name"))
	for _, path := range names {
		if name, _ := os.ReadFile(path); strings.TrimSpace(string(name)) == "rpi_volt" {
			alarm, _ := os.Open(filepath.Join(filepath.Dir(path), "in0_lcrit_alarm"))
			return alarm
		}
	}
	return nil
}

func (p *pi) UnderVoltage() bool {
	n, _ := p.underVoltageAlarm.ReadAt(p.alarmBuffer[:], 0) // a nil file reads nothing
	return n == 1 && p.alarmBuffer[0] == '1'
}

func (*pi) SPIBufferSize() int {
	text, _ := os.ReadFile("/sys/module/spidev/parameters/bufsiz")
	if size, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil {
		return size
	}
	return 4096 // the kernel's default
}

// SPI does not use periph's registry, which knows only the nodes that were there at the start.
func (*pi) SPI(name string) (spi.PortCloser, error) {
	var bus, chip int
	if _, err := fmt.Sscanf(name, "SPI%d.%d", &bus, &chip); err != nil {
		return nil, fmt.Errorf("%q is not an SPI port: %w", name, fs.ErrNotExist)
	}
	if err := checkAccess("/dev/" + Node(name)); err != nil {
		return nil, err
	}
	port, err := sysfs.NewSPI(bus, chip)
	if err != nil {
		return nil, err
	}
	// periph hides its descriptor, so spidev needs one of its own for long messages.
	fd, err := unix.Open("/dev/"+Node(name), unix.O_RDWR|unix.O_CLOEXEC, 0)
	if err != nil {
		port.Close()
		return nil, err
	}
	return &spidev{PortCloser: port, fd: fd}, nil
}

func (*pi) I2C(name string) (i2c.BusCloser, error) {
	var number int
	if _, err := fmt.Sscanf(name, "I2C%d", &number); err != nil {
		return nil, fmt.Errorf("%q is not an I²C bus: %w", name, fs.ErrNotExist)
	}
	if err := checkAccess("/dev/" + Node(name)); err != nil {
		return nil, err
	}
	bus, err := sysfs.NewI2C(number)
	if err != nil {
		return nil, err
	}
	return bus, nil
}

// Pin finds a line by its number on the header's chip, because kernels differ in how they number the chips and name the
// lines.
func (*pi) Pin(name string) (gpio.PinIO, error) {
	number, err := strconv.Atoi(strings.TrimPrefix(name, "GPIO"))
	for _, chip := range gpioioctl.Chips {
		isHeader := strings.HasPrefix(chip.Label(), "pinctrl-")
		hasLine := err == nil && 0 <= number && number < chip.LineCount()
		if isHeader && hasLine {
			return claim(chip.ByNumber(number))
		}
	}
	// periph leaves out a chip that it cannot open, so find out whether that is the cause.
	if err := checkAccess("/dev/gpiochip0"); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
}

// claim takes hold of a line by making it an input. If the first use were an Out that failed, periph would wrongly
// believe that it held the line.
func claim(line *gpioioctl.GPIOLine) (gpio.PinIO, error) {
	err := line.In(gpio.PullNoChange, gpio.NoEdge)
	switch {
	case err == nil:
		return line, nil
	case strings.HasSuffix(err.Error(), unix.EBUSY.Error()): // periph keeps only the text of the error
		return nil, ErrBusy
	}
	return nil, err
}

// checkAccess returns the reason that a node cannot be opened, as an error that errors.Is can match. periph would give
// only text.
func checkAccess(path string) error {
	if err := unix.Access(path, unix.R_OK|unix.W_OK); err != nil {
		return &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return nil
}
