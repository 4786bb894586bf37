package host

import (
	"slices"
	"strings"

	"parlour/internal/archive/journal"
	"parlour/internal/play/stored"
)

// Finished finds an invitation's game that has left the table: the one with a number in its match or, with 0, the
// last. It returns nil if there is none, and may wait for the disk.
type Finished func(invitation string, number int) *stored.Game

// gamesSearched is how far back a link still shows its result.
const gamesSearched = 200

// FinishedIn looks among the newest games of a data folder.
func FinishedIn(dir string) Finished {
	return func(invitation string, number int) *stored.Game {
		files, _ := journal.Files(dir) // a folder that cannot be read is a fault that the table reports
		for _, file := range slices.Backward(files[max(len(files)-gamesSearched, 0):]) {
			records, _ := file.Read(dir)
			if g := GameIn(records, invitation, number); g != nil {
				return g
			}
		}
		return nil
	}
}

// GameIn loads a game's records if they are those that a Finished looks for, and otherwise returns nil.
func GameIn(records []string, invitation string, number int) *stored.Game {
	namesIt := func(record string) bool { return strings.HasPrefix(record, "far\t"+invitation+"\t") }
	if !slices.ContainsFunc(records, namesIt) {
		return nil
	}
	if d, ok := stored.SkimDetails(records); !ok || number != 0 && d.Number != number {
		return nil
	}
	g, _, _ := stored.Load(records)
	return g
}
