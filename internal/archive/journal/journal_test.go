package journal

import (
	"bytes"
	"errors"
	"fmt"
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

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openFolder(t testing.TB, dir string) *Journal {
	t.Helper()
	j, err := Open(dir, Options{Inline: true})
	must(t, err)
	t.Cleanup(func() { j.Close() })
	return j
}

func wantGames(t *testing.T, dir string, want map[int][]string) {
	t.Helper()
	ids, err := List(dir)
	if err != nil || len(ids) != len(want) {
		t.Fatalf("games %v, %v; want %d", ids, err, len(want))
	}
	for _, id := range ids {
		if got, err := Read(dir, id); err != nil || !slices.Equal(got, want[id]) {
			t.Errorf("game %d is %q, %v; want %q", id, got, err, want[id])
		}
	}
}

func TestGamesOutliveTheDaemon(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "state", "parlour")
	for _, part := range [][]string{evening[:2], evening[2:7], evening[7:]} {
		j, err := Open(dir, Options{})
		must(t, err)
		play(j, part...)
		must(t, j.Close())
	}
	wantGames(t, dir, map[int][]string{1: evening[:4], 2: evening[4:6], 3: evening[6:]})
	if info, _ := os.Stat(filepath.Join(dir, "game-000003.txt")); info.Mode() != 0o600 {
		t.Errorf("a game has mode %v", info.Mode())
	}
}

func TestEveryVersionOpens(t *testing.T) {
	var sample []byte
	for v := 1; v <= version; v++ {
		var err error
		sample, err = os.ReadFile(fmt.Sprintf("testdata/version%d.txt", v))
		must(t, err)
		opensAsSaved(t, sample)
	}
	if written, _ := encode(7, evening[:4], 2, 5); !bytes.Equal(written, sample) {
		t.Errorf("the format has changed:\n%s", written)
	}
}

func TestAVersion1GameGoesOnInTodaysFormat(t *testing.T) {
	old, _ := checksum(0).encode(append([]string{"parlour journal 1 game 1"}, evening[:2]...))
	c := cardWith(old)
	j := mustOpen(t, c)
	if !bytes.Equal(c.files[fileName(1)].data, old) {
		t.Error("the file was changed by opening it")
	}
	play(j, evening[2:4]...)
	if want, _ := encode(1, evening[:4]); !bytes.Equal(c.files[fileName(1)].data, want) || c.asides() != nil {
		t.Errorf("stored %q, and set aside %q", c.stored(), c.asides())
	}
}

func opensAsSaved(t *testing.T, sample []byte) {
	for name, text := range map[string]string{
		"as written":      string(sample),
		"from Windows":    "\ufeff" + strings.ReplaceAll(string(sample), "\n", "\r\n"),
		"blank lines":     "\n" + strings.ReplaceAll(string(sample), "\n", " \n\n"),
		"no last newline": strings.TrimSpace(string(sample)),
	} {
		if got, asides := resume(t, []byte(text)); !slices.Equal(got, evening[:4]) || asides != nil {
			t.Errorf("%s: resumed %q, and set aside %q", name, got, asides)
		}
	}
}

func TestNewerFileIsLeftAlone(t *testing.T) {
	newer, _ := checksum(0).encode([]string{"parlour journal 4 of another kind"})
	newer = append(newer, "anything"...)
	c := cardWith(newer)
	j := mustOpen(t, c)
	play(j, evening...)
	if newest(j.Found()) != nil || !bytes.Equal(c.files[fileName(1)].data, newer) || c.asides() != nil || !slices.Equal(c.stored(), evening) {
		t.Errorf("resumed %q; stored %q", newest(j.Found()), c.stored())
	}
}

func TestRecordsThatMakeNoSenseAreDamage(t *testing.T) {
	data, _ := encode(1, evening[:4])
	c := cardWith(data)
	j, err := open(c, "", Options{Inline: true, Valid: func([]string) int { return 2 }})
	must(t, err)
	if !slices.Equal(newest(j.Found()), evening[:2]) || !slices.Equal(c.stored(), evening[:2]) || !c.holds(data) {
		t.Errorf("resumed %q; stored %q; set aside %q", newest(j.Found()), c.stored(), c.asides())
	}
}

func TestRecordStaysOneLine(t *testing.T) {
	c := newCard()
	play(mustOpen(t, c), "start\r\nend", "", "unseen\t")
	if got, want := c.stored(), []string{"start  end", "", "unseen\t"}; !slices.Equal(got, want) {
		t.Errorf("stored %q, want %q", got, want)
	}
}

func TestSecondDaemonIsRefused(t *testing.T) {
	dir := t.TempDir()
	first := openFolder(t, dir)
	if _, err := Open(dir, Options{}); !errors.Is(err, ErrLocked) || !strings.Contains(err.Error(), dir) {
		t.Errorf("a second daemon got %v", err)
	}
	must(t, first.Close())
	openFolder(t, dir)
}

func TestOpeningWritesNothing(t *testing.T) {
	dir := t.TempDir()
	data, _ := encode(1, evening)
	torn := filepath.Join(dir, fileName(1))
	must(t, os.WriteFile(torn, data[:len(data)-3], 0o600))
	for _, path := range []string{dir, torn} {
		must(t, os.Chtimes(path, time.Unix(1, 0), time.Unix(1, 0)))
	}
	must(t, openFolder(t, dir).Close())
	for _, path := range []string{dir, torn} {
		if info, _ := os.Stat(path); info.ModTime().Unix() != 1 {
			t.Errorf("%s was written to", path)
		}
	}
}

func TestFolderDeletedInMidGame(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "games")
	j := openFolder(t, dir)
	play(j, evening[:2]...)
	must(t, os.RemoveAll(dir))
	play(j, evening[2:4]...)
	wantGames(t, dir, map[int][]string{1: evening[:4]})
	if _, err := Open(dir, Options{}); !errors.Is(err, ErrLocked) {
		t.Errorf("the new folder is not locked: %v", err)
	}
}

func TestFolderThatTurnsUpLateKeepsItsGames(t *testing.T) {
	dir, elsewhere := filepath.Join(t.TempDir(), "games"), t.TempDir()
	old := openFolder(t, elsewhere)
	play(old, evening[:6]...)
	must(t, old.Close())

	must(t, os.WriteFile(dir, nil, 0o600))
	j := openFolder(t, dir)
	play(j, evening[6:9]...)
	if unsaved, err := j.Status(); unsaved != 3 || err == nil || !strings.Contains(err.Error(), "--data") {
		t.Errorf("status %d, %v", unsaved, err)
	}
	must(t, os.Remove(dir))
	must(t, os.Rename(elsewhere, dir))
	play(j, evening[9])
	wantGames(t, dir, map[int][]string{1: evening[:4], 2: evening[4:6], 3: evening[6:]})
}

func TestListKeepsToNumbers(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"game-1000000.txt", "game-999999.txt", "game-000002.txt", "game-3.txt", "game-000004.txt~", "game-000005.damaged-0.txt", tempFile} {
		must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	if ids, err := List(dir); err != nil || !slices.Equal(ids, []int{2, 3, 999999, 1000000}) {
		t.Errorf("listed %v, %v", ids, err)
	}
}

func TestRenamedGameGoesOnUnderItsName(t *testing.T) {
	data, _ := encode(1, evening[:2])
	for _, name := range []string{"game-12.txt", "GAME-000012.TXT", "Game-000000000000012.txt"} {
		for _, tail := range []string{"", "torn", "damaged\n"} {
			dir := t.TempDir()
			must(t, os.WriteFile(filepath.Join(dir, name), append(slices.Clip(data), tail...), 0o600))
			play(openFolder(t, dir), evening[2:6]...)
			wantGames(t, dir, map[int][]string{12: evening[:4], 13: evening[4:6]})
			if files, _ := Files(dir); len(files) != 2 || files[0].Name != name {
				t.Errorf("%s with %q became %v", name, tail, files)
			}
		}
	}
}

func TestTwoFilesWithOneNumberAreBothKept(t *testing.T) {
	dir := t.TempDir()
	for name, records := range map[string][]string{"GAME-12.txt": evening[4:6], fileName(12): evening[:2]} {
		data, _ := encode(12, records)
		must(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	play(openFolder(t, dir), evening[2:4]...)
	wantGames(t, dir, map[int][]string{12: evening[:4]})
	files, _ := Files(dir)
	if other, err := files[1].Read(dir); err != nil || !slices.Equal(other, evening[4:6]) {
		t.Errorf("the other file of %v has %q, %v", files, other, err)
	}
}

func TestWriterCatchesUpByItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var mended atomic.Bool
		c := newCard()
		c.fault = func(int) error {
			if mended.Load() {
				return nil
			}
			return syscall.ENOSPC
		}
		j, err := open(c, "/games", Options{})
		must(t, err)
		play(j, evening...)
		time.Sleep(time.Minute)
		if unsaved, err := j.Status(); unsaved != len(evening) || err == nil || !strings.Contains(err.Error(), "free some space") {
			t.Errorf("on a full disk: %d, %v", unsaved, err)
		}
		mended.Store(true)
		time.Sleep(retryEvery)
		synctest.Wait()
		if unsaved, err := j.Status(); unsaved != 0 || err != nil || !slices.Equal(c.cut(fates[0]).stored(), evening) {
			t.Errorf("mended: %d, %v, %q", unsaved, err, c.stored())
		}
		writes := c.writes
		time.Sleep(time.Hour)
		must(t, j.Close())
		if c.writes != writes {
			t.Errorf("%d writes while idle", c.writes-writes)
		}
	})
}

func TestNobodyWaitsForAHungDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hang := make(chan error)
		defer close(hang)
		c := newCard()
		c.fault = func(int) error { return <-hang }
		j, err := open(c, "/games", Options{})
		must(t, err)
		began := time.Now()
		play(j, evening...)
		synctest.Wait()
		if unsaved, _ := j.Status(); unsaved != len(evening) {
			t.Errorf("%d records are unsaved", unsaved)
		}
		if err := j.Close(); err == nil || time.Since(began) != closeAfter {
			t.Errorf("Close returned %v after %v", err, time.Since(began))
		}
	})
}

func TestDeadDiskCostsBoundedMemory(t *testing.T) {
	j := &Journal{store: mustOpen(t, newCard()).store} // with no writer
	for range maxUnsaved / 10 {
		play(j, "start")
		play(j, slices.Repeat([]string{"move"}, 20)...)
	}
	held := 0
	for _, w := range j.queue {
		held += len(w.game.records)
	}
	if unsaved, _ := j.Status(); unsaved != held || held > maxUnsaved || held < maxUnsaved-21 {
		t.Errorf("%d records are held, and %d reported", held, unsaved)
	}
	if allocs := testing.AllocsPerRun(10, func() { j.Status() }); allocs != 0 {
		t.Errorf("Status allocates %v times", allocs)
	}
}

func BenchmarkOpen(b *testing.B) {
	for _, games := range []int{0, 10_000} {
		b.Run(fmt.Sprint(games, "-games"), func(b *testing.B) {
			dir := b.TempDir()
			for id := 1; id <= games; id++ {
				data, _ := encode(id, slices.Repeat(evening, 10))
				must(b, os.WriteFile(filepath.Join(dir, fileName(id)), data, 0o600))
			}
			for b.Loop() {
				j, err := Open(dir, Options{})
				must(b, err)
				must(b, j.Close())
			}
		})
	}
}
