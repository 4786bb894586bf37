package search

import "sync"

// maxEntries keeps a transposition table to a few megabytes.
const maxEntries = 50_000

// entry is what a transposition table holds of an earlier visit to a position.
type entry struct {
	low, high int32 // bounds on the score
	depth     int16 // to which it was searched
	best      int16 // the index of its best child
}

// spareTable is the last search's transposition table, of whichever game. A new one for each
// search would set off the garbage collector, which on one core delays the lights. A
// sync.Pool loses it too often.
var spareTable struct {
	sync.Mutex
	table any
}

// borrowTable returns an empty transposition table, and a function that gives it back.
func borrowTable[P Position]() (table map[P]entry, giveBack func()) {
	spareTable.Lock()
	defer spareTable.Unlock()
	table, ok := spareTable.table.(map[P]entry)
	spareTable.table = nil
	if !ok {
		table = map[P]entry{}
	}
	return table, func() {
		clear(table)
		spareTable.Lock()
		defer spareTable.Unlock()
		spareTable.table = table
	}
}
