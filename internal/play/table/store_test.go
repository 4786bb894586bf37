package table

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"parlour/internal/play/stored"
)

var errFull = errors.New("the disk is full")

// fakeStore keeps the games that are open, as the journal does.
type fakeStore struct {
	records map[stored.Key][]string
	games   map[stored.Key]*stored.Game // the same, loaded apart from the table's own
	lastKey stored.Key
	all     []string // the records of every game

	unsaved    int
	slow       bool
	err        error
	lag, asked int // a record is saved once Status has been asked lag times
}

func newFakeStore() *fakeStore {
	return &fakeStore{records: map[stored.Key][]string{}, games: map[stored.Key]*stored.Game{}}
}

// begin closes all games but those that wait.
func (s *fakeStore) begin(key stored.Key, waiting []stored.Key) {
	for open := range s.games {
		if !slices.Contains(waiting, open) {
			delete(s.games, open)
			delete(s.records, open)
		}
	}
	s.games[key], s.lastKey = &stored.Game{Key: key}, key
}

func (s *fakeStore) add(key stored.Key, record string) error {
	if s.games[key] == nil {
		return errors.New("its game is closed")
	}
	s.records[key], s.all = append(s.records[key], record), append(s.all, record)
	s.unsaved, s.asked = s.unsaved+1, 0
	return s.games[key].Apply(record)
}

func (s *fakeStore) Status() (int, error) {
	if s.asked++; !s.slow && s.err == nil && s.asked > s.lag {
		s.unsaved = 0
	}
	return s.unsaved, s.err
}

// waiting lists the games in which there is more to play, oldest first.
func (s *fakeStore) waiting() (games []*stored.Game) {
	for _, key := range slices.Sorted(maps.Keys(s.games)) {
		if s.games[key].Waits() {
			games = append(games, s.games[key])
		}
	}
	return games
}

// load reads those games afresh, as a table does when the power comes on.
func (s *fakeStore) load() (saved []Saved) {
	for _, waiting := range s.waiting() {
		g, _, _ := stored.Load(s.records[waiting.Key])
		g.Key = waiting.Key
		saved = append(saved, Saved{Game: g, Playable: playable(g.Game.Name), Fits: true})
	}
	return saved
}

// wroteSince reports whether a kind of record has come after the first n.
func (s *fakeStore) wroteSince(n int, kind string) bool {
	return slices.ContainsFunc(s.all[n:], func(r string) bool { return strings.HasPrefix(r+"\t", kind+"\t") })
}
