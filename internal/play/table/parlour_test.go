package table

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"reflect"
	"slices"
	"time"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/daemon/outbox"
	"parlour/internal/daemon/trace"
	"parlour/internal/play/chance"
	"parlour/internal/play/command"
	"parlour/internal/play/live"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/show/lights"
	"parlour/internal/show/overview"
	"parlour/internal/show/words"
	"parlour/internal/testing/hands"
	"parlour/leds"
	"parlour/sensors"
)

var verbose = flag.Bool("situations", false, "print each situation as it comes up")

// failer is a test, or one try of a property.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// parlour is a Table with perfect sensors and no chips, which makes time cheap.
type parlour struct {
	*Table
	t      failer
	store  *fakeStore
	outbox outbox.Outbox
	chance *chance.Source
	events []situation.Event // since they were last cleared
	shown  *situation.Situation
	beeps  int

	at      time.Duration
	stirred time.Duration
	pieces  map[hw.Cell]hw.Magnet
	broken  [2]bool
	scene   leds.Scene
	frame   leds.Frame
	audit   audit

	narrator words.Narrator
}

// hasty is a computer that answers when it is next asked, and at level 1 whatever it is asked.
type hasty struct {
	answer *live.Answer
	asked  bool
}

func (h *hasty) Think(g *engine.Game, q engine.Question) {
	q.Level = 1
	if g.Spins() && q.Spin == (engine.Spin{}) {
		cube, _ := g.Cube(context.Background(), q)
		h.answer = &live.Answer{Cube: cube}
	} else if move, err := g.Choose(context.Background(), q); err == nil {
		h.answer = &live.Answer{Move: move}
	}
}

func (h *hasty) Stop() { *h = hasty{} }

func (h *hasty) Answer() (live.Answer, bool, error) {
	if h.answer == nil || !h.asked {
		h.asked = true
		return live.Answer{}, false, nil
	}
	defer h.Stop()
	return *h.answer, true, nil
}

var playables = func() (list []Playable) {
	for i, g := range games.All {
		if mat, err := placement.Fit(g, [2]hw.Size{{Files: 5, Ranks: 5}, {Files: 13, Ranks: 10}}); err == nil {
			list = append(list, Playable{mat, i + 1})
		}
	}
	return list
}()

func playable(name string) Playable {
	return playables[slices.IndexFunc(playables, func(p Playable) bool { return p.Game.Name == name })]
}

func matOf(name string) placement.Placement { return playable(name).Placement }

func newParlour(t failer, spins ...engine.Spin) *parlour {
	p := &parlour{t: t, store: newFakeStore(), chance: chance.New(1, spins), pieces: map[hw.Cell]hw.Magnet{}, audit: newAudit()}
	p.narrator.Language = english
	p.boot()
	return p
}

// boot is a power cut and a start.
func (p *parlour) boot() {
	p.audit.mismatch, p.audit.inPlay = false, 0
	options := Options{
		Settings: Settings{Games: playables, Settle: 400 * time.Millisecond, Sound: true}, Thinker: new(hasty), Chance: p.chance,
		Date: func() time.Time { return time.Unix(0, 0) },
	}
	if p.Table != nil {
		options.OtherOccupant = p.OtherOccupant
	}
	p.Table = New(p.at, options)
	p.outbox = outbox.Outbox{Disk: p.store, Emit: func(e situation.Event) {
		p.events = append(p.events, e)
		p.checkEvent(e)
	}}
	p.deliver(p.Restore(p.store.load(), p.store.lastKey))
	p.step(sensors.Report{})
}

// start begins a game whose pieces stand, as a trace's header does.
func (p *parlour) start(name string, position engine.Position) {
	p.deliver(p.Start(nil, p.store.lastKey, playable(name), position))
}

func (p *parlour) think(with live.Thinker) { p.computer.Thinker = with }

// game is the one that is in play or shows its result, or nil.
func (p *parlour) game() *live.Game {
	switch mode := p.mode.(type) {
	case *playing:
		return mode.game
	case *lobby:
		return mode.result
	}
	return nil
}

// phaseOf names the type of a game's phase.
func phaseOf(g *live.Game) string {
	phase := reflect.ValueOf(g).Elem().FieldByName("phase").Elem()
	return reflect.Indirect(phase).Type().Name()
}

func (p *parlour) Situation() *situation.Situation { return p.shown }
func (p *parlour) View() *overview.View            { return overview.Of(p.shown, nil) }

func (p *parlour) Scene() *leds.Scene {
	lights.Draw(&p.scene, p.Situation(), func(g *engine.Game, s engine.Side) leds.Colour {
		return leds.Colour{R: g.Sides[s].Glow.R, G: g.Sides[s].Glow.G, B: g.Sides[s].Glow.B}
	})
	return &p.scene
}

func (p *parlour) State() situation.State { return p.shown.State }

// step reports what has changed on the boards that work, and draws the result.
func (p *parlour) step(r sensors.Report, commands ...command.Command) {
	for b, broken := range p.broken {
		board := &p.top.Boards[b]
		if r.Live[b] = !broken; broken {
			r.Faults = append(r.Faults, hw.Fault{Area: hw.HallArea + hw.Area(b), Part: hw.Board(b).String()})
		} else if !board.Live {
			for i := range hw.MaxSide * hw.MaxSide {
				c := hw.Cell{Board: hw.Board(b), File: i % hw.MaxSide, Rank: i / hw.MaxSide}
				if p.pieces[c] != board.Felt[c.Rank][c.File] {
					r.Changes = append(r.Changes, sensors.Change{Cell: c, Magnet: p.pieces[c]})
				}
			}
		}
	}
	if fault := p.outbox.Fault(); fault != nil {
		r.Faults = append(r.Faults, *fault)
	}
	before := p.situation
	if p.deliver(p.Step(p.at, &r, commands...)); p.situation != before {
		p.stirred = p.at
		if *verbose {
			fmt.Println(p.at, p.audit.verb, r.Changes, p.situation.Code, p.situation.Buttons, overview.Of(p.situation, nil).Prompt)
		}
		p.Scene().Render(p.at, &p.frame)
		p.View()
		p.narrator.Follow(p.at, p.situation)
		p.checkStep(p.situation)
	}
	p.audit.verb = ""
}

// deliver saves and then shows, as the daemon does.
func (p *parlour) deliver(out Output) {
	p.save(out.Writes)
	p.shown = p.outbox.Pass(p.at, out.Events, out.Situation)
	if out.Beep {
		p.beeps++
	}
}

// runTo lets time pass: finely for a while after anything happens, then coarsely.
func (p *parlour) runTo(at time.Duration) {
	for p.at < at {
		tick := 50 * time.Millisecond
		if p.at-p.stirred > 12*time.Second {
			tick = 5 * time.Second
		}
		p.at = min(at, p.at+tick)
		p.step(sensors.Report{})
	}
}

func (p *parlour) wait(d time.Duration) { p.runTo(p.at + d) }

func (p *parlour) do(a trace.Action) {
	if a.Verb == trace.Press {
		p.runTo(a.At + min(a.For, sensors.HoldTime))
		p.press(sensors.Press{Button: a.Button, Held: a.For >= sensors.HoldTime, At: a.At})
		return
	}
	if p.runTo(a.At); a.Verb == trace.Lift {
		a.Magnet = hw.None
	}
	p.set(a.Cell, a.Magnet)
}

func (p *parlour) set(c hw.Cell, m hw.Magnet) {
	if was := p.pieces[c]; was != m && (was == hw.None || m == hw.None) {
		p.audit.touched[c] = p.at
		if p.pieces[c] = m; !p.broken[c.Board] && p.top.Boards[c.Board].Live {
			p.step(sensors.Report{Changes: []sensors.Change{{Cell: c, Magnet: m}}})
		}
	}
}

// push presses a button, once the buttons have had their rest.
func (p *parlour) push(b hw.Button) {
	for p.situation.ButtonsRest {
		p.wait(50 * time.Millisecond)
	}
	p.pushAtOnce(b)
}

func (p *parlour) pushAtOnce(b hw.Button) {
	p.do(trace.Action{At: p.at, Verb: trace.Press, Button: b, For: 80 * time.Millisecond})
}

func (p *parlour) hold(b hw.Button) {
	p.do(trace.Action{At: p.at, Verb: trace.Press, Button: b, For: sensors.HoldTime})
}

// arrange makes a position stand, with nothing else on its board.
func (p *parlour) arrange(mat placement.Placement, position engine.Position) {
	for i := range 13 * 10 {
		p.set(hw.Cell{Board: mat.Corner.Board, File: i % 13, Rank: i / 13}, hw.None)
	}
	p.wait(time.Second)
	for _, piece := range mat.Lay(position) {
		p.set(piece.Sensor, piece.Magnet())
	}
	p.wait(4 * time.Second)
}

// make plays a move with tidy hands, and does not wait for it to settle.
func (p *parlour) make(mat placement.Placement, position engine.Position, spin engine.Spin, move engine.Move) {
	h := hands.New(mat, position, hands.Tidy, 1, p.do)
	h.Now = p.at
	h.Play(position, spin, move, nil)
}

func (p *parlour) count(kind string) (n int) {
	for _, e := range p.events {
		if e.Event == kind {
			n++
		}
	}
	return n
}

func (p *parlour) colour(name string) leds.Colour {
	c, err := hw.ParseCell(name)
	if err != nil {
		p.t.Fatalf("%v", err)
	}
	p.Scene().Render(p.at, &p.frame)
	return p.frame.At(c)
}

// opening plays the first legal move of a game that has been arranged. It passes over one that
// would put a pawn where the game before is asking to have one back.
func (p *parlour) opening(name string) {
	mat := matOf(name)
	start := mat.Game.Starts[0]
	isNew := func(m engine.Move) bool {
		landing := mat.Sensor(mat.Game.Board.Spots[m.Steps[0].To][0])
		return !slices.ContainsFunc(p.shown.Carries, func(c situation.Carry) bool { return c.To.OnBoard() && c.ToSensor == landing })
	}
	moves := start.Moves(engine.Spin{})
	p.make(mat, start, engine.Spin{}, moves[max(slices.IndexFunc(moves, isNew), 0)])
}

func (p *parlour) fail(format string, args ...any) {
	p.t.Helper()
	lately, _ := json.Marshal(p.events[max(0, len(p.events)-6):])
	p.t.Fatalf("at %v, %s\n%s\n%s", p.at.Seconds(), fmt.Sprintf(format, args...), overview.Of(p.situation, nil).Prompt, bytes.ReplaceAll(lately, []byte("},"), []byte("}\n")))
}

// rescue is a stranger who wants a new game, whatever state he finds. He sets it up,
// begins it, and does what the table asks of him.
func (p *parlour) rescue(name string) {
	p.t.Helper()
	p.broken, p.store.err, p.store.slow = [2]bool{}, nil, false
	p.requests.waiting = nil // as it will be within a minute
	p.wait(time.Second)
	lessonHidesIt := p.State() == situation.StateLesson && name == "touche"
	if p.State() == situation.StateTesting || lessonHidesIt || p.dialog != nil {
		p.push(hw.Back)
	}
	mat, old := matOf(name), p.game()
	if len(mat.Lay(mat.Game.Starts[0])) == 0 && !mat.Game.Board.Shapes { // an empty board does not say which game he wants
		p.give("start " + name)
	}
	p.arrange(mat, mat.Game.Starts[0])
	if g := p.game(); p.shown.InPlay && g.Game == mat.Game && g.Stands() {
		return // it is the very game that he wanted, at its start
	}
	if !mat.Game.Spins() {
		p.opening(name)
		p.wait(4 * time.Second)
	}
	if g := p.game(); g == old && p.shown.InPlay && g.Game == mat.Game && len(g.Moves) == 1 && g.Stands() {
		return // or with the same first move
	}
	if s := p.shown; s.InPlay && s.Other == mat.Game && s.Code != situation.Switch { // the game in play needs ok
		p.hold(hw.Next)
		p.wait(time.Second)
	}
	if s := p.shown; s.Code == situation.Switch && s.Other == mat.Game || s.Code == situation.Parked && s.Mat.Game == mat.Game {
		p.push(hw.OK)
	}
	if p.wait(time.Second); !p.shown.InPlay && mat.Game.Spins() {
		p.push(hw.OK)
	}
	p.wait(time.Second)
	g := p.game()
	if g == old || !p.shown.InPlay || g.Game != mat.Game || len(g.Moves) > 1 {
		p.fail("a stranger cannot start %s", name)
	}
}
