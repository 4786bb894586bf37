package hw

import (
	"runtime"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"
)

// periphPackets is the most packets that periph sends without allocating.
const periphPackets = 4

// spidev is periph's SPI port, but sends longer messages itself. A reed scan is one such
// message, hundreds of times a second, and would otherwise keep the garbage collector busy.
type spidev struct {
	spi.PortCloser
	fd    int // a second descriptor of the same node, since periph hides its own
	limit physic.Frequency
}

func (p *spidev) LimitSpeed(f physic.Frequency) error {
	err := p.PortCloser.LimitSpeed(f)
	if err == nil {
		p.limit = f
	}
	return err
}

func (p *spidev) Connect(f physic.Frequency, mode spi.Mode, bits int) (spi.Conn, error) {
	conn, err := p.PortCloser.Connect(f, mode, bits)
	if err != nil || mode&(spi.HalfDuplex|spi.NoCS) != 0 {
		return conn, err
	}
	return &spidevConn{Conn: conn, port: p, clock: f, bits: uint8(bits)}, nil
}

func (p *spidev) Close() error {
	unix.Close(p.fd)
	p.fd = -1
	return p.PortCloser.Close()
}

// transfer is Linux's struct spi_ioc_transfer.
type transfer struct {
	out, in        uint64
	length, hz     uint32
	_              uint16 // delay_usecs
	bits, csChange uint8
	_              uint32
}

// spidevConn is a connection through a spidev.
type spidevConn struct {
	spi.Conn
	port  *spidev
	clock physic.Frequency
	bits  uint8

	mu        sync.Mutex
	transfers [32]transfer // all that spidev's usual buffer holds
}

// TxPackets sends a long run of plain exchanges with one ioctl of its own, and leaves everything else to periph.
func (c *spidevConn) TxPackets(packets []spi.Packet) error {
	if len(packets) <= periphPackets || len(packets) > len(c.transfers) {
		return c.Conn.TxPackets(packets)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	clock := c.clock
	if limit := c.port.limit; limit != 0 && (clock == 0 || limit < clock) {
		clock = limit
	}
	for i, p := range packets {
		isExchange := len(p.W) > 0 && len(p.R) == len(p.W)
		hasOptions := p.KeepCS || p.BitsPerWord != 0
		if !isExchange || hasOptions {
			return c.Conn.TxPackets(packets)
		}
		c.transfers[i] = transfer{
			out:      address(p.W),
			in:       address(p.R),
			length:   uint32(len(p.W)),
			hz:       uint32(clock / physic.Hertz),
			bits:     c.bits,
			csChange: 1, // raise the chip select between transfers
		}
	}
	c.transfers[len(packets)-1].csChange = 0 // on the last transfer it means the opposite: keep the select low

	// This is Linux's SPI_IOC_MESSAGE(n): the direction, the size of the argument and spidev's magic letter.
	const write = 1 << 30
	size := uintptr(len(packets)) * unsafe.Sizeof(transfer{})
	request := write | size<<16 | 'k'<<8
	_, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(c.port.fd), request, uintptr(unsafe.Pointer(&c.transfers)))
	runtime.KeepAlive(packets) // the transfers hold their buffers only as numbers
	if errno != 0 {
		return errno
	}
	return nil
}

func address(b []byte) uint64 { return uint64(uintptr(unsafe.Pointer(&b[0]))) }
