package journal

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// names lists some games by the word after their start.
func names(games []Game) string {
	var words []string
	for _, g := range games {
		words = append(words, strings.TrimPrefix(g.Records[0], "start\t"))
	}
	return strings.Join(words, " ")
}

// parkOneUnderTwo leaves game 1 waiting while games 2 and 3 are played.
func parkOneUnderTwo(j *Journal) {
	j.Begin(1, nil, "start\tparked", "move")
	j.Append(1, "park")
	j.Begin(2, []int{1}, "start\tended")
	j.Append(2, "end")
	j.Begin(3, []int{1}, "start\tnewest")
}

func TestAWaitingGameIsFoundAndGoesOnInItsOwnFile(t *testing.T) {
	dir := t.TempDir()
	j := openFolder(t, dir)
	parkOneUnderTwo(j)
	must(t, j.Close())

	j = openFolder(t, dir)
	if got := names(j.Found()); got != "parked newest" {
		t.Fatalf("found %q", got)
	}
	j.Append(2, "park")
	j.Append(1, "resume")
	wantGames(t, dir, map[int][]string{1: {"start\tparked", "move", "park", "resume"}, 2: {"start\tended", "end"}, 3: {"start\tnewest", "park"}})
}

func TestAWaitingGameOutlivesTheNewestFile(t *testing.T) {
	for name, harm := range map[string]func(path string) error{
		"deleted": os.Remove,
		"ruined":  func(path string) error { return os.WriteFile(path, []byte("ruined\n"), 0o600) },
	} {
		dir := t.TempDir()
		j := openFolder(t, dir)
		parkOneUnderTwo(j)
		must(t, j.Close())
		must(t, harm(filepath.Join(dir, fileName(3))))
		for range 2 {
			j = openFolder(t, dir)
			if got := names(j.Found()); got != "parked ended" {
				t.Errorf("%s: found %q", name, got)
			}
			must(t, j.Close())
		}
	}
}

func TestAGameOfAnOlderFormatNeverStandsInForARuinedOne(t *testing.T) {
	old, _ := checksum(0).encode(append([]string{"parlour journal 2 game 1"}, evening[:2]...))
	c := cardWith(old)
	c.files[fileName(2)] = &inode{data: []byte("ruined\n")}
	for range 2 {
		if got := mustOpen(t, c).Found(); got != nil {
			t.Errorf("found %v", got)
		}
	}
}

func TestAWaitingGameThatCannotBeReadIsFoundAtALaterStart(t *testing.T) {
	c := newCard()
	parkOneUnderTwo(mustOpen(t, c))
	c.unread = func(name string) error { return map[string]error{fileName(1): syscall.EIO}[name] }
	j := mustOpen(t, c)
	if got := names(j.Found()); got != "newest" {
		t.Fatalf("found %q", got)
	}
	j.Begin(2, nil, "start\tlater")
	c.unread = nil
	if got := names(mustOpen(t, c).Found()); got != "parked later" {
		t.Errorf("once it is mended, found %q", got)
	}
}

func TestWaitingGamesFollowAFolderThatIsReplaced(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "games")
	j := openFolder(t, dir)
	parkOneUnderTwo(j)
	must(t, os.RemoveAll(dir))
	j.Append(3, "move")
	must(t, j.Close())
	if got := names(openFolder(t, dir).Found()); got != "parked newest" {
		t.Errorf("found %q", got)
	}
}

func TestNoPowerCutLosesAWaitingGameOrHalvesAStart(t *testing.T) {
	c, cuts := newCard(), 0
	j := mustOpen(t, c)
	j.Begin(1, nil, "start\tparked", "move")
	c.fault = func(write int) error {
		for _, f := range fates {
			cuts++
			found := mustOpen(t, c.cut(f)).Found()
			if len(found) == 0 || found[0].Records[0] != "start\tparked" {
				t.Fatalf("cut at write %d, %s: found %v", write, f.name, found)
			}
			if len(found) == 2 && (len(found[0].Records) < 3 || len(found[1].Records) < 2) {
				t.Fatalf("cut at write %d, %s: a later change came without an earlier one: %v", write, f.name, found)
			}
		}
		return nil
	}
	j.Append(1, "park")
	j.Begin(2, []int{1}, "start\tnext", "rules")
	j.Append(2, "end")
	j.Begin(3, []int{1}, "start\tlast", "rules")
	j.Append(1, "resume")
	if cuts == 0 {
		t.Error("the power was never cut")
	}
}

func TestAMatchIsFollowedPastOtherGames(t *testing.T) {
	dir := t.TempDir()
	j := openFolder(t, dir)
	parkOneUnderTwo(j)
	j.Begin(4, []int{3}, "start\tsecond game")
	if before, after := Before(dir, 4), After(dir, 1); !slices.Equal(before, []int{1}) || after != 4 {
		t.Errorf("game 4 may continue %v, and game 1 is continued by %d", before, after)
	}
	if after := After(dir, 3); after != 0 {
		t.Errorf("a game that still waits is continued by %d", after)
	}
}
