package web

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/internal/daemon/trace"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
)

// dragOver moves the pointer to so many cells east of a place, and lets the table feel it.
func (s *sitting) dragOver(name string, east float64) {
	s.t.Helper()
	x, y := s.centre(place(name))
	s.point(along, x+east*eval[float64](s.page, "document.querySelector('.cell').getBoundingClientRect().width"), y)
	eval[bool](s.page, "new Promise(requestAnimationFrame).then(() => true)") // by when the page has had the move
	s.felt()
}

// expectFelt wants just these cells bright. The sensor test leaves a glow on those that
// have felt a piece before.
func (s *sitting) expectFelt(want ...string) {
	s.t.Helper()
	var bright []string
	for name, c := range s.daemon.Table.Lit() {
		if !strings.HasPrefix(name, "ring") && max(c.R, c.G, c.B) > 32 {
			bright = append(bright, name)
		}
	}
	if !slices.Equal(bright, want) {
		s.t.Fatalf("%v are bright, want %v", bright, want)
	}
}

func TestChromiumADraggedMagnetLightsTheCellsThatItPasses(t *testing.T) {
	s := sit(t, false, trace.Header{Seed: 1})
	s.commands <- command.Command{Verb: command.TestSensors}
	s.pass(5 * time.Second)
	s.shows(".board.bare")
	x, y := s.centre(".piece[data-at=south]")
	s.point(down, x, y)
	for _, cell := range []string{"hall:b2", "hall:c2", "reed:c4", "reed:d4"} {
		s.dragOver(cell, 0)
		s.expectFelt(cell)
		s.shows(place(cell) + lit)
	}
	s.shoot("slide")
	s.dragOver("north", 0)
	s.expectFelt()
	s.dragOver("hall:b2", 0.45) // between two sensors
	s.expectFelt()

	// Once it is put down, no magnet stays where it was dragged.
	s.dragOver("reed:d4", 0)
	x, y = s.centre(place("reed:d4"))
	s.point(up, x, y)
	s.felt()
	s.expectFelt("reed:d4")
	s.tap(`.piece[data-at="reed:d4"]`)
	s.felt()
	s.expectFelt()
}

func TestChromiumADraggedPieceIsCarriedInAGame(t *testing.T) {
	s := sit(t, false, trace.Header{Seed: 1})
	x, y := s.centre(".piece[data-at=south]")
	s.point(down, x, y)
	s.dragOver("hall:c1", 0)
	s.pass(3 * time.Second)
	if moves := s.View().Moves; len(moves) > 0 {
		t.Fatalf("%v was read from a piece in the air", moves)
	}

	// However many moves come at once, only the last is sent.
	sent := eval[int](s.page, `(async () => {
		const hands = await import(document.querySelector('script[type=module]').src.replace(/[^/]*$/, 'hands.js'));
		const real = fetch, asked = [];
		window.fetch = (path, options) => (asked.push(path), real(path, options));
		for (let i = 0; i <= 100; i++) hands.drag({cell: 'hall:c1', east: i / 100});
		await new Promise(hands.inTurn);
		return asked.filter((path) => path.startsWith('/drag')).length;
	})()`)
	if sent != 1 {
		t.Errorf("%d drags were sent", sent)
	}

	x, y = s.centre(place("hall:c1"))
	s.point(up, x, y)
	s.felt()
	s.pass(time.Second)
	s.says("#moves", "@c1")
}

func TestBadDragsAreRefused(t *testing.T) {
	s := newStill(t, overview.View{State: situation.StateTesting})
	h := Virtual(s.Source, modelOf(s.Config))
	ask(h, "POST", "/lift?piece=1")
	for query, want := range map[string]int{
		"piece=1&cell=reed:c4&east=0.5&north=-1": http.StatusOK,
		"piece=1":                                http.StatusOK,
		"piece=2&cell=reed:c4":                   http.StatusOK,
		"piece=99&cell=reed:c4":                  http.StatusBadRequest,
		"piece=1&cell=hall:m9":                   http.StatusBadRequest,
		"piece=1&cell=reed:c4&east=NaN":          http.StatusBadRequest,
		"piece=1&cell=reed:c4&east=left":         http.StatusBadRequest,
		"piece=1&cell=reed:c4&north=1e9":         http.StatusBadRequest,
	} {
		if got := ask(h, "POST", fmt.Sprint("/drag?", query)); got.Code != want {
			t.Errorf("%s: %d %s", query, got.Code, got.Body)
		}
	}
}
