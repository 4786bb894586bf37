package daemon

import (
	"log/slog"
	"testing"
	"time"

	"parlour/engine/checkers"
	"parlour/hw"
	"parlour/internal/archive/journal"
	"parlour/internal/daemon/trace"
	"parlour/internal/device/config"
	"parlour/internal/play/situation"
)

type lateStore struct {
	memoryStore
	late []journal.Game
}

func (s *lateStore) Late() (games []journal.Game) {
	games, s.late = s.late, nil
	s.games = append(s.games, games...)
	return games
}

func TestAGameThatTurnsUpLateGoesOn(t *testing.T) {
	v, _ := NewVirtual(config.Reference(), trace.Header{Game: checkers.Game}, "", slog.New(slog.DiscardHandler), func(situation.Event) {})
	move := func(from, to string) {
		for verb, name := range map[trace.Verb]string{trace.Lift: from, trace.Place: to} {
			cell, _ := hw.ParseCell(name)
			v.Do(trace.Action{At: v.Now(), Verb: verb, Cell: cell, Magnet: hw.Round})
		}
		v.Run(v.Now() + 3*time.Second)
	}
	v.Run(time.Second)
	move("reed:h7", "reed:g6")
	games, store := v.store.Found(), new(lateStore)
	v.Do(trace.Action{At: v.Now(), Verb: trace.PowerCut})
	v.store = store
	v.Do(trace.Action{At: v.Now(), Verb: trace.Boot})
	if v.Run(v.Now() + 5*time.Second); v.View().State != situation.StateIdle {
		t.Fatal("with no game the table is", v.View().State)
	}
	store.late = games
	v.Run(v.Now() + time.Second)
	if move("reed:c4", "reed:d5"); v.View().State != situation.StatePlaying || len(v.View().Moves) != 2 {
		t.Errorf("the table is %s, with %d moves", v.View().State, len(v.View().Moves))
	}
}
