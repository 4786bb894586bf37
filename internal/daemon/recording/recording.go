// Package recording keeps traces in a file, and never makes its caller wait or fail.
//
// The newest trace has the file's name, and older ones have .1, .2 and so on after it,
// the highest being the newest. A file ends at a whole line, so it always replays. Lines
// that the disk refuses are kept and tried again; if too many gather, the trace ends there.
package recording

import (
	"bytes"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxSize    = 4 << 20 // of one trace; a new one is wanted from half of that
	maxWaiting = 512 << 10
	maxOlder   = 9

	retryEvery = time.Second
	patience   = time.Second // of Close
)

// Recording is a file of traces. Only one goroutine may write to it.
type Recording struct {
	log              *slog.Logger
	out              output // the writer's alone
	wake, stop, done chan struct{}
	wantsNew         atomic.Bool

	mu      sync.Mutex // never held while waiting for the disk
	traces  []*backlog // oldest first; the last is being recorded
	waiting int        // bytes, in all of them
}

// backlog is what is still to be written of a trace.
type backlog struct {
	lines []byte
	size  int  // of all the trace
	ended bool // lines have been dropped, so no more may follow
	begun bool // it has its file
}

// output is where traces go, one after another.
type output interface {
	begin() error
	write(lines []byte) (n int, err error)
	close()
}

// New touches no file until there is something to write.
func New(path string, log *slog.Logger) *Recording {
	return start(&file{path: path}, log.With("file", path))
}

func start(out output, log *slog.Logger) *Recording {
	r := &Recording{log: log, out: out, wake: make(chan struct{}, 1), stop: make(chan struct{}), done: make(chan struct{})}
	go r.run()
	return r
}

// Begin ends any trace, and begins another.
func (r *Recording) Begin() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.traces = append(r.traces, new(backlog))
	r.wantsNew.Store(false)
}

// WantsNew reports whether the trace is long, or has ended at a gap, and there is room
// for another.
func (r *Recording) WantsNew() bool { return r.wantsNew.Load() }

// Write takes whole lines.
func (r *Recording) Write(lines []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	t := r.traces[len(r.traces)-1]
	if t.ended = t.ended || t.size+len(lines) > maxSize || t.size > 0 && r.waiting+len(lines) > maxWaiting; !t.ended {
		t.lines, t.size, r.waiting = append(t.lines, lines...), t.size+len(lines), r.waiting+len(lines)
	}
	select {
	case r.wake <- struct{}{}:
	default:
	}
	return len(lines), nil
}

// Close waits a second at most for what is left to be written.
func (r *Recording) Close() {
	close(r.stop)
	select {
	case <-r.done:
	case <-time.After(patience):
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if n := len(r.traces); r.waiting > 0 || n > 0 && r.traces[n-1].ended {
		r.log.Error("the end of the recording is lost")
	}
}

func (r *Recording) run() {
	defer close(r.done)
	defer r.out.close()
	for failing := false; ; {
		wake, retry, err := r.wake, (<-chan time.Time)(nil), r.catchUp()
		if err != nil {
			wake, retry = nil, time.After(retryEvery)
		}
		if err != nil && !failing {
			r.log.Error("the recording cannot be written, and play goes on: " + explain(err))
		} else if err == nil && failing {
			r.log.Info("the recording is being written again")
		}
		failing = err != nil
		select {
		case <-wake:
		case <-retry:
		case <-r.stop:
			r.catchUp()
			return
		}
	}
}

func (r *Recording) catchUp() error {
	for {
		t, lines := r.next()
		if t == nil {
			return nil
		}
		if !t.begun {
			if err := r.out.begin(); err != nil {
				return err
			}
			t.begun = true
		}
		n, err := r.out.write(lines)
		r.mu.Lock()
		t.lines, r.waiting = bytes.Clone(t.lines[n:]), r.waiting-n
		r.mu.Unlock()
		if err != nil {
			return err
		}
	}
}

// next returns the oldest lines that wait, and forgets the traces before them.
func (r *Recording) next() (*backlog, []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for len(r.traces) > 1 && len(r.traces[0].lines) == 0 {
		r.traces = r.traces[1:]
	}
	if len(r.traces) == 0 {
		return nil, nil
	}
	t := r.traces[0]
	if len(t.lines) > 0 {
		return t, t.lines
	}
	r.wantsNew.Store(t.ended || t.size > maxSize/2)
	return nil, nil
}
