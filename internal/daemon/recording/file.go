package recording

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// file is the output at a path. A plain file holds one trace. A pipe or a device takes one trace after another.
type file struct {
	path   string
	handle *os.File
	size   int64
}

// begin opens the file for a new trace. A trace that is there already is set aside, because after a crash and a restart
// that is the one wanted. Only the owner may read the file, since a trace gives Touché's field away.
func (f *file) begin() (err error) {
	f.close()
	if info, err := os.Lstat(f.path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		if err := f.setAside(); err != nil {
			return err
		}
	}
	// Without O_NONBLOCK, a pipe with no reader would never open.
	if f.handle, err = os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND|syscall.O_NONBLOCK, 0o600); err != nil {
		return err
	}
	info, err := f.handle.Stat()
	if err == nil {
		f.size = info.Size()
	}
	return err
}

// setAside gives the file the next free number, and deletes the oldest traces so that maxOlder remain.
func (f *file) setAside() error {
	older := olderNumbers(f.path)
	next := 1
	if len(older) > 0 {
		next = slices.Max(older) + 1
	}
	if err := os.Rename(f.path, numbered(f.path, next)); err != nil {
		return err
	}
	excess := max(0, len(older)+1-maxOlder)
	for _, n := range older[:excess] {
		if isTrace(numbered(f.path, n)) {
			os.Remove(numbered(f.path, n))
		}
	}
	return nil
}

// isTrace reports whether a file begins as a recorded trace does. Any other file that happens to have such a name must
// not be deleted or put in a bug report.
func isTrace(path string) bool {
	const heading = "# Recorded by parlour"
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return false
	}
	defer f.Close()
	text := make([]byte, len(heading))
	f.ReadAt(text, 0)
	return string(text) == heading
}

func numbered(path string, n int) string { return fmt.Sprint(path, ".", n) }

// olderNumbers lists each N for which there is a file PATH.N, lowest first.
func olderNumbers(path string) (found []int) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, e := range entries {
		suffix, ours := strings.CutPrefix(e.Name(), filepath.Base(path)+".")
		if n, err := strconv.ParseUint(suffix, 10, 30); ours && err == nil && n > 0 {
			found = append(found, int(n))
		}
	}
	slices.Sort(found)
	return found
}

// Files lists the traces kept under a name, newest first.
func Files(path string) []string {
	files := []string{path}
	for _, n := range slices.Backward(olderNumbers(path)) {
		files = append(files, numbered(path, n))
	}
	return slices.DeleteFunc(files, func(name string) bool {
		info, err := os.Stat(name)
		return err != nil || !info.Mode().IsRegular() || !isTrace(name)
	})
}

// write returns how many bytes the file has kept. If the write ends within a line, as on a full disk, that part is cut
// off again, so that the trace still replays. A pipe cannot be cut.
func (f *file) write(lines []byte) (int, error) {
	n, err := f.handle.Write(lines)
	whole := bytes.LastIndexByte(lines[:n], '\n') + 1
	if whole < n {
		if err := f.handle.Truncate(f.size + int64(whole)); err == nil {
			n = whole
		}
	}
	f.size += int64(n)
	return n, err
}

func (f *file) close() {
	if f.handle != nil {
		f.handle.Close()
		f.handle = nil
	}
}

// explain adds to an error what to do about it.
func explain(err error) string {
	advice := cure
	switch errno, _ := errors.AsType[syscall.Errno](err); errno {
	case syscall.ENOSPC:
		advice = "free some space on the disk"
	case syscall.EROFS:
		advice = "remount the disk for writing"
	case syscall.ENXIO, syscall.EPIPE:
		advice = "start a program that reads the pipe"
	}
	return err.Error() + ": " + advice
}

const cure = "give --record a file in a folder that parlour may write to"

// Check refuses a path that is plainly a mistake: a folder, or a file in a folder that does not exist. It ignores
// trouble with the disk, which may pass.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder: %s", path, cure)
	}
	if _, err := os.Stat(filepath.Dir(path) + "/"); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return fmt.Errorf("%w: %s", err, cure)
	}
	return nil
}
