package recording

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"parlour/internal/sys/spool"
)

const heading = "# Recorded by parlour run\n"

// card is an output that can be full.
type card struct {
	traces []string
	full   chan bool
}

func (c *card) close() {}

func (c *card) begin() error {
	c.traces = append(c.traces, "")
	return nil
}

func (c *card) write(lines []byte) (int, error) {
	if len(c.full) > 0 {
		return 0, syscall.ENOSPC
	}
	c.traces[len(c.traces)-1] += string(lines)
	return len(lines), nil
}

func TestAFullCardLeavesNoHoleInATrace(t *testing.T) {
	for _, lines := range []int{10, maxWaiting / 8} {
		synctest.Test(t, func(t *testing.T) {
			var log spool.Tail
			var all strings.Builder
			c := &card{full: make(chan bool, 1)}
			r := start(c, slog.New(slog.NewTextHandler(&log, nil)))
			c.full <- true
			r.Begin()
			for n := range lines {
				fmt.Fprintf(io.MultiWriter(r, &all), "line %d\n", n)
			}
			time.Sleep(time.Minute)
			if synctest.Wait(); r.WantsNew() || strings.Count(log.String(), "free some space") != 1 {
				t.Errorf("while it is full: %s", &log)
			}
			<-c.full
			time.Sleep(2 * retryEvery)
			fmt.Fprintln(io.MultiWriter(r, &all), "later")
			synctest.Wait()
			gap := all.Len() > maxWaiting
			if got := c.traces[0]; !strings.HasPrefix(all.String(), got) || (got != all.String()) != gap || r.WantsNew() != gap {
				t.Errorf("%d of %d bytes are kept, and WantsNew is %v", len(got), all.Len(), r.WantsNew())
			}
			r.Close()
		})
	}
}

func TestTracesAreBoundedInSizeAndNumber(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "bug")
		os.WriteFile(path+".1", []byte("somebody else's"), 0o600)
		r := New(path, slog.New(slog.DiscardHandler))
		for n := range 14 {
			r.Begin()
			fmt.Fprintln(r, heading+"seed", n)
		}
		for range 2 * maxSize / (100 << 10) {
			synctest.Wait()
			io.WriteString(r, strings.Repeat("#", 100<<10)+"\n")
		}
		r.Close()
		files := Files(path)
		newest, _ := os.ReadFile(files[0])
		oldest, _ := os.ReadFile(files[len(files)-1])
		if _, err := os.Stat(path + ".1"); err != nil || len(files) != 1+maxOlder || len(newest) > maxSize || !r.WantsNew() || string(oldest) != heading+"seed 4\n" {
			t.Errorf("%v; the files are %q, of which the newest has %d bytes and the oldest is %q", err, files, len(newest), oldest)
		}
	})
}

func TestAPipeWithNoReaderHoldsNothingUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		path := filepath.Join(t.TempDir(), "pipe")
		if err := syscall.Mkfifo(path, 0o600); err != nil {
			t.Fatal(err)
		}
		r := New(path, slog.New(slog.NewTextHandler(&log, nil)))
		r.Begin()
		io.WriteString(r, heading)
		time.Sleep(time.Minute)
		reader, _ := syscall.Open(path, syscall.O_RDONLY|syscall.O_NONBLOCK, 0)
		defer syscall.Close(reader)
		r.Close()
		got := make([]byte, 100)
		if n, _ := syscall.Read(reader, got); string(got[:max(n, 0)]) != heading || !strings.Contains(log.String(), "reads the pipe") {
			t.Errorf("the reader got %q, and the log: %s", got, &log)
		}
	})
}

func TestAFileEndsAtAWholeLine(t *testing.T) {
	f := &file{path: filepath.Join(t.TempDir(), "bug")}
	if err := f.begin(); err != nil {
		t.Fatal(err)
	}
	defer f.close()
	var limit syscall.Rlimit
	syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit)
	syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 10, Max: limit.Max})
	n, err := f.write([]byte("one\ntwo\nthree\n"))
	syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)
	if got, _ := os.ReadFile(f.path); string(got) != "one\ntwo\n" || n != len(got) || err == nil {
		t.Errorf("wrote %d bytes, %v: %q", n, err, got)
	}
}
