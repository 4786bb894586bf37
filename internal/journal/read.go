package journal

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// List returns the numbers of the games in dir, oldest first. A folder that does
// not exist has none. It is safe beside a running daemon.
func List(dir string) ([]int, error) {
	names, err := (&folder{path: dir}).names()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var ids []int
	for _, name := range names {
		if id := numberIn(name); id > 0 && name == fileName(id) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids, nil
}

// Read returns the records of a game. With ErrDamaged it also returns those
// before the damage. It is safe beside a running daemon.
func Read(dir string, id int) ([]string, error) {
	data, err := (&folder{path: dir}).read(fileName(id))
	if err != nil {
		return nil, err
	}
	records, err := decode(data)
	if err != nil {
		err = fmt.Errorf("%s: %w", filepath.Join(dir, fileName(id)), err)
	}
	return records, err
}

func fileName(id int) string { return fmt.Sprintf("game-%06d.txt", id) }

// numberIn returns the game's number in the name of its file or of a damaged
// copy, or else 0. Longer numbers are ignored, so that counting on cannot overflow.
func numberIn(name string) int {
	rest, ok := strings.CutPrefix(name, "game-")
	digits, kind, _ := strings.Cut(rest, ".")
	id, err := strconv.ParseUint(digits, 10, 30)
	if !ok || err != nil || kind != "txt" && !strings.HasPrefix(kind, "damaged-") {
		return 0
	}
	return int(id)
}
