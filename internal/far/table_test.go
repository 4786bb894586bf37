package far_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/daemon"
	"parlour/internal/daemon/outbox"
	"parlour/internal/daemon/trace"
	"parlour/internal/far/guest"
	"parlour/internal/far/host"
	"parlour/internal/far/links"
	"parlour/internal/play/chance"
	"parlour/internal/play/command"
	"parlour/internal/play/live"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/table"
	"parlour/internal/show/lights"
	"parlour/internal/show/words"
	"parlour/leds"
	"parlour/sensors"
)

var playables = func() (list []table.Playable) {
	for i, g := range games.All {
		mat, _ := placement.Fit(g, [2]hw.Size{{Files: 5, Ranks: 5}, {Files: 13, Ranks: 10}})
		list = append(list, table.Playable{Placement: mat, Number: i + 1})
	}
	return list
}()

func playable(g *engine.Game) table.Playable { return playables[slices.Index(games.All, g)] }

var english = words.Open(words.Default)

// room is one table, with perfect sensors. Its loop is the daemon's without the chips, which makes time cheap.
type room struct {
	*world
	name string
	dir  string // for its links
	disk disk

	pieces  map[hw.Cell]hw.Magnet
	actions []trace.Action // what hands are about to do, in order
	given   []command.Command
	events  []situation.Event

	// These go with the power.
	table    *table.Table // nil while it is off
	host     *host.Host
	guest    *guest.Guest
	outbox   outbox.Outbox
	shown    *situation.Situation
	bootedAt time.Duration
	felt     map[hw.Cell]hw.Magnet
	stirred  bool // pieces may differ from felt
}

// disk keeps every game. A write takes a moment to become durable, and a power cut loses it until then.
type disk struct {
	games   [][]string // by key, from 1
	unsaved []stored.Write
}

func (d *disk) Status() (int, error) { return len(d.unsaved), nil }

func (d *disk) sync() {
	for _, w := range d.unsaved {
		if w.Begins {
			d.games = append(d.games, nil)
		}
		d.games[w.Game-1] = append(d.games[w.Game-1], w.Records...)
	}
	d.unsaved = nil
}

func (d *disk) finished(invitation string, number int) *stored.Game {
	for _, records := range slices.Backward(d.games) {
		if g := host.GameIn(records, invitation, number); g != nil {
			return g
		}
	}
	return nil
}

// stored loads every game that is on the room's disk.
func (r *room) stored() (all []*stored.Game) {
	for i, records := range r.disk.games {
		g, _, err := stored.Load(records)
		if err != nil {
			r.fail("%s cannot load its game: %v", r.name, err)
		}
		g.Key = stored.Key(i + 1)
		all = append(all, g)
	}
	return all
}

// game is the last that the room has stored.
func (r *room) game() *stored.Game {
	r.disk.sync()
	all := r.stored()
	if len(all) == 0 {
		r.fail("%s has stored no game", r.name)
	}
	return all[len(all)-1]
}

// hinter is a computer that has no hint to give in time. These tests ask only whether one may be asked for.
type hinter struct{}

func (hinter) Think(*engine.Game, engine.Question) {}
func (hinter) Stop()                               {}
func (hinter) Answer() (live.Answer, bool, error)  { return live.Answer{}, false, nil }

func (r *room) boot() {
	file := links.Open(r.dir)
	r.host = host.New(host.Options{Links: file, Finished: r.disk.finished})
	r.guest = guest.New(guest.Options{Links: file, Caller: r.network})
	r.bootedAt, r.felt, r.stirred = r.now, map[hw.Cell]hw.Magnet{}, true
	r.table = table.New(0, table.Options{
		Settings: table.Settings{Games: playables, Settle: 400 * time.Millisecond},
		Thinker:  hinter{}, Chance: chance.New(r.luck.Uint64(), r.spins), Date: func() time.Time { return time.Unix(0, 0) },
	})
	r.outbox = outbox.Outbox{Disk: &r.disk, Emit: func(e situation.Event) {
		r.events = append(r.events, e)
		r.note("%s: %s %s %s%s%s", r.name, e.Event, e.Side, e.Move, e.Code, e.Reason)
	}}
	var waiting []table.Saved
	all := r.stored()
	for i, g := range all {
		isFollowed := g.Over() && i+1 < len(all) && all[i+1].Details().Follows(g.Details())
		if g.Waits() && !isFollowed {
			waiting = append(waiting, table.Saved{Game: g, Playable: playable(g.Game), Fits: true})
		}
	}
	r.deliver(r.table.Restore(waiting, stored.Key(len(all))))
}

func (r *room) cutPower() {
	r.note("%s: power cut", r.name)
	r.guest.Close()
	r.table, r.shown, r.given, r.disk.unsaved = nil, nil, nil, nil
}

func (r *room) ends() []daemon.FarEnd { return []daemon.FarEnd{r.host, r.guest} }

// step is one pass of the loop. Hands go on while the power is off.
func (r *room) step() {
	report := sensors.Report{Live: [2]bool{true, true}}
	r.moveHands(&report)
	if r.table == nil {
		return
	}
	r.disk.sync()
	r.feel(&report)
	commands := r.given
	r.given = nil
	for _, end := range r.ends() {
		commands = append(commands, end.Commands(r.now-r.bootedAt)...)
	}
	for i, c := range commands { // as a recording would give them back
		var err error
		if c.Verb == command.Far || c.Verb == command.Host {
			if commands[i], err = command.Parse(c.String()); err != nil {
				r.fail("%s would not replay: %v", c, err)
			}
		}
	}
	r.deliver(r.table.Step(r.now-r.bootedAt, &report, commands...))
}

// moveHands does the next action, if it is due.
func (r *room) moveHands(report *sensors.Report) {
	if len(r.actions) == 0 || r.actions[0].At > r.now {
		return
	}
	a := r.actions[0]
	r.actions, r.stirred = r.actions[1:], true
	r.note("%s: %v", r.name, a)
	switch a.Verb {
	case trace.Press:
		report.Presses = []sensors.Press{{Button: a.Button, Held: a.For >= sensors.HoldTime, At: r.now - r.bootedAt}}
	case trace.Lift:
		delete(r.pieces, a.Cell)
	case trace.Place:
		r.pieces[a.Cell] = a.Magnet
	}
}

func (r *room) feel(report *sensors.Report) {
	if !r.stirred {
		return
	}
	cells := slices.AppendSeq(slices.Collect(maps.Keys(r.felt)), maps.Keys(r.pieces))
	slices.SortFunc(cells, func(a, b hw.Cell) int { return (int(a.Board-b.Board)*100+a.File-b.File)*100 + a.Rank - b.Rank })
	for _, c := range slices.Compact(cells) {
		if r.felt[c] != r.pieces[c] {
			report.Changes = append(report.Changes, sensors.Change{Cell: c, Magnet: r.pieces[c], At: r.now - r.bootedAt})
		}
	}
	r.felt, r.stirred = maps.Clone(r.pieces), false
}

func (r *room) deliver(out table.Output) {
	r.disk.unsaved = append(r.disk.unsaved, out.Writes...)
	before := r.shown
	r.shown = r.outbox.Pass(r.now-r.bootedAt, out.Events, out.Situation)
	for _, end := range r.ends() {
		end.Show(r.shown)
	}
	if before == nil || before.Code != r.shown.Code || before.Buttons != r.shown.Buttons {
		r.note("%s shows %s", r.name, r.shown.Code)
		r.checkCanBeShown()
	}
}

// checkCanBeShown fails a situation that has no words, or a button with no caption.
func (r *room) checkCanBeShown() {
	r.scene()
	if r.shown.InPlay && !r.shown.ButtonsRest && r.says() == "" {
		r.fail("%s has nothing to say at %s", r.name, r.shown.Code)
	}
	for _, b := range r.shown.Buttons {
		for _, verb := range []command.Verb{b.Press, b.Hold} {
			if verb != "" && english.Caption(verb) == "" {
				r.fail("%s has no caption", verb)
			}
		}
	}
}

func (r *room) scene() *leds.Scene {
	scene := new(leds.Scene)
	lights.Draw(scene, r.shown, func(g *engine.Game, s engine.Side) leds.Colour {
		glow := g.Sides[s].Glow
		return leds.Colour{R: glow.R, G: glow.G, B: glow.B}
	})
	return scene
}

// says is all that the room's pages say now.
func (r *room) says() string {
	if r.shown == nil {
		return "(off)"
	}
	prompt, news := words.Page(english.PageLines(r.shown))
	return news + prompt
}

func (r *room) count(event string) (n int) {
	for _, e := range r.events {
		if e.Event == event {
			n++
		}
	}
	return n
}

func (r *room) give(text string) {
	c, err := command.Parse(text)
	if err != nil {
		r.fail("%v", err)
	}
	r.note("%s: do %s", r.name, text)
	r.given = append(r.given, c)
}

// failer is a test.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
	TempDir() string
}

// tick is the time between two passes of a loop.
const tick = 50 * time.Millisecond

// world is two rooms and the network between them, on a fake clock.
type world struct {
	t       failer
	now     time.Duration
	luck    *rand.Rand
	spins   []engine.Spin // each table's first, after each start
	near    *room         // the host
	far     *room         // the guest
	network *network
	links   []links.Link
	diary   []string
}

func newWorld(t failer, seed uint64, spins ...engine.Spin) *world {
	w := &world{t: t, luck: rand.New(rand.NewPCG(seed, 25)), spins: spins}
	w.network = &network{world: w}
	w.near = &room{world: w, name: "host", dir: t.TempDir(), pieces: map[hw.Cell]hw.Magnet{}}
	w.far = &room{world: w, name: "guest", dir: t.TempDir(), pieces: map[hw.Cell]hw.Magnet{}}
	w.near.boot()
	w.far.boot()
	w.wait(time.Second)
	return w
}

func (w *world) pass() {
	w.now += tick
	w.near.step()
	w.far.step()
	w.network.step()
}

func (w *world) wait(d time.Duration) {
	for until := w.now + d; w.now < until; {
		w.pass()
	}
}

func (w *world) note(format string, args ...any) {
	w.diary = append(w.diary, fmt.Sprintf("%.2f ", w.now.Seconds())+fmt.Sprintf(format, args...))
}

func (w *world) fail(format string, args ...any) {
	w.t.Helper()
	lately := ""
	for _, line := range w.diary[max(len(w.diary)-*diaryLines, 0):] {
		lately += line + "\n"
	}
	w.t.Fatalf("at %.2f, %s\nhost: %s\nguest: %s\n%s", w.now.Seconds(), fmt.Sprintf(format, args...), w.near.says(), w.far.says(), lately)
}
