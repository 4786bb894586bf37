package journal

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

// bootUnreadable opens a card with half a game, on which name cannot be read until
// mend is called.
func bootUnreadable(t *testing.T, name string, cause error) (c *card, j *Journal, mend func()) {
	data, _ := encode(1, evening[:2])
	c = cardWith(data)
	var mended atomic.Bool
	c.unread = func(read string) error {
		if read != name || mended.Load() {
			return nil
		}
		return cause
	}
	j, err := open(c, "/games", Options{})
	must(t, err)
	t.Cleanup(func() { j.Close() })
	return c, j, func() { mended.Store(true); nextTry() }
}

func nextTry() {
	time.Sleep(retryEvery)
	synctest.Wait()
}

func wantWell(t *testing.T, j *Journal) {
	t.Helper()
	synctest.Wait()
	if unsaved, err := j.Status(); unsaved != 0 || err != nil {
		t.Errorf("status %d, %v", unsaved, err)
	}
}

func TestUnreadableGameIsResumedOnceMended(t *testing.T) {
	for _, name := range []string{".", fileName(1)} {
		for cause, cure := range map[error]string{syscall.EIO: "check the SD card", syscall.EACCES: "to the user that runs"} {
			synctest.Test(t, func(t *testing.T) {
				c, j, mend := bootUnreadable(t, name, cause)
				for range 3 {
					_, err := j.Status()
					if err == nil || !strings.Contains(err.Error(), cause.Error()) || !strings.Contains(err.Error(), cure) || j.Late() != nil {
						t.Errorf("%s with %v: %v", name, cause, err)
					}
					nextTry()
				}
				mend()
				if got := newest(j.Late()); !slices.Equal(got, evening[:2]) || j.Late() != nil || newest(j.Found()) != nil {
					t.Errorf("%s with %v: Late gave %q", name, cause, got)
				}
				play(j, evening[2:4]...)
				wantWell(t, j)
				if want, _ := encode(1, evening[:4]); !c.holds(want) || len(c.files) != 1 {
					t.Errorf("%s with %v: stored %q in %d files", name, cause, c.stored(), len(c.files))
				}
				if allocs := testing.AllocsPerRun(10, func() { j.Late() }); allocs != 0 {
					t.Errorf("Late allocates %v times", allocs)
				}
			})
		}
	}
}

func TestAnotherGameLeavesTheUnreadOneWhole(t *testing.T) {
	for _, record := range []string{"start\ttwo", "back"} {
		for _, mendedFirst := range []bool{false, true} {
			synctest.Test(t, func(t *testing.T) {
				c, j, mend := bootUnreadable(t, fileName(1), syscall.EIO)
				if mendedFirst {
					mend()
				}
				play(j, record)
				wantWell(t, j)
				mend()
				old, _ := encode(1, evening[:2])
				next, _ := encode(2, []string{record}, 1) // so that the next start finds the old game
				if j.Late() != nil || !c.holds(old) || !c.holds(next) {
					t.Errorf("%q, mended first %t: stored %q", record, mendedFirst, c.stored())
				}
			})
		}
	}
}

func TestGameThatCanNeverBeReadIsNoFault(t *testing.T) {
	for _, cause := range []error{ErrNewer, errNotAGame} {
		synctest.Test(t, func(t *testing.T) {
			_, j, _ := bootUnreadable(t, fileName(1), cause)
			wantWell(t, j)
		})
	}
}

func TestGameOnADiskThatIsMountedLateIsResumed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, disk := t.TempDir(), t.TempDir()
		old := openFolder(t, disk)
		play(old, evening[:2]...)
		must(t, old.Close())

		j, err := Open(dir, Options{})
		must(t, err)
		nextTry()
		must(t, syscall.Rename(disk, dir))
		nextTry()
		if got := newest(j.Late()); !slices.Equal(got, evening[:2]) {
			t.Errorf("Late gave %q", got)
		}
		play(j, evening[2:4]...)
		must(t, j.Close())
		wantGames(t, dir, map[int][]string{1: evening[:4]})
	})
}

func TestOpenWaitsForNoSync(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const sync = 4 * time.Second
		data, _ := encode(1, evening[:3])
		c := newCard()
		c.files[fileName(1)] = &inode{data: data}
		c.fault = func(int) error { time.Sleep(sync); return nil }
		began := time.Now()
		j, err := open(c, "/games", Options{})
		must(t, err)
		defer j.Close()
		if time.Since(began) != 0 || len(newest(j.Found())) != 3 || j.Late() != nil {
			t.Errorf("Open took %v, and found %q", time.Since(began), newest(j.Found()))
		}
		time.Sleep(2*sync - 1)
		if unsaved, _ := j.Status(); unsaved != 3 {
			t.Errorf("%d records are unsaved before the folder is synced", unsaved)
		}
		nextTry()
		wantWell(t, j)
		if got := c.cut(fates[0]).stored(); !slices.Equal(got, evening[:3]) {
			t.Errorf("only %q is durable", got)
		}
	})
}

func TestResumedGameIsWrittenAfreshIfItsSyncFails(t *testing.T) {
	data, _ := encode(1, evening[:3])
	c := newCard()
	c.files[fileName(1)] = &inode{data: data}
	c.fault = func(write int) error { return map[int]error{1: syscall.EIO}[write] }
	mustOpen(t, c)
	if after := c.cut(fates[0]).files[fileName(1)]; after == nil || !bytes.Equal(after.data, data) {
		t.Errorf("the card has %q", after)
	}
}

func TestNewFolderIsSyncedByTheWriter(t *testing.T) {
	root := t.TempDir()
	f := &folder{path: filepath.Join(root, "state", "parlour")}
	j := &Journal{store: store{disk: f}} // with no writer
	must(t, j.check())
	defer f.release()
	if _, err := os.Stat(f.path); err != nil || !slices.Equal(f.unsynced, []string{root, filepath.Dir(f.path)}) {
		t.Errorf("left %q to sync, %v", f.unsynced, err)
	}
	if must(t, j.store.save(new(fileState), nil, evening)); len(f.unsynced) > 0 {
		t.Errorf("a game is saved, but %q is not synced", f.unsynced)
	}
}
