package table

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"net/url"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

// deed is one thing that a stranger might do. The low half of What is its kind, and the
// rest chooses among the ways to do it.
type deed struct{ What, How byte }

// The kinds of deed.
const (
	setsUp      = 0
	moves       = 1 // to 5, so that play is common
	laysOut     = 6
	presses     = 7
	explores    = 8
	holds2s     = 9
	touchesReed = 10
	touchesHall = 11
	orders      = 12
	walksAway   = 13
	breaksIt    = 14
	cutsPower   = 15
)

// pageCommands are what strangers ask of the table from a phone or a trace.
var pageCommands = []string{
	"propose game=checkers&clock=1m%2B2s&level=1", "propose game=tousel&lesson=1", "choose game=backgammon&match=5&clock=40s/5s&white=Ann",
	"choose game=backgammon&match=3&level=1", "choose game=military&strict=1&clock=20s", "double", "drop", "resign white 2",
	"choose game=backgammon&match=7&clock=1m/8s+per+point&white=Ann&black=Bob", "propose game=backgammon&match=3&black=Cy",
	"choose game=touche&clock=3m+vs+5m&red=Di", "propose game=touche&position=" + url.QueryEscape("turn=red round=c1,d3 square=b5 last=d3"),
	"choose game=tousel&seats=west,east&clock=10m&level=1", "choose game=checkers&position=" + url.QueryEscape("B:W10,11,18,19,32:B7,1"),
	"choose game=backgammon&match=5&position=" + url.QueryEscape(contact), "choose game=bunkerhill&level=1&soldiers=Ed",
	"propose game=backgammon&resume=1", "propose game=touche&resume=1", "resume", "resume checkers", "resume backgammon", "resume touche",
	"start military", "start touche", "learn checkers", "learn touche", "learn backgammon",
	"spin", "take", "draw", "resign black", "pause", "unpause",
}

func (p *parlour) meddle(d deed) {
	way := int(d.What / 16)
	pick := func(n int) int { return int(d.How) % n }
	switch d.What % 16 {
	case setsUp:
		mat := playables[pick(len(playables))].Placement
		p.arrange(mat, mat.Game.Starts[way%len(mat.Game.Starts)])
	case laysOut:
		p.layOutWhatShows(int(d.How), way%4 == 1)
	case presses:
		p.pushAtOnce(hw.Button(pick(3)))
	case explores:
		p.tryTheRarestButton()
	case holds2s:
		if p.hold(hw.Button(pick(3))); way >= 8 {
			p.useAnyMenu(way - 8)
		}
	case touchesReed:
		p.toggle(hw.Cell{Board: hw.Reed, File: pick(130) % 13, Rank: pick(130) / 13}, hw.Round)
	case touchesHall:
		p.toggle(hw.Cell{Board: hw.Hall, File: pick(25) % 5, Rank: pick(25) / 5}, hw.Round+hw.Magnet(way%2))
	case orders:
		if way%2 == 0 {
			commands := slices.Concat(pageCommands, farCommands)
			p.give(commands[pick(len(commands))])
		}
		p.wait(time.Duration(d.How) * 50 * time.Millisecond)
	case walksAway:
		p.wait(time.Duration(d.How) * 3 * time.Second)
	case breaksIt:
		p.broken, p.store.slow, p.store.err = [2]bool{pick(8) == 0, pick(8) == 1}, pick(8) == 2, nil
		p.store.lag = way % 4
		if pick(8) == 3 {
			p.store.err = errFull
		}
	case cutsPower:
		p.boot()
	default:
		p.moveAnything(int(d.How), way == 3)
		p.wait(time.Duration(way) * 100 * time.Millisecond)
	}
}

func (p *parlour) toggle(cell hw.Cell, magnet hw.Magnet) {
	if p.pieces[cell] != hw.None {
		magnet = hw.None
	}
	p.set(cell, magnet)
}

// moveAnything makes the move that is lit, or else a legal one, though perhaps not from the
// pieces that stand. He may think better of it at once, and put it back.
func (p *parlour) moveAnything(choice int, regrets bool) {
	if p.hearFromAfar(choice) {
		return
	}
	view := p.View()
	mat, position := view.Mat, view.Position
	if mat.Game == nil {
		mat = playables[0].Placement
		position = mat.Game.Starts[0]
	}
	if view.Spin == (engine.Spin{}) && mat.Game.Spins() {
		p.push(hw.OK)
		return
	}
	legal := position.Moves(view.Spin)
	if len(legal) == 0 {
		return
	}
	move := legal[choice%len(legal)]
	if lit := slices.IndexFunc(legal, func(m engine.Move) bool { return position.Notate(m) == p.shown.Play.Move }); lit >= 0 {
		move = legal[lit]
	}
	p.make(mat, position, view.Spin, move)
	switch {
	case mat.Game.Spins():
		p.push(hw.OK)
	case regrets && len(move.Steps) == 1 && move.Steps[0].From != engine.Off:
		spots := mat.Game.Board.Spots
		p.wait(time.Second)
		p.set(mat.Sensor(spots[move.Steps[0].To][0]), hw.None)
		p.wait(300 * time.Millisecond)
		p.set(mat.Sensor(spots[move.Steps[0].From][0]), hw.Round)
		p.pushAtOnce(hw.OK)
	}
}

// layOutWhatShows puts the pieces as the table shows them, or as a parked game has them.
func (p *parlour) layOutWhatShows(choice int, parked bool) {
	if list := p.shown.Parked; parked && len(list) > 0 {
		game := list[choice%len(list)]
		p.arrange(game.Mat, game.Position)
	} else if view := p.View(); view.Mat.Game != nil {
		p.arrange(view.Mat, view.Position)
	}
}

// useAnyMenu takes one of the ways to end a game or a match, and agrees to it if asked.
func (p *parlour) useAnyMenu(nexts int) {
	if p.situation.Code == situation.GiveUp {
		p.pushes(slices.Repeat([]hw.Button{hw.Next}, nexts)...)
	}
	if p.dialog != nil {
		p.push(hw.OK)
	}
	if p.situation.Code == situation.Offered {
		p.hold(hw.OK)
	}
}

// tryTheRarestButton gives the command, of those in the captions, that has been given least.
func (p *parlour) tryTheRarestButton() {
	p.wait(time.Second)
	try, fewest := func() {}, 1<<30
	for i, button := range p.situation.Buttons {
		if n := p.audit.verbs[button.Press]; button.Press != "" && n < fewest {
			try, fewest = func() { p.push(hw.Button(i)) }, n
		}
		if n := p.audit.verbs[button.Hold]; button.Hold != "" && n < fewest {
			try, fewest = func() { p.hold(hw.Button(i)) }, n
		}
	}
	try()
}

// FuzzTable checks that nothing panics, that the table keeps its promises, and that a
// new game can always be reached.
func FuzzTable(f *testing.F) {
	const mostSteps = 50 // so that many inputs are tried; the week of strangers is the long one
	f.Add([]byte{0, 1, 1, 0, 1, 0, 7, 2, 6, 0, 9, 2, 7, 0})
	f.Add([]byte{0, 4, 7, 2, 7, 0, 12, 255, 1, 3, 15, 0, 1, 9, 13, 255})
	f.Add([]byte{1, 2, 1, 2, 14, 0, 12, 99, 14, 7, 11, 3, 12, 99, 9, 0})
	f.Fuzz(func(t *testing.T, script []byte) {
		p, wanted := newParlour(t), playables[len(script)%len(playables)].Game.Name
		for script = script[:min(len(script), 2*mostSteps)]; len(script) >= 2; script = script[2:] {
			p.meddle(deed{script[0], script[1]})
		}
		p.rescue(wanted)
	})
}

var seed = flag.Uint64("seed", 7, "of the strangers and the mishaps")

// TestAnEveningOfStrangers is a short week, so that a failure shrinks to a few deeds.
func TestAnEveningOfStrangers(t *testing.T) {
	flag.Set("rapid.seed", fmt.Sprint(*seed))
	flag.Set("rapid.nofailfile", "true")
	rapid.Check(t, func(t *rapid.T) {
		p := newParlour(t)
		for _, d := range rapid.SliceOfN(rapid.Make[deed](), 0, 60).Draw(t, "deeds") {
			p.meddle(d)
		}
		p.rescue(rapid.SampledFrom(playables).Draw(t, "wanted").Game.Name)
	})
}

// visit is one stranger's. He sets a game up or asks for one. Then he plays, or tries the
// buttons as he plays, or does anything at all.
func (p *parlour) visit(r *rand.Rand) {
	random := func() byte { return byte(r.Uint32()) }
	if r.IntN(3) > 0 {
		p.meddle(deed{orders, random()})
		if p.shown.Request != nil {
			p.meddle(deed{explores, 0})
		}
		p.meddle(deed{laysOut, 0})
	} else {
		p.meddle(deed{random()&^15 | setsUp, random()})
	}
	const plays, regrets = 0xf0 | moves, 0x30 | moves
	habits := [][]byte{{plays}, {plays}, {plays, plays, regrets, explores}, nil}[r.IntN(4)]
	for range r.IntN(40) {
		what := random()
		if habits != nil && r.IntN(20) > 0 {
			what = habits[r.IntN(len(habits))]
		}
		if p.shown.Code == situation.LessonDone || p.shown.Code == situation.Question {
			what = explores
		}
		p.meddle(deed{what, random()})
	}
	for range r.IntN(3) { // he may end his game, and the match too
		p.meddle(deed{random()&^15 | 0x80 | holds2s, byte(hw.Back)})
	}
}

// week lets strangers at a table for some days. Each finds it as the last left it.
func week(t failer, days int, evening func(*parlour)) {
	p, r := newParlour(t), rand.New(rand.NewPCG(*seed, 7))
	for day := range days {
		for p.at < time.Duration(day+1)*24*time.Hour {
			p.visit(r)
			wanted := playables[r.IntN(len(playables))].Game.Name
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

// everyVerb reads the constants of package command, so that a new one cannot be left out.
func everyVerb(t *testing.T) (verbs []command.Verb) {
	file, err := parser.ParseFile(token.NewFileSet(), "../command/command.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok && fmt.Sprint(spec.Type) == "Verb" {
			verb, _ := strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)
			verbs = append(verbs, command.Verb(verb))
		}
	}
	return verbs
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
	checked.verbs[command.Move] = seen["computer"] // a seat gives it
	verbs := everyVerb(t)
	t.Log(seen, checked.phases, checked.endings)
	t.Logf("%d commands, and %d games that came back: %v", len(verbs), checked.resumed, checked.verbs)
	for _, verb := range verbs {
		if checked.verbs[verb] == 0 {
			t.Errorf("nobody gave the command %s", verb)
		}
	}
	for _, phase := range []string{"spinningForLead", "awaitingSpin", "doubled", "spinning", "awaitingChoice", "moving", "returning", "restoring", "paused"} {
		if checked.phases[phase] == 0 {
			t.Errorf("the power was never cut in phase %s", phase)
		}
	}
	for _, kind := range []string{"start", "move", "takeback", "spin", "mismatch", "restored", "park", "resume", "end", "match", "left", "fault", "mended", "hint", "ask"} {
		if seen[kind] == 0 {
			t.Errorf("the week had no %s", kind)
		}
	}
	if checked.endings[stored.GaveWay] == 0 || checked.endings[stored.OutOfTime] == 0 || checked.resumed < 100 {
		t.Error("too few games were parked, or played against the clock")
	}
}

// BenchmarkWeek reports the live heap after the first day and after the last.
func BenchmarkWeek(b *testing.B) {
	var heaps []float64
	for b.Loop() {
		heaps = nil
		week(b, 7, func(p *parlour) {
			p.rescue("checkers")
			p.events, p.store.all, p.audit = nil, nil, newAudit()
			var heap runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&heap)
			heaps = append(heaps, float64(heap.HeapAlloc)/1e3)
		})
	}
	b.ReportMetric(heaps[0], "day1-kB")
	b.ReportMetric(heaps[6], "day7-kB")
}
