// Package daemon is the one loop: scan, tell the table, show. It runs on real
// hardware and on a virtual table alike, by the wall clock or in virtual time.
//
// One goroutine owns the loop. Disks, browsers and the computer player work
// beside it, and it waits for none of them.
package daemon

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/command"
	"parlour/internal/config"
	"parlour/internal/lights"
	"parlour/internal/placement"
	"parlour/internal/rig"
	"parlour/internal/stored"
	"parlour/internal/table"
	"parlour/internal/trace"
	"parlour/internal/words"
	"parlour/leds"
	"parlour/sensors"
)

// frameTime is how often the lights are animated. What a hand does shows at once.
const frameTime = 25 * time.Millisecond

// Options are what a daemon is made of.
type Options struct {
	Config      config.Config
	Host        hw.Host
	Calibration sensors.Calibration
	Store       Store
	Chance      *table.Chance
	Log         *slog.Logger

	Emit     func(table.Event) // may be nil; must not wait
	Recorder *trace.Recorder   // may be nil
	Voice    Voice             // may be nil
	Drawn    bool              // the players see the virtual table, and not a printed mat
}

// Store keeps games, and knows the newest.
type Store interface {
	table.Store
	Last() []string
}

// Daemon is a table on its hardware.
type Daemon struct {
	rig      *rig.Rig
	table    *table.Table
	thinker  table.Thinker
	recorder *trace.Recorder
	speech   speech
	commands chan command.Command
	report   sensors.Report // of the last scan, with the voice's fault

	glow    lights.Glow
	scene   leds.Scene
	frame   leds.Frame
	frameAt time.Duration // when the next is due
	drawn   int           // the table's revision
	beeping bool

	viewed  int
	view    atomic.Pointer[table.View]
	scanned atomic.Int64 // a time.Duration since began
	began   time.Time
}

// New opens the hardware, and resumes the stored game if it is unfinished.
func New(o Options) (*Daemon, error) {
	d, err := open(0, o, new(thinker))
	if err != nil {
		return nil, err
	}
	d.resume(o)
	d.began = time.Now()
	d.publish()
	return d, nil
}

func open(now time.Duration, o Options, thinker table.Thinker) (*Daemon, error) {
	r, err := rig.Open(o.Config, o.Host, o.Calibration)
	if err != nil {
		return nil, err
	}
	settings, language := o.Config.Table, o.Config.Words()
	emit := func(e table.Event) {
		logEvent(o.Log, e)
		if o.Emit != nil {
			o.Emit(e)
		}
	}
	return &Daemon{
		table: table.New(now, table.Options{
			Games: offers(o.Config), Settle: settings.Settle, Sound: settings.Sound, Invite: settings.Invite, Words: language,
			Store: o.Store, Thinker: thinker, Chance: o.Chance, Date: time.Now, Emit: emit,
		}),
		speech: speech{Narrator: words.Narrator{Language: language, Drawn: o.Drawn}, detail: o.Config.Voice.Detail, voice: o.Voice, emit: emit},
		rig:    r, thinker: thinker, recorder: o.Recorder, glow: o.Config.Glow, commands: make(chan command.Command, 8),
	}, nil
}

func offers(cfg config.Config) (offers []table.Offer) {
	for i, game := range games.All {
		mat, err := placement.Fit(game, cfg.Sizes())
		if err == nil && cfg.Lists(game) {
			offers = append(offers, table.Offer{Placement: mat, Number: i + 1})
		}
	}
	return offers
}

func (d *Daemon) resume(o Options) {
	m := Unfinished(o.Store)
	if m == nil {
		return
	}
	mat, err := placement.Fit(m.Game, o.Config.Sizes())
	if err != nil {
		o.Log.Warn("the last game stays unfinished: " + err.Error())
		return
	}
	d.table.Resume(mat, m)
}

// Unfinished is the store's newest game, or nil if there is none or it is over.
func Unfinished(s Store) *stored.Game {
	if m, _, _ := stored.Load(s.Last()); m != nil && !m.Over() {
		return m
	}
	return nil
}

// logEvent logs what an owner would look for.
func logEvent(log *slog.Logger, e table.Event) {
	switch e.Event {
	case "start", "resume":
		log.Info(e.Event, "game", e.Game)
	case "end":
		log.Info("end", "winner", e.Winner, "reason", e.Reason)
	case "fault":
		log.Error(e.Message, "part", e.Part)
	case "mended":
		log.Info("mended", "part", e.Part)
	}
}

// step is once round the loop.
func (d *Daemon) step(now time.Duration, commands ...command.Command) {
	report := d.rig.Scan(now, d.table.Watch())
	if d.recorder != nil { // first, so that the trace of a crash holds its cause
		d.recorder.Record(now, report, commands...)
	}
	d.report = *report
	d.report.Faults = d.speech.withFault(report.Faults)
	d.table.Step(now, &d.report, commands...)
	changed := d.table.Revision() != d.drawn
	if changed {
		d.drawn, d.frameAt = d.table.Revision(), now
		lights.Draw(&d.scene, d.table.Situation(), d.glow)
	}
	if now >= d.frameAt {
		d.frameAt = now + frameTime
		d.scene.Render(now, &d.frame)
		d.rig.Show(now, &d.frame)
	}
	if beeping := d.table.Beeping(); beeping != d.beeping {
		d.beeping = beeping
		d.rig.Buzz(beeping)
	}
	if changed { // last, so that no light waits for words
		d.speech.Follow(now, d.table.Situation())
	}
	d.speech.step(now)
}

// Do gives the table a command with its next scan, unless many are waiting. Any
// goroutine may call it.
func (d *Daemon) Do(c command.Command) {
	select {
	case d.commands <- c:
	default:
	}
}

func (d *Daemon) nextCommand() []command.Command {
	select {
	case c := <-d.commands:
		return []command.Command{c}
	default:
		return nil
	}
}

// Run goes round the loop until ctx ends, calling alive each time. It leaves the
// LEDs dark and the buzzer off.
func (d *Daemon) Run(ctx context.Context, alive func(now time.Duration)) (err error) {
	defer func() { // also on a panic
		d.thinker.Stop()
		if d.recorder != nil {
			d.recorder.Close(d.Now())
		}
		err = d.rig.Close()
	}()
	for ctx.Err() == nil {
		now := d.Now()
		d.step(now, d.nextCommand()...)
		d.publish()
		d.scanned.Store(int64(now))
		alive(now)
		time.Sleep(d.rig.Due() - d.Now())
	}
	return nil
}

// Now is the time since the daemon was made, by the monotonic clock.
func (d *Daemon) Now() time.Duration { return time.Since(d.began) }

func (d *Daemon) publish() {
	if revision := d.table.Revision(); revision != d.viewed {
		d.viewed = revision
		d.view.Store(d.table.View())
	}
}

// View is the table as it last was. Any goroutine may call it.
func (d *Daemon) View() *table.View { return d.view.Load() }

// Scanning reports whether the loop has gone round within the last second. Any
// goroutine may call it.
func (d *Daemon) Scanning() bool { return d.Now()-time.Duration(d.scanned.Load()) < time.Second }
