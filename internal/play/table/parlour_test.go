package table

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/daemon/trace"
	"parlour/internal/play/command"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/show/lights"
	"parlour/internal/testing/hands"
	"parlour/leds"
	"parlour/sensors"
)

// parlour is a Table with perfect sensors and no chips, which makes time cheap.
type parlour struct {
	*Table
	t      testing.TB
	store  *fakeStore
	chance *Chance
	events []Event // since they were last cleared

	at      time.Duration
	stirred time.Duration
	pieces  map[hw.Cell]hw.Magnet
	broken  [2]bool
	scene   leds.Scene
	frame   leds.Frame
	audit   audit
}

// fakeStore checks each game as it ends, and keeps only the newest.
type fakeStore struct {
	t       testing.TB
	records []string
	all     []string            // of every game
	stored  func(record string) // may be nil
	unsaved int
	slow    bool
	err     error
	writes  int

	lag, asked int // a record is saved once Status has been asked lag times
}

func (s *fakeStore) Begin(record string) {
	if m, _, err := stored.Load(s.records); s.records != nil && (err != nil || !m.Over()) {
		s.t.Fatalf("a game was left without an end (%v): %q", err, s.records)
	}
	s.records = nil
	s.Append(record)
}

func (s *fakeStore) Append(record string) {
	s.records = append(s.records, record)
	if s.all = append(s.all, record); s.stored != nil {
		s.stored(record)
	}
	s.unsaved++
	s.writes++
	s.asked = 0
}

func (s *fakeStore) Status() (int, error) {
	if s.asked++; !s.slow && s.err == nil && s.asked > s.lag {
		s.unsaved = 0
	}
	return s.unsaved, s.err
}

var errFull = errors.New("the disk is full")

// hasty is a computer that answers when it is next asked, and at level 1 whatever it is asked.
type hasty struct {
	answer *Answer
	asked  bool
}

func (h *hasty) Think(g *engine.Game, q engine.Question) {
	q.Level = 1
	if g.Spins() && q.Spin == (engine.Spin{}) {
		cube, _ := g.Cube(context.Background(), q)
		h.answer = &Answer{Cube: cube}
	} else if move, err := g.Choose(context.Background(), q); err == nil {
		h.answer = &Answer{Move: move}
	}
}

func (h *hasty) Stop() { *h = hasty{} }

func (h *hasty) Answer() (Answer, bool, error) {
	if h.answer == nil || !h.asked {
		h.asked = true
		return Answer{}, false, nil
	}
	defer h.Stop()
	return *h.answer, true, nil
}

var offers = func() (offers []Offer) {
	for i, g := range games.All {
		if mat, err := placement.Fit(g, [2]hw.Size{{Files: 5, Ranks: 5}, {Files: 13, Ranks: 10}}); err == nil {
			offers = append(offers, Offer{mat, i + 1})
		}
	}
	return offers
}()

func offer(name string) placement.Placement {
	return offers[slices.IndexFunc(offers, func(o Offer) bool { return o.Game.Name == name })].Placement
}

func newParlour(t testing.TB, spins ...engine.Spin) *parlour {
	p := &parlour{t: t, store: &fakeStore{t: t}, chance: NewChance(1, spins), pieces: map[hw.Cell]hw.Magnet{}}
	p.audit = audit{touched: map[hw.Cell]time.Duration{}, confirmedAt: -time.Hour, verbs: map[command.Verb]int{}, phases: map[phase]int{}}
	p.store.stored = p.checkStored
	p.boot()
	return p
}

// boot is a power cut and a start.
func (p *parlour) boot() {
	p.audit.mismatch = false
	p.Table = New(p.at, Options{
		Settings: Settings{Games: offers, Settle: 400 * time.Millisecond, Sound: true}, Store: p.store, Thinker: new(hasty), Chance: p.chance,
		Date: func() time.Time { return time.Unix(0, 0) },
		Emit: func(e Event) {
			p.events = append(p.events, e)
			p.checkEvent(e)
		},
	})
	if m, _, err := stored.Load(p.store.records); m != nil && err != nil {
		p.t.Fatal(err)
	} else if m != nil && (!m.Over() || m.MatchGoesOn()) {
		p.Resume(offer(m.Game.Name), m)
	}
	p.step(sensors.Report{})
}

func (p *parlour) Scene() *leds.Scene {
	lights.Draw(&p.scene, p.Situation(), func(g *engine.Game, s engine.Side) leds.Colour {
		return leds.Colour{R: g.Sides[s].Glow.R, G: g.Sides[s].Glow.G, B: g.Sides[s].Glow.B}
	})
	return &p.scene
}

func (p *parlour) State() State { return p.View().State }

// step reports what has changed on the boards that work, and draws the result.
func (p *parlour) step(r sensors.Report, commands ...command.Command) {
	for b, broken := range p.broken {
		if r.Live[b] = !broken; broken {
			r.Faults = append(r.Faults, hw.Fault{Area: hw.HallArea + hw.Area(b), Part: hw.Board(b).String()})
		} else if !p.boards[b].live {
			for i := range hw.MaxSide * hw.MaxSide {
				c := hw.Cell{Board: hw.Board(b), File: i % hw.MaxSide, Rank: i / hw.MaxSide}
				if p.pieces[c] != p.boards[b].felt[c.Rank][c.File] {
					r.Changes = append(r.Changes, sensors.Change{Cell: c, Magnet: p.pieces[c]})
				}
			}
		}
	}
	revision := p.Revision()
	if p.Step(p.at, &r, commands...); p.Revision() != revision {
		p.stirred = p.at
		p.Scene().Render(p.at, &p.frame)
		p.View()
		p.checkStep()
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
		p.press(sensors.Press{Button: a.Button, Held: a.For >= sensors.HoldTime})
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
		if p.pieces[c] = m; !p.broken[c.Board] && p.boards[c.Board].live {
			p.step(sensors.Report{Changes: []sensors.Change{{Cell: c, Magnet: m}}})
		}
	}
}

func (p *parlour) push(b hw.Button) {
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
		p.t.Fatal(err)
	}
	p.Scene().Render(p.at, &p.frame)
	return p.frame.At(c)
}

// opening plays the first legal move of a game that has been arranged.
func (p *parlour) opening(name string) {
	mat := offer(name)
	start := mat.Game.Starts[0]
	p.make(mat, start, engine.Spin{}, start.Moves(engine.Spin{})[0])
}

func (p *parlour) fail(format string, args ...any) {
	p.t.Helper()
	lately, _ := json.Marshal(p.events[max(0, len(p.events)-6):])
	p.t.Fatalf("at %v, %s\n%s\n%s", p.at.Seconds(), fmt.Sprintf(format, args...), p.View().Prompt, bytes.ReplaceAll(lately, []byte("},"), []byte("}\n")))
}

// rescue is a stranger who wants a game, whatever state he finds. He sets it up,
// begins it, and presses ok when the table offers it.
func (p *parlour) rescue(name string) {
	p.t.Helper()
	p.broken, p.store.err, p.store.slow = [2]bool{}, nil, false
	p.proposal = nil // as it will within a minute
	if p.wait(100 * time.Millisecond); p.State() == Testing || p.State() == Lesson && name == "touche" || p.game != nil && p.game.menu.until != 0 {
		p.push(hw.Back)
	}
	mat, old := offer(name), p.game
	accept := func() {
		if s := p.Situation(); s.Code != situation.Switch && p.inPlay() && p.game == old {
			p.wait(leftTime)
		}
		if s := p.Situation(); s.Code == situation.Switch && s.Other == mat.Game {
			p.push(hw.OK)
		}
	}
	if len(mat.Lay(mat.Game.Starts[0])) == 0 && !mat.Game.Board.Shapes { // an empty board does not say which game he wants
		p.give("start " + name)
	}
	p.arrange(mat, mat.Game.Starts[0])
	if g := p.game; p.inPlay() && g.Game == mat.Game && g.stands() {
		return // it is the very game that he wanted, at its start
	}
	if !mat.Game.Spins() {
		p.opening(name)
		p.wait(time.Second)
	}
	if g := p.game; g == old && p.inPlay() && g.Game == mat.Game && len(g.Moves) == 1 && g.stands() {
		return // or with the same first move
	}
	if accept(); mat.Game.Spins() {
		p.push(hw.OK)
	}
	if p.wait(time.Second); p.game == old || p.State() != Playing || p.game.Game != mat.Game || len(p.game.Moves)+len(p.game.Leads) != 1 {
		p.fail("a stranger cannot start %s", name)
	}
}
