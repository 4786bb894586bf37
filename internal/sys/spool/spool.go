// Package spool lets the loop write to a pipe or a disk without waiting for it.
package spool

import (
	"cmp"
	"errors"
	"io"
	"sync"
	"time"
)

const (
	maxWaiting   = 1 << 20     // bytes that may wait to be written
	closeTimeout = time.Second // how long Close waits
)

var errBehind = errors.New("output was dropped because its reader fell behind")

// Writer hands each Write on whole and in order, from a goroutine of its own.
// When the reader is a megabyte behind, further writes are dropped whole.
type Writer struct {
	wake, done chan struct{}
	lost       func(error)

	mu      sync.Mutex
	waiting []byte
	err     error
	losing  bool // the last write was lost
	closed  bool
}

// New returns a Writer to out. If lost is not nil, it is called each time that output begins to be lost. It must not
// block.
func New(out io.Writer, lost func(error)) *Writer {
	w := &Writer{lost: lost, wake: make(chan struct{}, 1), done: make(chan struct{})}
	go w.drain(out)
	return w
}

// Write never blocks and never fails. Close reports whether anything was lost.
func (w *Writer) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.waiting) > maxWaiting || w.closed {
		w.record(errBehind)
		return len(p), nil
	}
	w.waiting = append(w.waiting, p...)
	select {
	case w.wake <- struct{}{}:
	default: // the goroutine has been woken already
	}
	return len(p), nil
}

func (w *Writer) drain(out io.Writer) {
	defer close(w.done)
	var batch []byte
	for range w.wake {
		w.mu.Lock()
		batch, w.waiting = w.waiting, batch[:0] // the two buffers take turns
		w.mu.Unlock()
		if len(batch) > 0 {
			_, err := out.Write(batch)
			w.mu.Lock()
			w.record(err)
			w.mu.Unlock()
		}
	}
}

// record notes the outcome of a write. The caller holds mu.
func (w *Writer) record(err error) {
	if err != nil && !w.losing && w.lost != nil {
		w.lost(err)
	}
	w.err = cmp.Or(err, w.err)
	w.losing = err != nil
}

// Close waits a second at most for what is left to be written.
func (w *Writer) Close() error {
	w.mu.Lock()
	w.closed = true
	close(w.wake)
	w.mu.Unlock()
	select {
	case <-w.done:
		w.mu.Lock()
		defer w.mu.Unlock()
		return w.err
	case <-time.After(closeTimeout):
		return errBehind
	}
}
