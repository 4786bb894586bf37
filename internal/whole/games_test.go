//go:build fakepi

package whole

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/hands"
)

var cuts = flag.Int("cuts", 100, "how many power cuts to make")

// move makes a move as the nth of a game, and returns the position that was read.
func (p *pi) move(g *engine.Game, h *hands.Hands, from engine.Position, spin engine.Spin, move engine.Move, n int) engine.Position {
	p.t.Helper()
	h.Play(from, spin, move, nil)
	if g.Spins() {
		h.Press(hw.OK)
	}
	if read := p.event("move", n); read.Position != engine.Public(move.After).String() {
		p.fail("%s was read as %s", from.Notate(move), read.Move)
	}
	return move.After
}

// TestGames plays Touché and Checkers to their ends. The hands cannot know
// Touché's field, and need not: the moves are the same on any.
func TestGames(t *testing.T) {
	for _, name := range []string{"touche", "checkers"} {
		t.Run(name, func(t *testing.T) {
			p, r := boot(t), rand.New(rand.NewPCG(3, 3))
			g, h := p.hands(name, hands.Hurried)
			position := g.Starts[0]
			for n := 1; len(p.all("end")) == 0; n++ {
				moves := position.Moves(engine.Spin{})
				position = p.move(g, h, position, engine.Spin{}, moves[r.IntN(len(moves))], n)
				p.say("wait 0.05")
				p.stats()
				position = unspoilt(position)
			}
			p.say("wait 4")
			p.stop()
		})
	}
}

// unspoilt gives a secret position a field on which the game is not over, since
// only the table knows whether it is.
func unspoilt(position engine.Position) engine.Position {
	secret, ok := position.(engine.Secret)
	for r := rand.New(rand.NewPCG(1, 1)); ok && len(position.Moves(engine.Spin{})) == 0; {
		position = secret.Shuffle(r)
	}
	return position
}

func TestBackgammon(t *testing.T) {
	p := boot(t)
	g, h := p.hands("backgammon", hands.Hurried)
	h.Press(hw.OK)
	for len(p.all("lead")) == 0 {
		p.say("wait 1")
		p.stats()
	}
	position, _ := g.Parse(p.all("lead")[0].Position)
	leads := len(p.all("spin")) - 1
	for n := 1; n <= 6; n++ {
		spin := engine.Spin(p.event("spin", leads+n).Arrows)
		// A play with no man on top of others leaves nothing to ask.
		moves := position.Moves(spin)
		seen := func(m engine.Move) bool {
			return !slices.ContainsFunc(m.Steps, func(s engine.Step) bool { return max(count(position, s.From), count(m.After, s.To)) > 5 })
		}
		position = p.move(g, h, position, spin, moves[max(0, slices.IndexFunc(moves, seen))], n)
	}
	p.stop()
}

func count(p engine.Position, at engine.Spot) int {
	return len(slices.DeleteFunc(p.Pieces(), func(piece engine.Piece) bool { return piece.Spot != at }))
}

func TestAgainstTheComputer(t *testing.T) {
	p, r := boot(t), rand.New(rand.NewPCG(4, 4))
	g, h := p.hands("checkers", hands.Hurried)
	for range 3 {
		h.Press(hw.Back)
	}
	game := engine.History{Game: g, Start: g.Starts[0]}
	for _, over := game.Result(); !over; _, over = game.Result() {
		position, n := game.Position(), len(game.Moves)+1
		moves := position.Moves(engine.Spin{})
		i := r.IntN(len(moves))
		if n%2 == 0 {
			lit := p.event("computer", n/2).Move
			i = slices.IndexFunc(moves, func(m engine.Move) bool { return position.Notate(m) == lit })
		}
		p.move(g, h, position, engine.Spin{}, moves[i], n)
		game.Moves = append(game.Moves, moves[i])
	}
	t.Log("winner:", p.event("end", 1).Winner)
	p.stop()
}

// TestPowerCuts cuts the power at random moments around the taking of a move. A
// move that was told must be there afterwards, and one that was not is read from
// the pieces.
func TestPowerCuts(t *testing.T) {
	p, r := boot(t), rand.New(rand.NewPCG(5, 5))
	g, h := p.hands("military", hands.Hurried)
	position := g.Starts[0]
	position = p.move(g, h, position, engine.Spin{}, position.Moves(engine.Spin{})[0], 1)
	for cut := 1; cut <= *cuts; cut++ {
		moves := slices.DeleteFunc(position.Moves(engine.Spin{}), func(m engine.Move) bool { _, over := m.After.Result(); return over })
		move := moves[r.IntN(len(moves))]
		told := len(p.all("move"))
		h.Play(position, engine.Spin{}, move, nil)
		p.say("wait %.3f\npowercut\nwait 0.02", r.Float64()*0.6)
		p.stats()
		wasTold := len(p.all("move")) > told
		p.say("boot")
		switch resumed := p.event("resume", cut).Position; {
		case resumed == move.After.String():
		case resumed != position.String() || wasTold:
			p.fail("cut %d: %s is lost", cut, position.Notate(move))
		case p.event("move", told+1).Position != move.After.String():
			p.fail("cut %d: %s is misread", cut, position.Notate(move))
		}
		position = move.After
	}
	p.stop()
}
