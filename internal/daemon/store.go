package daemon

import (
	"log/slog"

	"parlour/internal/journal"
	"parlour/internal/stored"
)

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
func (m *memory) Close() error         { return nil }
