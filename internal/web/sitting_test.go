package web

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"parlour/engine"
	"parlour/internal/archive/journal"
	"parlour/internal/daemon"
	"parlour/internal/daemon/trace"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/show/overview"
	"parlour/internal/show/words"
)

// sitting is a player at the virtual table's page, with the whole daemon behind
// it. The table's time passes only when the test says so, so a busy machine
// cannot turn a click into a hold or a move into a mismatch.
type sitting struct {
	*page
	*still
	daemon *daemon.Virtual
	chance *rand.Rand

	commands chan command.Command
	speech   atomic.Pointer[[]words.Utterance]
}

func sit(t *testing.T, touch bool, header trace.Header) *sitting {
	browser(t)
	s := &sitting{page: &page{t: t}, still: newStill(t, overview.View{}), chance: rand.New(rand.NewPCG(header.Seed, 0))}
	s.daemon = must(daemon.NewVirtual(s.Config, header, s.Data, slog.New(slog.DiscardHandler), func(situation.Event) {}))
	t.Cleanup(func() { s.daemon.Close() })
	s.commands = make(chan command.Command, 8)
	s.Do, s.Speech = func(c command.Command) { s.commands <- c }, func() []words.Utterance { return *s.speech.Load() }
	s.pass(500 * time.Millisecond)
	virtual := Virtual(s.Source, s.daemon.Table)
	s.pass(500 * time.Millisecond) // it has put each piece down afresh, and their reeds bounce
	s.page = open(t, serve(t, virtual), touch)
	s.shows(".piece")
	return s
}

func (s *sitting) pass(d time.Duration) {
	for len(s.commands) > 0 {
		s.daemon.Do(trace.Action{At: s.daemon.Now(), Verb: trace.Do, Command: <-s.commands})
	}
	if err := s.daemon.Run(s.daemon.Now() + d); err != nil {
		s.t.Fatal(err)
	}
	s.view.Store(s.daemon.View())
	s.speech.Store(new(s.daemon.Speech()))
}

// felt waits until the server has all that the page did, and lets the table feel it.
func (s *sitting) felt() {
	s.t.Helper()
	s.shows("#stage[aria-busy=false]")
	s.pass(150 * time.Millisecond)
}

// click taps something that answers to a click, which may come after the touch.
func (s *sitting) click(selector string) {
	s.t.Helper()
	eval[bool](s.page, "window.clicked = false, addEventListener('click', () => window.clicked = true, {once: true}), true")
	s.tap(selector)
	s.until("window.clicked")
	s.felt()
}

func (s *sitting) choose(game string) {
	s.t.Helper()
	s.click(fmt.Sprintf("#games [value=%s]", game))
	s.pass(time.Second)
	s.shows(fmt.Sprintf("#stage[data-game=%s] .piece", game))
}

func (s *sitting) hold(button string, d time.Duration) {
	s.t.Helper()
	for s.View().Situation.ButtonsRest {
		s.pass(100 * time.Millisecond)
	}
	x, y := s.centre("#" + button)
	s.point(down, x, y)
	s.shows("#" + button + ".down")
	s.pass(d)
	s.point(up, x, y)
	s.shows("#" + button + ":not(.down)")
	s.pass(150 * time.Millisecond)
}

func (s *sitting) press(button string) { s.t.Helper(); s.hold(button, 150*time.Millisecond) }

func place(name string) string { return fmt.Sprintf("[data-place=%q]", name) }

// carry takes a piece to a place: by dragging with a mouse, and on a phone by
// dragging or by two taps, as chance has it.
func (s *sitting) carry(piece, to string) {
	s.t.Helper()
	s.carryBy(piece, func() string { return to })
}

// carryBy chooses the place once the piece is in the hand.
func (s *sitting) carryBy(piece string, to func() string) {
	s.t.Helper()
	x, y := s.centre(piece)
	// The lower left of a piece shows even at the bottom of a stack.
	aside := eval[float64](s.page, "document.querySelector(%q).getBoundingClientRect().width * 0.27", piece)
	x, y = x-aside, y+aside
	taps := s.touch && s.chance.IntN(2) == 0
	if s.point(down, x, y); taps {
		s.point(up, x, y)
	}
	s.shows(piece + ".held")
	s.felt()
	if x, y = s.centre(place(to())); taps {
		s.point(down, x, y)
	} else {
		s.point(along, x, y)
		s.shows(piece + ".dragged")
	}
	s.point(up, x, y)
	s.shows("#stage:not(.holding)")
	s.felt()
}

// pieceFor finds the piece that a step moves.
func (s *sitting) pieceFor(step engine.Step, mover engine.Side, mark string) string {
	s.t.Helper()
	mat := s.View().Mat
	from := []string{trayOf(mat, mover)}
	if step.From != engine.Off {
		from = (&pieces{mat: mat}).cells(mat.Game.Board.Spots[step.From])
	}
	var likeliest []string
	own := fmt.Sprintf(`[data-side="%d"]`, mover)
	if step.Kind == engine.Chore {
		own = ":not(" + own + ")"
	}
	for _, looks := range []string{fmt.Sprintf("%s[data-mark=%q]", own, mark), own, ""} {
		for _, cell := range slices.Backward(from) {
			likeliest = append(likeliest, fmt.Sprintf(".piece[data-at=%q]%s", cell, looks))
		}
	}
	id := eval[string](s.page, `%q.split('|').map((s) => [...document.querySelectorAll(s)].at(-1)).find(Boolean).dataset.id`, strings.Join(likeliest, "|"))
	return fmt.Sprintf(".piece[data-id=%q]", id)
}

// position is the game's true position, secret and all, once it has begun.
func (s *sitting) position() engine.Position {
	ids := must(journal.List(s.Data))
	if s.View().State != situation.StatePlaying && s.View().State != situation.StateOver {
		return nil
	}
	for _, id := range slices.Backward(ids) {
		if m, _, _ := stored.Load(must(journal.Read(s.Data, id))); !m.Parked {
			return m.Position()
		}
	}
	return nil
}

// play makes a move with the pieces, answers the table, and checks what the page lists.
func (s *sitting) play(move engine.Move) {
	s.t.Helper()
	v := s.View()
	name, mover := v.Position.Notate(move), v.Position.Turn()
	words := strings.Fields(name)
	for _, step := range move.Steps {
		to, mark := trayOf(v.Mat, mover), ""
		if step.To != engine.Off {
			to = sensorOf(v.Mat, step.To)
		}
		if step.Kind == engine.Play && len(words) > 0 {
			mark, words = strings.TrimRight(words[0][:1], "abcdefghijklm0123456789@"), words[1:]
		}
		s.carry(s.pieceFor(step, mover, mark), to)
	}
	s.pass(600 * time.Millisecond)
	for tries := 0; len(s.View().Moves) == len(v.Moves); tries++ {
		switch now := s.View().Situation; {
		case tries > 30:
			s.t.Fatalf("%s is not taken: %s", name, now.Code)
		case now.Code == situation.Question && now.Play.Move != name:
			s.press("next")
		default:
			s.press("ok")
		}
	}
	s.says(fmt.Sprintf("#moves li:nth-child(%d)", len(v.Moves)+1), name)
	s.pass(2 * time.Second)
}

// pick chooses a move: one that wins, or else one of those with the most to do.
func (s *sitting) pick() engine.Move {
	position := s.position()
	if position == nil {
		position = s.View().Position
	}
	moves := position.Moves(s.View().Spin)
	s.chance.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	worth := func(m engine.Move) int {
		if _, over := m.After.Result(); over {
			return 2
		}
		if slices.ContainsFunc(m.Steps, func(s engine.Step) bool { return s.Kind == engine.Chore || s.From == engine.Off }) {
			return 1
		}
		return 0
	}
	return slices.MaxFunc(moves, func(a, b engine.Move) int { return worth(a) - worth(b) })
}
