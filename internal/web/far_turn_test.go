package web

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
)

// eachTurn plays a game at random, and calls visit before each of its first moves.
func eachTurn(g *engine.Game, start engine.Position, moves int, visit func(engine.Position, engine.Spin)) {
	chance := rand.New(rand.NewPCG(1, 2))
	p := start
	for range moves {
		var spin engine.Spin
		if g.Spins() {
			spin = engine.Spin{1 + chance.IntN(6), 1 + chance.IntN(6)}
		}
		legal := p.Moves(spin)
		if len(legal) == 0 {
			return
		}
		visit(p, spin)
		p = legal[chance.IntN(len(legal))].After
	}
}

// looks is where some pieces are and what they look like, in no order. In Touché it leaves their colours out.
func looks(g *engine.Game, pieces []engine.Piece) map[engine.Piece]int {
	counts := map[engine.Piece]int{}
	for _, p := range pieces {
		if g.Board.Shapes {
			p.Side = 0
		}
		counts[p]++
	}
	return counts
}

func TestAFarPlayerCanBuildEveryLegalMoveAndNoOther(t *testing.T) {
	for _, g := range games.All {
		t.Run(g.Name, func(t *testing.T) {
			eachTurn(g, g.Starts[len(g.Starts)-1], 150, func(p engine.Position, spin engine.Spin) {
				if g.Spins() && spin[0] == spin[1] && len(p.Moves(spin)) > 20 {
					return // its plays can be made in too many orders to try them all
				}
				built := map[string]bool{}
				var explore func(partTurn)
				explore = func(turn partTurn) {
					next, ending := turn.next(), turn.ending()
					if ending == nil && len(next) == 0 {
						t.Fatalf("in %s, %v leads nowhere", p, turn.legs)
					}
					if ending != nil {
						move, legal := far.FindMove(p, spin, p.Notate(*ending))
						if !legal {
							t.Fatalf("in %s, the table would refuse %s", p, p.Notate(*ending))
						}
						built[p.Notate(move)] = true
						drawn, after := arrange(g, engine.Public(p), turn.legs), arrange(g, move.After, nil)
						if !forfeits(ending) && !maps.Equal(looks(g, drawn.pieces), looks(g, after.pieces)) {
							t.Fatalf("in %s, %s is drawn as %v, but leads to %v", p, p.Notate(move), drawn.pieces, after.pieces)
						}
					}
					for _, turn := range next {
						explore(turn)
					}
				}
				explore(beginTurn(engine.Public(p), spin))
				for _, m := range p.Moves(spin) {
					if !built[p.Notate(m)] {
						t.Fatalf("in %s with %s, %s cannot be built", p, spin, p.Notate(m))
					}
					drawn := arrange(g, engine.Public(p), situation.PlayOf(p, spin, m).Legs)
					if !maps.Equal(looks(g, drawn.pieces), looks(g, arrange(g, m.After, nil).pieces)) {
						t.Fatalf("in %s, %s is drawn as %v once it is chosen", p, p.Notate(m), drawn.pieces)
					}
				}
			})
		})
	}
}

func TestEachFarSeatOfTouselHasItsOwnBarracksNearest(t *testing.T) {
	g := must(games.Find("tousel"))
	start := g.Starts[len(g.Starts)-1]
	source := newStill(t, playing("tousel", "")).Source
	for side, corner := range []string{"a1", "a10", "j10", "j1"} {
		v := viewpointOf(g, engine.Side(side))
		b := source.farMatOf(v, start).Boards[0]
		if near := []string{b.FileNames[0] + b.RankNames[0], b.RankNames[0] + b.FileNames[0]}; !slices.Contains(near, corner) {
			t.Errorf("%s has %s at his left, for %s", g.Sides[side].Name, near[0], corner)
		}
		if want := source.words().In(g).Whose(engine.Side(side)) + " Pass"; b.Places[0] != want {
			t.Errorf("%s has %q at his left", g.Sides[side].Name, b.Places[0])
		}
		var own []string
		for _, p := range v.layoutAfter(start, nil).Pieces {
			if p.Side == engine.Side(side) {
				own = append(own, p.Place)
			}
		}
		if slices.Sort(own); !slices.Equal(own, []string{"hall:e1", "hall:e5", "hall:f1"}) {
			t.Errorf("%s sees his guards on %v", g.Sides[side].Name, own)
		}
	}
}
