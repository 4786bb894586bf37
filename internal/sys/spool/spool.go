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
	limit    = 1 << 20     // bytes waiting
	patience = time.Second // of Close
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

// New begins to spool to out. Lost, which may be nil and must not wait, is told when
// output begins to be lost.
func New(out io.Writer, lost func(error)) *Writer {
	w := &Writer{lost: lost, wake: make(chan struct{}, 1), done: make(chan struct{})}
	go w.drain(out)
	return w
}

// Write never waits and never fails; Close tells what was lost.
func (w *Writer) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.waiting) > limit || w.closed {
		w.note(errBehind)
		return len(p), nil
	}
	w.waiting = append(w.waiting, p...)
	select {
	case w.wake <- struct{}{}:
	default:
	}
	return len(p), nil
}

func (w *Writer) drain(out io.Writer) {
	defer close(w.done)
	var batch []byte
	for range w.wake {
		w.mu.Lock()
		batch, w.waiting = w.waiting, batch[:0]
		w.mu.Unlock()
		if len(batch) > 0 {
			_, err := out.Write(batch)
			w.mu.Lock()
			w.note(err)
			w.mu.Unlock()
		}
	}
}

func (w *Writer) note(err error) {
	if err != nil && !w.losing && w.lost != nil {
		w.lost(err)
	}
	w.err, w.losing = cmp.Or(err, w.err), err != nil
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
	case <-time.After(patience):
		return errBehind
	}
}
