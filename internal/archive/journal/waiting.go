package journal

import (
	"errors"
	"io/fs"
	"slices"
)

// This file finds the games that may be unfinished without reading the whole folder.
//
// The first line of each file lists the games that were waiting when it was made. Only
// a new game adds to those, so the newest file and its list cover them all.

// candidates lists the files of the games that may be unfinished, oldest first. While
// a file's first line cannot be read, the file before it stands in for its list.
func candidates(d disk, files []File, newest int) []File {
	var ids []int
	for _, f := range slices.Backward(files) {
		data, _ := d.read(f.Name) // its reader reports any error
		head, _, _ := decodeFile(data)
		olderFormat := head.version != 0 && head.version < firstWithParkedGames
		if olderFormat && f.ID != newest { // it was ended before the next game began
			break
		}
		ids = append(ids, f.ID)
		if head.version != 0 {
			ids = append(ids, head.waiting...)
			break
		}
	}
	return slices.DeleteFunc(slices.Clone(files), func(f File) bool { return !slices.Contains(ids, f.ID) })
}

// readCandidates reads the good part of each game that may be unfinished. It fails if
// the newest may yet become readable. Any other that cannot be read is passed over.
func (s *store) readCandidates(valid func([]string) int) (games []*game, err error) {
	s.listed = false // look again at the next try, unless this one succeeds
	for _, f := range s.candidates {
		g, err := s.load(f, valid)
		forGood := errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrNewer) || errors.Is(err, errNotAGame)
		switch {
		case err == nil:
			games = append(games, g)
		case f == s.candidates[len(s.candidates)-1] && !forGood:
			return nil, unreadable{f.Name, err}
		case !slices.Contains(s.passedOver, f):
			s.log.Warn("a game cannot be resumed, and is left as it is", "file", f.Name, "cause", err)
			s.passedOver = append(s.passedOver, f)
		}
	}
	s.listed = true
	return games, nil
}

// waitingFor lists the games that were waiting when a game began. It is safe beside a
// running daemon.
func waitingFor(dir string, f File) []int {
	data, _ := (&folder{path: dir}).read(f.Name) // a file that cannot be read lists none
	head, _, _ := decodeFile(data)
	return head.waiting
}

// Before lists the games that a game may continue, as the games of a match do, newest
// first: those that stopped waiting between the game before it and this one.
func Before(dir string, id int) []int {
	files := numbered(dir)
	i := slices.IndexFunc(files, func(f File) bool { return f.ID == id })
	if i < 1 {
		return nil
	}
	earlier, stillWaiting := append(waitingFor(dir, files[i-1]), files[i-1].ID), waitingFor(dir, files[i])
	slices.Reverse(earlier)
	return slices.DeleteFunc(earlier, func(id int) bool { return slices.Contains(stillWaiting, id) })
}

// After is the game that may continue a game: the first later one for which it was not
// waiting. It is 0 if there is none.
func After(dir string, id int) int {
	for _, f := range numbered(dir) {
		if f.ID > id && !slices.Contains(waitingFor(dir, f), id) {
			return f.ID
		}
	}
	return 0
}

// numbered lists the file that each number stands for, or none if dir cannot be read.
func numbered(dir string) []File {
	files, _ := Files(dir)
	return oneForEachNumber(files)
}

func oneForEachNumber(files []File) []File {
	return slices.CompactFunc(files, func(a, b File) bool { return a.ID == b.ID })
}
