package spool

import (
	"bytes"
	"sync"
)

const tailSize = 64 << 10

// Tail keeps the last lines that were written to it. It is safe for concurrent use.
type Tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *Tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, p...)
	if len(t.text) > tailSize {
		// Keep the newer half, from the start of a line.
		_, rest, _ := bytes.Cut(t.text[len(t.text)-tailSize/2:], []byte("\n"))
		t.text = bytes.Clone(rest)
	}
	return len(p), nil
}

func (t *Tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.text)
}
