// Package hw names the parts of a table and opens a Raspberry Pi's buses and pins.
//
// A table has up to two boards of cells. A cell is one sensor and the LED beside
// it. A part is anything that can break, and a fault says which has and what to
// do about it. A host is whatever stands behind periph's interfaces: the Pi, or
// the model in hw/sim. Each chip's driver is a sub-package.
package hw
