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

// Files returns the games in dir, oldest first. Where several files have the same number, the one that Read uses comes
// first. A folder that does not exist has no games. It is safe to call beside a running daemon.
func Files(dir string) ([]File, error) {
	names, err := (&folder{path: dir}).names()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return gamesAmong(names), nil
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

// Read is like File.Read, for the game with a number.
func Read(dir string, id int) ([]string, error) {
	records, err := File{id, fileName(id)}.Read(dir)
	if !errors.Is(err, fs.ErrNotExist) {
		return records, err
	}
	// The file may have another name, such as Game-12.TXT.
	files, _ := Files(dir) // if that fails too, the first error is reported
	if i := slices.IndexFunc(files, func(f File) bool { return f.ID == id }); i >= 0 {
		return files[i].Read(dir)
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

// gamesAmong picks out the games' files, sorted by number. The name that Parlour gives comes before any other with the
// same number.
func gamesAmong(names []string) []File {
	var files []File
	for _, name := range names {
		_, suffix, _ := strings.Cut(name, ".") // a damaged copy has more than "txt"
		if id := numberIn(name); id > 0 && strings.EqualFold(suffix, "txt") {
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

// numberIn returns the game's number in the name of its file or of a damaged copy, or else 0. A number of more than
// 30 bits is ignored, so that the next game's cannot overflow an int on a 32-bit Pi.
func numberIn(name string) int {
	rest, hasPrefix := strings.CutPrefix(strings.ToLower(name), "game-")
	digits, suffix, _ := strings.Cut(rest, ".")
	knownSuffix := suffix == "txt" || strings.HasPrefix(suffix, "damaged-")
	id, err := strconv.ParseUint(digits, 10, 30)
	if !hasPrefix || !knownSuffix || err != nil {
		return 0
	}
	return int(id)
}
