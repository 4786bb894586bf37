package table

import (
	"flag"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"parlour/engine"
	"parlour/hw"
)

// meddle does one thing that a stranger might, chosen by two bytes.
func (p *parlour) meddle(what, how byte) {
	pick := func(n int) int { return int(how) % n }
	switch view := p.View(); what % 16 {
	case 0:
		mat := offers[pick(len(offers))].Placement
		p.arrange(mat, mat.Game.Starts[int(what/16)%len(mat.Game.Starts)])
	case 1, 2, 3, 4, 5: // a legal move, though perhaps not from the pieces that stand
		mat, position := view.Mat, view.Position
		if mat.Game == nil {
			mat = offers[0].Placement
			position = mat.Game.Starts[0]
		}
		if view.Spin == (engine.Spin{}) && mat.Game.Spins() {
			p.push(hw.OK)
		} else if moves := position.Moves(view.Spin); len(moves) > 0 {
			move := moves[pick(len(moves))]
			if g := p.game; g != nil && g.Chosen != nil && g.Game == mat.Game && engine.Public(g.Position()) == position {
				move = *g.Chosen
			}
			if p.make(mat, position, view.Spin, move); mat.Game.Spins() {
				p.push(hw.OK)
			}
			p.wait(time.Duration(what/16) * 100 * time.Millisecond)
		}
	case 6:
		if view.Mat.Game != nil {
			p.arrange(view.Mat, view.Position)
		}
	case 7, 8:
		p.push(hw.Button(pick(3)))
	case 9:
		p.hold(hw.Button(pick(3)))
	case 10, 11:
		cell, magnet := hw.Cell{Board: hw.Reed, File: pick(130) % 13, Rank: pick(130) / 13}, hw.Round
		if what%16 == 11 {
			cell, magnet = hw.Cell{Board: hw.Hall, File: pick(25) % 5, Rank: pick(25) / 5}, hw.Round+hw.Magnet(what/16%2)
		}
		if p.pieces[cell] != hw.None {
			magnet = hw.None
		}
		p.set(cell, magnet)
	case 12:
		if what/16 == 0 {
			p.give([]string{
				"propose game=checkers&clock=1m%2B2s&level=1", "propose game=tousel&lesson=1", "choose game=backgammon&match=5&clock=40s/5s&white=Ann",
				"choose game=backgammon&match=3&level=1", "choose game=military&strict=1&clock=20s", "double", "drop", "resign white 2",
			}[pick(8)])
		}
		p.wait(time.Duration(how) * 50 * time.Millisecond)
	case 13:
		p.wait(time.Duration(how) * 3 * time.Second)
	case 14:
		p.broken, p.store.slow, p.store.err = [2]bool{pick(8) == 0, pick(8) == 1}, pick(8) == 2, nil
		p.store.lag = int(what) / 16 % 4
		if pick(8) == 3 {
			p.store.err = errFull
		}
	case 15:
		p.boot()
	}
}

// FuzzTable checks that nothing panics, that the table keeps its promises, and that a
// new game can always be reached.
func FuzzTable(f *testing.F) {
	const mostSteps = 50 // so that many inputs are tried; the week of strangers is the long one
	f.Add([]byte{0, 1, 1, 0, 1, 0, 7, 2, 6, 0, 9, 2, 7, 0})
	f.Add([]byte{0, 4, 7, 2, 7, 0, 12, 255, 1, 3, 15, 0, 1, 9, 13, 255})
	f.Add([]byte{1, 2, 1, 2, 14, 0, 12, 99, 14, 7, 11, 3, 12, 99, 9, 0})
	f.Fuzz(func(t *testing.T, script []byte) {
		p, wanted := newParlour(t), offers[len(script)%len(offers)].Game.Name
		for script = script[:min(len(script), 2*mostSteps)]; len(script) >= 2; script = script[2:] {
			p.meddle(script[0], script[1])
		}
		p.rescue(wanted)
	})
}

var seed = flag.Uint64("seed", 7, "of the week of strangers")

// week lets strangers at a table for some days. Each finds it as the last left it.
func week(t testing.TB, days int, evening func(*parlour)) {
	p, r := newParlour(t), rand.New(rand.NewPCG(*seed, 7))
	random := func() byte { return byte(r.Uint32()) }
	for day := range days {
		for p.at < time.Duration(day+1)*24*time.Hour {
			p.meddle(random()&^15, random())
			for tidy, n := r.IntN(2) == 0, r.IntN(80); n > 0; n-- {
				what := random()
				if tidy && r.IntN(20) > 0 {
					what = 0xf1
				} else if what%16 == 15 { // a restart would hide a leak
					what = 7
				}
				p.meddle(what, random())
			}
			wanted := offers[r.IntN(len(offers))].Game.Name
			if r.IntN(3) == 0 {
				p.rescue(wanted)
			}
			if p.wait(time.Duration(r.IntN(40)) * time.Minute); r.IntN(3) == 0 {
				p.rescue(wanted)
			}
		}
		evening(p)
	}
}

func TestAWeekOfStrangers(t *testing.T) {
	seen := map[string]int{}
	var checked audit
	week(t, 7, func(p *parlour) {
		checked = p.audit
		for _, e := range p.events {
			seen[e.Event]++
		}
		p.events = nil
	})
	t.Log(seen, checked.verbs, checked.phases)
	if len(checked.phases) < int(over)-1 || len(checked.verbs) < 16 {
		t.Errorf("the week cut the power in %d phases, and its buttons gave %d commands", len(checked.phases), len(checked.verbs))
	}
	for _, kind := range []string{"start", "move", "takeback", "spin", "mismatch", "restored", "park", "resume", "end", "fault", "mended", "hint", "computer"} {
		if seen[kind] == 0 {
			t.Errorf("the week had no %s", kind)
		}
	}
}

// BenchmarkWeek reports the live heap after the first day and after the last.
func BenchmarkWeek(b *testing.B) {
	var heaps []float64
	for b.Loop() {
		heaps = nil
		week(b, 7, func(p *parlour) {
			p.rescue("checkers")
			p.events, p.store.all = nil, nil
			var heap runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&heap)
			heaps = append(heaps, float64(heap.HeapAlloc)/1e3)
		})
	}
	b.ReportMetric(heaps[0], "day1-kB")
	b.ReportMetric(heaps[6], "day7-kB")
}
