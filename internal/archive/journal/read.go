package journal

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// File is a game's file. Its name may have any padding and letter case, so several
// files can have one number.
type File struct {
	ID   int
	Name string
}

// Files returns the games in dir, oldest first. Of those with one number, the first
// is the one that the number stands for. A folder that does not exist has none. It
// is safe beside a running daemon.
func Files(dir string) ([]File, error) {
	names, err := (&folder{path: dir}).names()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return gamesAmong(names, func(int) bool { return true }), nil
}

// List returns the numbers of Files, each once.
func List(dir string) ([]int, error) {
	files, err := Files(dir)
	var ids []int
	for _, f := range files {
		ids = append(ids, f.ID)
	}
	return slices.Compact(ids), err
}

// Read is File.Read for the game that a number stands for.
func Read(dir string, id int) ([]string, error) {
	records, err := File{id, fileName(id)}.Read(dir)
	if !errors.Is(err, fs.ErrNotExist) {
		return records, err
	}
	names, _ := (&folder{path: dir}).names() // without them, err stands
	if files := gamesAmong(names, func(n int) bool { return n == id }); len(files) > 0 {
		return files[0].Read(dir)
	}
	return nil, err
}

// Read returns the records of a game. With ErrDamaged it also returns those
// before the damage. It is safe beside a running daemon.
func (f File) Read(dir string) ([]string, error) {
	data, err := (&folder{path: dir}).read(f.Name)
	if err != nil {
		return nil, err
	}
	records, err := decode(data)
	if err != nil {
		err = fmt.Errorf("%s: %w", filepath.Join(dir, f.Name), err)
	}
	return records, err
}

// gamesAmong returns the games with a wanted number, in order. The name that
// Parlour gives comes before any other for its number.
func gamesAmong(names []string, wanted func(id int) bool) []File {
	var files []File
	for _, name := range names {
		if id := numberIn(name); id > 0 && wanted(id) && strings.Count(name, ".") == 1 && strings.EqualFold(filepath.Ext(name), ".txt") {
			files = append(files, File{id, name})
		}
	}
	slices.SortFunc(files, func(a, b File) int {
		switch {
		case a.ID != b.ID:
			return cmp.Compare(a.ID, b.ID)
		case a.Name == fileName(a.ID):
			return -1
		case b.Name == fileName(b.ID):
			return 1
		}
		return strings.Compare(a.Name, b.Name)
	})
	return files
}

func fileName(id int) string { return fmt.Sprintf("game-%06d.txt", id) }

// numberIn returns the game's number in the name of its file or of a damaged
// copy, or else 0. Longer numbers are ignored, so that counting on cannot overflow.
func numberIn(name string) int {
	rest, ok := strings.CutPrefix(strings.ToLower(name), "game-")
	digits, kind, _ := strings.Cut(rest, ".")
	id, err := strconv.ParseUint(digits, 10, 30)
	if !ok || err != nil || kind != "txt" && !strings.HasPrefix(kind, "damaged-") {
		return 0
	}
	return int(id)
}
