// Package atomicfile replaces small files so that a power cut leaves the old one or the new.
package atomicfile

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Write replaces a file, and makes its folder if need be. The file belongs to the
// folder's owner, since root may be writing it for the daemon's user.
func Write(path string, text []byte, mode fs.FileMode) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	draft, err := os.CreateTemp(dir, filepath.Base(path)+".*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if info, err := folder.Stat(); err == nil && os.Geteuid() == 0 {
		owner := info.Sys().(*syscall.Stat_t)
		draft.Chown(int(owner.Uid), int(owner.Gid)) // fails only where files have no owners
	}
	_, err = draft.Write(text)
	if err = cmp.Or(err, draft.Chmod(mode), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	return folder.Sync() // or the rename might not survive a power cut
}
