package table

import (
	"errors"
	"slices"
	"time"

	"parlour/engine"
	"parlour/internal/play/stored"
)

// thinkLimit is the longest that the table waits for the computer player.
const thinkLimit = time.Minute

// seat chooses one side's moves.
type seat interface {
	// byHand reports whether somebody at the table chooses by moving the pieces, and
	// spins and passes with ok. Any other seat is asked, and hands must obey it.
	byHand() bool

	// choose is called at every step of the seat's turn, until it is done.
	choose(*Table) (move engine.Move, done bool)
}

type person struct{}

func (person) byHand() bool                      { return true }
func (person) choose(*Table) (engine.Move, bool) { return engine.Move{}, false }

type computer struct{}

func (computer) byHand() bool { return false }

func (computer) choose(t *Table) (engine.Move, bool) {
	g := t.game
	if !g.thinking.asked {
		t.think(t.question(g.Level))
	}
	move, done := t.computedMove()
	if done && move == nil { // any move is better than a game that stands still
		moves := g.Position().Moves(g.spin())
		move = &moves[t.Chance.seed(len(g.Moves))%uint64(len(moves))]
	}
	if !done {
		return engine.Move{}, false
	}
	return *move, true
}

// seat is that of the move with index n.
func (g *game) seat(n int) seat { return g.seatOf(g.At(n).Turn()) }

func (g *game) seatOf(s engine.Side) seat {
	if slices.Contains(g.Computer, s) {
		return computer{}
	}
	return person{}
}

func (g *game) seatToMove() seat { return g.seat(len(g.Moves)) }

// computerSides lists the sides that the computer takes in a new game: with the
// Indicator all but the first seat or a problem's side to move, and otherwise the
// second side unless it is to begin.
func (g *game) computerSides(first bool) []engine.Side {
	if spinner, ok := g.Start.(engine.Spinner); ok {
		person := spinner.Seated()[0]
		if g.Led {
			person = g.Start.Turn()
		}
		return slices.DeleteFunc(spinner.Seated(), func(s engine.Side) bool { return s == person })
	}
	if first {
		return []engine.Side{g.Start.Turn()}
	}
	return []engine.Side{1 - g.Start.Turn()}
}

func (t *Table) tellChosen() {
	t.tell(Event{Event: "computer", Move: t.game.Position().Notate(*t.game.Chosen)}, nil)
}

// askHint asks what the computer would play for a person. Remembering is part of
// a secret game, so a hint is told only what is showing.
func (t *Table) askHint() {
	q := t.question(stored.MaxLevel)
	if _, secret := q.Position.(engine.Secret); secret {
		q.Earlier, q.Seen = nil, nil
	}
	t.think(q)
}

func (t *Table) awaitHint() {
	g := t.game
	if g.hint, _ = t.computedMove(); g.hint != nil {
		t.tell(Event{Event: "hint", Move: g.Position().Notate(*g.hint)}, nil)
	}
}

// thinking is a question that the computer player has yet to answer.
type thinking struct {
	asked   bool
	at      time.Duration
	hurryAt time.Duration // when its clock leaves time for level 1 only
}

func (t *Table) question(level int) engine.Question {
	n := len(t.game.Moves)
	return t.game.Question(n, level, t.Chance.seed(n))
}

func (t *Table) think(q engine.Question) {
	hurryAt := never
	if limit := t.game.thinkingTime(); q.Level > 1 && limit < thinkLimit {
		hurryAt = t.now + limit
	}
	update(t, &t.game.thinking, thinking{true, t.now, hurryAt})
	t.Thinker.Think(t.game.Game, q)
}

// answer waits for the computer player, and hurries it if its time is short.
func (t *Table) answer() (a Answer, done bool, err error) {
	g := t.game
	switch a, done, err = t.Thinker.Answer(); {
	case done:
	case t.now >= g.thinking.hurryAt:
		t.think(t.question(1))
		return a, false, nil
	case t.now-g.thinking.at < thinkLimit:
		return a, false, nil
	default:
		err = errors.New("it gave no answer within a minute")
	}
	t.Thinker.Stop()
	update(t, &g.thinking, thinking{})
	return a, true, err
}

// computedMove collects the computer player's answer. If it has failed, that is a fault
// until it next succeeds, and the move is nil.
func (t *Table) computedMove() (move *engine.Move, done bool) {
	g := t.game
	answer, done, err := t.answer()
	if !done {
		return nil, false
	}

	// The answer is a move of the public position, which may not know its result.
	moves := g.Position().Moves(g.spin())
	i := slices.IndexFunc(moves, func(m engine.Move) bool { return slices.Equal(m.Steps, answer.Move.Steps) })
	if i < 0 {
		i = slices.IndexFunc(moves, func(m engine.Move) bool { return m.After == answer.Move.After })
	}
	if err == nil && i < 0 {
		err = errors.New("it gave no legal move")
	}
	if t.faults.computer = computerFault(err); err != nil {
		return nil, true
	}
	return &moves[i], true
}
