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
	maxSize    = 4 << 20   // bytes in one trace; WantsNew asks for another from half of that
	maxWaiting = 512 << 10 // bytes held in memory while the disk refuses them
	maxOlder   = 9         // earlier traces that are kept

	retryEvery   = time.Second
	closeTimeout = time.Second // how long Close waits for the disk
)

// Recording is a file of traces. Only one goroutine may write to it.
type Recording struct {
	log              *slog.Logger
	out              output // only the goroutine of run uses it
	wake, stop, done chan struct{}
	wantsNew         atomic.Bool

	mu      sync.Mutex // never held while waiting for the disk
	traces  []*backlog // oldest first; the last is being recorded
	waiting int        // the bytes still to be written, in all of them
}

// backlog is what is still to be written of a trace.
type backlog struct {
	lines []byte
	size  int  // of the whole trace, including what has been written
	ended bool // lines have been dropped, so no more may follow
	begun bool // its file has been opened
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

// WantsNew reports whether it is time to begin another trace: this one is long or has ended at a gap, and all of it has
// been written.
func (r *Recording) WantsNew() bool { return r.wantsNew.Load() }

// Write queues whole lines for the current trace, and never fails. If they do not fit, it drops them and all that
// follow, because a trace with a gap would not replay.
func (r *Recording) Write(lines []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	t := r.traces[len(r.traces)-1]
	traceFull := t.size+len(lines) > maxSize
	isHeader := t.size == 0 // which is kept even if the queue is full
	queueFull := !isHeader && r.waiting+len(lines) > maxWaiting
	if traceFull || queueFull {
		t.ended = true
	}
	if !t.ended {
		t.lines = append(t.lines, lines...)
		t.size += len(lines)
		r.waiting += len(lines)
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
	case <-time.After(closeTimeout):
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	cutShort := len(r.traces) > 0 && r.traces[len(r.traces)-1].ended
	if r.waiting > 0 || cutShort {
		r.log.Error("the end of the recording is lost")
	}
}

// run writes what is queued until Close. It logs when writing begins to fail, and when it works again.
func (r *Recording) run() {
	defer close(r.done)
	defer r.out.close()
	failing := false
	for {
		err := r.catchUp()
		if err != nil && !failing {
			r.log.Error("the recording cannot be written, and play goes on: " + explain(err))
		} else if err == nil && failing {
			r.log.Info("the recording is being written again")
		}
		failing = err != nil
		wake := r.wake
		var retry <-chan time.Time
		if failing { // new lines do not hasten the next try
			wake = nil
			retry = time.After(retryEvery)
		}
		select {
		case <-wake:
		case <-retry:
		case <-r.stop:
			r.catchUp()
			return
		}
	}
}

// catchUp writes everything that is queued, or stops at the first error.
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
		t.lines = bytes.Clone(t.lines[n:]) // a copy, so that the memory of a long backlog is freed
		r.waiting -= n
		r.mu.Unlock()
		if err != nil {
			return err
		}
	}
}

// next returns the oldest trace that has lines to write, with those lines, and forgets the traces before it. If all is
// written, it returns nil and updates what WantsNew reports.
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
