package daemon

import (
	"log/slog"
	"slices"

	"parlour/internal/archive/journal"
	"parlour/internal/play/placement"
	"parlour/internal/play/stored"
	"parlour/internal/play/table"
)

// Store keeps games, and knows the newest.
type Store interface {
	table.Store
	Last() []string // as it was at the start
	Late() []string // once, if it could be read only later and no other has begun
}

// unfinished is the store's newest game, or nil if there is none or it is over, and
// any match with it.
func unfinished(s Store) *stored.Game {
	if m, _, _ := stored.Load(s.Last()); m != nil && (!m.Over() || m.MatchGoesOn()) {
		return m
	}
	return nil
}

func (d *Daemon) resume() {
	m := unfinished(d.store)
	if m == nil {
		return
	}
	mat, err := placement.Fit(m.Game, d.config.Sizes())
	if err != nil {
		d.log.Warn("the last game stays unfinished: " + err.Error())
		return
	}
	d.table.Resume(mat, m)
}

func (d *Daemon) resumeLate() {
	if records := d.store.Late(); records != nil {
		d.store.memory.records, d.recording.stale = slices.Clone(records), true
		d.resume()
	}
}

// remembering is a store whose Last is always the newest game.
type remembering struct {
	Store
	memory memory
}

func (r *remembering) Begin(record string)  { r.memory.Begin(record); r.Store.Begin(record) }
func (r *remembering) Append(record string) { r.memory.Append(record); r.Store.Append(record) }
func (r *remembering) Last() []string       { return r.memory.Last() }

// OpenJournal takes a folder of games. An inline journal is for virtual time.
func OpenJournal(dir string, inline bool, log *slog.Logger) (*journal.Journal, error) {
	return journal.Open(dir, journal.Options{Log: log, Inline: inline, Valid: func(records []string) int {
		_, good, _ := stored.Load(records)
		return good
	}})
}

// memory is a store for games that are thrown away. It keeps the newest, as
// that is all that a restart needs.
type memory struct{ records []string }

func (m *memory) Begin(record string)  { m.records = []string{record} }
func (m *memory) Append(record string) { m.records = append(m.records, record) }
func (m *memory) Status() (int, error) { return 0, nil }
func (m *memory) Last() []string       { return m.records }
func (m *memory) Late() []string       { return nil }
func (m *memory) Close() error         { return nil }
