package web

import (
	"log/slog"
	"sync"
	"testing"
	"time"

	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/daemon"
	"parlour/internal/daemon/trace"
	"parlour/internal/device/config"
	"parlour/internal/play/situation"
)

// The page's server moves pieces on its own goroutines while a sitting lets time
// pass. This test is for the race detector, which a browser's timing seldom trips.
func TestPiecesCanBeMovedWhileVirtualTimePasses(t *testing.T) {
	header := trace.Header{Game: must(games.Find("checkers"))}
	v := must(daemon.NewVirtual(config.Reference(), header, "", slog.New(slog.DiscardHandler), func(situation.Event) {}))
	defer v.Close()
	from, to := must(hw.ParseCell("reed:h7")), must(hw.ParseCell("reed:g6"))
	pass := func(d time.Duration) {
		if err := v.Run(v.Now() + d); err != nil {
			t.Fatal(err)
		}
	}
	pass(time.Nanosecond)

	var hand sync.WaitGroup
	hand.Go(func() {
		v.Table.Lift(from)
		v.Table.Place(to, hw.Round)
	})
	pass(time.Nanosecond) // too short for a scan, whose lock would hide a race
	hand.Wait()

	pass(5 * time.Second)
	if moves := v.View().Moves; len(moves) != 1 {
		t.Errorf("one move was made, and the table has %v", moves)
	}
}
