package recording

import (
	"bytes"
	"cmp"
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

// file is a plain file, or else a pipe or a device, which takes trace after trace.
type file struct {
	path string
	open *os.File
	size int64
}

// begin makes a private file, since a trace gives Touché's field away. An older
// trace is kept: after a crash and a restart it is the one wanted.
func (f *file) begin() (err error) {
	f.close()
	if info, err := os.Lstat(f.path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		if err := f.setAside(); err != nil {
			return err
		}
	}
	// Without O_NONBLOCK, a pipe with no reader would never open.
	if f.open, err = os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND|syscall.O_NONBLOCK, 0o600); err != nil {
		return err
	}
	info, err := f.open.Stat()
	if err == nil {
		f.size = info.Size()
	}
	return err
}

func (f *file) setAside() error {
	older := append([]int{0}, numbers(f.path)...)
	next := older[len(older)-1] + 1
	if err := os.Rename(f.path, numbered(f.path, next)); err != nil {
		return err
	}
	for _, n := range older[1:max(1, len(older)-maxOlder+1)] {
		if isTrace(numbered(f.path, n)) {
			os.Remove(numbered(f.path, n))
		}
	}
	return nil
}

// isTrace keeps a file that only has such a name from being deleted.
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

func numbers(path string) (found []int) {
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
	for _, n := range slices.Backward(numbers(path)) {
		files = append(files, numbered(path, n))
	}
	return slices.DeleteFunc(files, func(name string) bool {
		info, err := os.Stat(name)
		return err != nil || !info.Mode().IsRegular() || !isTrace(name)
	})
}

// write leaves no part of a line behind, if the file can be cut.
func (f *file) write(lines []byte) (int, error) {
	n, err := f.open.Write(lines)
	if whole := bytes.LastIndexByte(lines[:n], '\n') + 1; whole < n && f.open.Truncate(f.size+int64(whole)) == nil {
		n = whole
	}
	f.size += int64(n)
	return n, err
}

func (f *file) close() {
	if f.open != nil {
		f.open.Close()
		f.open = nil
	}
}

func explain(err error) string {
	errno, _ := errors.AsType[syscall.Errno](err)
	return err.Error() + ": " + cmp.Or(map[syscall.Errno]string{
		syscall.ENOSPC: "free some space on the disk",
		syscall.EROFS:  "remount the disk for writing",
		syscall.ENXIO:  "start a program that reads the pipe",
		syscall.EPIPE:  "start a program that reads the pipe",
	}[errno], cure)
}

const cure = "give --record a file in a folder that parlour may write to"

// Check refuses a name that is a slip, and no trouble of the disk's.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder: %s", path, cure)
	}
	if _, err := os.Stat(filepath.Dir(path) + "/"); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return fmt.Errorf("%w: %s", err, cure)
	}
	return nil
}
