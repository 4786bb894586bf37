package hw

import (
	"errors"
	"strings"

	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/i2c"
	"periph.io/x/conn/v3/spi"
)

// Host is the computer that a table is wired to. If it cannot open a bus or a pin, the error matches fs.ErrNotExist,
// fs.ErrPermission or ErrBusy where one of those is the reason. The caller may try again later.
type Host interface {
	SPI(name string) (spi.PortCloser, error) // such as "SPI0.1"
	I2C(name string) (i2c.BusCloser, error)  // such as "I2C1"
	Pin(name string) (gpio.PinIO, error)     // such as "GPIO22"

	// UnderVoltage reports whether the host's own supply is too low.
	UnderVoltage() bool

	// SPIBufferSize is the most bytes that one SPI message can hold.
	SPIBufferSize() int
}

// ErrBusy says that another program or a kernel driver holds a pin.
var ErrBusy = errors.New("in use by another program")

// Node is a bus's name in /dev, which is also its name in a Fault: "spidev0.1" for "SPI0.1", and "i2c-1" for "I2C1".
func Node(bus string) string {
	if number, ok := strings.CutPrefix(bus, "I2C"); ok {
		return "i2c-" + number
	}
	return "spidev" + strings.TrimPrefix(bus, "SPI")
}
