package table

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/chance"
	"parlour/internal/play/houserules"
	"parlour/internal/play/live"
	"parlour/internal/play/situation"
)

// begun is a table at which a game has just begun from a position.
func begun(t *testing.T, name, position string, spins ...engine.Spin) *parlour {
	return ruled(t, houserules.Rules{}, name, position, spins...)
}

func ruled(t *testing.T, rules houserules.Rules, name, position string, spins ...engine.Spin) *parlour {
	p, mat := newParlour(t, spins...), matOf(name)
	p.Rules = rules
	start, err := mat.Game.Parse(position)
	if err != nil {
		t.Fatal(err)
	}
	p.arrange(mat, start)
	p.start(name, start)
	p.wait(time.Second)
	return p
}

// against is a table at which a person has made the first move against the computer.
func against(t *testing.T, name string, computer live.Thinker) *parlour {
	p, mat := newParlour(t), matOf(name)
	p.think(computer)
	p.arrange(mat, mat.Game.Starts[0])
	p.push(hw.Back)
	p.opening(name)
	p.wait(time.Second)
	return p
}

// broken is a computer that fails with an error, or with none never answers.
type broken struct{ err error }

func (broken) Think(*engine.Game, engine.Question)  {}
func (broken) Stop()                                {}
func (b broken) Answer() (live.Answer, bool, error) { return live.Answer{}, b.err != nil, b.err }

func TestFromEveryPhaseEveryGameCanBeStarted(t *testing.T) {
	const guards, pawns = "turn=south south=e1,Pe5,j3 north=e10,Pf6,h1", "turn=white round=a1,d3 square=b2,e5 last=e5"
	ways := map[string][]func(*testing.T) *parlour{
		"spinningForLead": {func(t *testing.T) *parlour {
			p := newParlour(t)
			p.arrange(matOf("backgammon"), matOf("backgammon").Game.Starts[0])
			p.push(hw.OK)
			return p
		}},
		"awaitingSpin": {func(t *testing.T) *parlour { return begun(t, "tousel", guards) }},
		"doubled": {func(t *testing.T) *parlour {
			p := ruled(t, houserules.Rules{Match: 5}, "backgammon", "white:sGfwATDgc/ABMA")
			p.push(hw.Next)
			return p
		}},
		"spinning": {func(t *testing.T) *parlour {
			p := begun(t, "tousel", guards)
			p.push(hw.OK)
			return p
		}},
		"awaitingChoice": {func(t *testing.T) *parlour { return against(t, "military", broken{}) }},
		"moving": {
			func(t *testing.T) *parlour { return begun(t, "touche", pawns) },
			func(t *testing.T) *parlour { return against(t, "checkers", new(hasty)) },
		},
		"returning": {func(t *testing.T) *parlour {
			p := begun(t, "checkers", "B:W21,32:B1,9")
			p.make(matOf("checkers"), p.game().Start, engine.Spin{}, p.game().Start.Moves(engine.Spin{})[0])
			p.wait(time.Second)
			p.push(hw.Back)
			return p
		}},
		"paused": {func(t *testing.T) *parlour {
			p := begun(t, "tousel", guards)
			p.hold(hw.Next)
			return p
		}},
		"restoring": {func(t *testing.T) *parlour {
			p := begun(t, "tousel", guards)
			p.give("start checkers")
			p.setUp("checkers")
			p.give("resume")
			return p
		}},
		"parked": {func(t *testing.T) *parlour {
			p := begun(t, "touche", pawns)
			p.wait(time.Hour)
			return p
		}},
		"over": {func(t *testing.T) *parlour {
			p := begun(t, "tousel", guards)
			p.hold(hw.Back)
			p.push(hw.OK)
			return p
		}},
	}
	for want := range ways {
		for _, pending := range playables {
			for _, way := range ways[want] {
				t.Run(fmt.Sprintf("%s/%s", want, pending.Game.Name), func(t *testing.T) {
					p := way(t)
					if got := string(p.State()); got != want && phaseOf(p.game()) != want {
						t.Fatal("the phase is", phaseOf(p.game()))
					}
					p.rescue(pending.Game.Name)
				})
			}
		}
	}
}

func TestTheComputersMoveOutlastsARestart(t *testing.T) {
	for seed := range uint64(8) {
		p := against(t, "checkers", new(hasty))
		lit := p.Situation().Play.Move
		p.chance = chance.New(100+seed, nil)
		p.boot()
		if p.wait(time.Second); p.Situation().Code != situation.ComputerMove || p.Situation().Play.Move != lit {
			t.Fatalf("%s was lit, and now %q", lit, p.Situation().Play.Move)
		}
	}
}

func TestAComputerThatFailsStillMoves(t *testing.T) {
	for _, computer := range []broken{{errors.New("out of memory")}, {}} {
		p := against(t, "checkers", computer)
		p.wait(live.ThinkLimit + 10*time.Second)
		if s := p.Situation(); s.Code != situation.ComputerMove || len(s.Faults) != 1 || s.Faults[0].Part != "computer" {
			t.Fatalf("the table is at %s, with faults %v", s.Code, s.Faults)
		}
		p.think(new(hasty))
		p.make(p.game().Mat.Placement, p.game().Position(), engine.Spin{}, *p.game().Chosen)
		p.wait(time.Second)
		p.push(hw.Next)
		if p.wait(time.Second); len(p.game().Moves) != 2 || p.count("hint") != 1 || p.count("mended") != 1 {
			p.fail("the game should go on, and the fault end with the next answer")
		}
	}
}

func TestARefusedMoveIsNotTakenWhenTheGameParks(t *testing.T) {
	p := against(t, "checkers", new(hasty))
	g := p.game()
	moves := g.Position().Moves(engine.Spin{})
	p.make(g.Mat.Placement, g.Position(), engine.Spin{}, moves[slices.IndexFunc(moves, func(m engine.Move) bool { return m.After != g.Chosen.After })])
	p.wait(time.Hour)
	p.boot()
	if p.wait(time.Minute); p.count("mismatch") != 1 || p.State() != situation.StateParked || p.shown.Parked[0].Moves != 1 {
		p.fail("the game should be parked after one move")
	}
}

func TestASetUpThatLacksAPieceShowsWhere(t *testing.T) {
	for _, pending := range playables {
		p, pieces := newParlour(t), pending.Lay(pending.Game.Starts[0])
		if len(pieces) == 0 {
			continue
		}
		for _, piece := range pieces[1:] {
			p.set(piece.Sensor, piece.Magnet())
		}
		p.wait(time.Second)
		if s := p.Situation(); s.Code != situation.Incomplete || s.Mat.Game != pending.Game || !slices.Equal(s.Place(), []hw.Cell{pieces[0].Sensor}) {
			t.Errorf("%s: %s, with %v to fill", pending.Game.Name, s.Code, s.Place())
		}
	}
}

func TestNextShowsEveryMat(t *testing.T) {
	p, shown := newParlour(t), map[engine.Position]int{}
	for range 2 * (len(playables) + 1) {
		p.push(hw.Next)
		shown[p.Situation().Start]++
	}
	starts := matOf("bunkerhill").Game.Starts
	if north := shown[starts[0]]; len(shown) != len(playables)+1 || north != 2 {
		t.Errorf("two rounds showed %v", shown)
	}
}

func TestStacks(t *testing.T) {
	cells := func(names ...string) (cells []hw.Cell) {
		for _, name := range names {
			cells = append(cells, cell("reed:"+name))
		}
		return cells
	}
	spun := func(t *testing.T, name, position string, spin engine.Spin) *parlour {
		p := begun(t, name, position, spin)
		p.push(hw.OK)
		p.wait(5 * time.Second)
		return p
	}

	for name, position := range map[string]string{"backgammon": "white:4AAAAP0BAAAAAA", "tousel": "turn=south south=Pe5,f1,f1 north=e10,Pf6,f10"} {
		t.Run(name+" opens with no piece in hand", func(t *testing.T) {
			if s := spun(t, name, position, engine.Spin{2, 1}).Situation(); s.Code != situation.Move || len(s.MayLand) > 0 {
				t.Errorf("%s, with landings %v", s.Code, s.MayLand)
			}
		})
	}

	t.Run("a man off a tall point is shown", func(t *testing.T) {
		p := spun(t, "backgammon", "white:4AAAQPwAAAAAAA", engine.Spin{6, 3})
		p.set(cell("reed:c1"), hw.None)
		p.wait(2 * time.Second)
		before := p.Situation()
		p.push(hw.OK)
		p.wait(3 * time.Second)
		move := p.events[slices.IndexFunc(p.events, func(e situation.Event) bool { return e.Event == "move" })]
		if want := cells("f5"); before.Code != situation.EndTurn || before.Play.Move != "6/off 3/off" ||
			!slices.Equal(before.Unfelt, want) || !slices.Equal(p.Situation().Unfelt, want) || !slices.Equal(move.Unfelt, []string{"reed:f5"}) {
			t.Errorf("%s of %q showed %v, and then %v after %+v", before.Code, before.Play.Move, before.Unfelt, p.Situation().Unfelt, move)
		}
	})

	t.Run("a displaced guard blinks, and so does his fellow", func(t *testing.T) {
		p := spun(t, "tousel", "turn=south south=e1,Pe5,f1 west=a5,a6,Pe6 north=h1,Pf6,f10", engine.Spin{2, 6})
		blinks := func(when string) {
			if s := p.Situation(); !slices.Equal(s.Lift(), cells("i1")) || !slices.Equal(s.Place(), cells("g10")) {
				t.Errorf("%s: %s, with %v to lift and %v to fill", when, s.Code, s.Lift(), s.Place())
			}
		}
		p.set(cell("reed:g1"), hw.None)
		p.wait(3 * time.Second)
		blinks("after one arrow")
		p.set(cell("reed:f1"), hw.None)
		p.wait(time.Second)
		p.set(cell("reed:k2"), hw.Round)
		p.wait(3 * time.Second)
		blinks("after both")
		p.push(hw.OK)
		p.wait(3 * time.Second)
		if blinks("after ok"); p.count("move") != 1 {
			p.fail("the play was not taken")
		}
	})
}
