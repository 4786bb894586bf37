// Package daemon is the one loop: scan, tell the table, show. It runs on real
// hardware and on a virtual table alike, by the wall clock or in virtual time.
//
// One goroutine owns the loop. Disks, browsers and the computer player work
// beside it, and it waits for none of them.
package daemon

import (
	"context"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"parlour/hw"
	"parlour/internal/daemon/outbox"
	"parlour/internal/device/config"
	"parlour/internal/device/rig"
	"parlour/internal/play/chance"
	"parlour/internal/play/command"
	"parlour/internal/play/live"
	"parlour/internal/play/situation"
	"parlour/internal/play/table"
	"parlour/internal/show/lights"
	"parlour/internal/show/overview"
	"parlour/internal/show/words"
	"parlour/leds"
	"parlour/sensors"
)

// frameTime is how often the lights are animated. What a hand does shows at once.
const frameTime = 25 * time.Millisecond

const beepTime = 150 * time.Millisecond

// Options are what a daemon is made of.
type Options struct {
	Config      config.Config
	Host        hw.Host
	Calibration sensors.Calibration
	Store       Store
	Chance      *chance.Source
	Log         *slog.Logger
	Drawn       bool // the players see the virtual table, and not a printed mat

	// The rest may be nil.
	Emit     func(situation.Event) // must not wait
	Tape     Tape
	NewSeed  func() uint64 // for each of its traces
	Voice    Voice
	Settings Settings
	Clock    WallClock
	Meter    Meter
	Sleep    func(time.Duration) // in place of time.Sleep
}

// Meter counts for a monitor. Its methods never wait.
type Meter interface {
	Event(situation.Event)
	Scanned(took time.Duration, changes []sensors.Change)
}

// Daemon is a table on its hardware.
type Daemon struct {
	rig       *rig.Rig
	table     *table.Table
	thinker   live.Thinker
	store     Store
	openGames memory // a copy of the store's
	outbox    outbox.Outbox
	recording recording
	speech    speech
	log       logbook
	meter     Meter
	commands  chan command.Command
	readers   chan chan []sensors.Reading

	config     *config.Config // in force
	settings   Settings
	clock      WallClock
	quietHours bool
	choresAt   time.Duration // when those of each second are next due

	watched []interface{ Fault() *hw.Fault } // what can fail beside the rig and the table
	report  sensors.Report                   // of the last scan, with their faults

	scene   leds.Scene
	codes   lights.Codes
	frame   leds.Frame
	frameAt time.Duration // when the next is due
	quietAt time.Duration // when the beep ends
	beeping bool

	situation, drawn *situation.Situation // that is safe to show; that the scene was made from
	language         *words.Language

	view    atomic.Pointer[overview.View]
	scanned atomic.Int64 // a time.Duration since began
	began   time.Time
	sleep   func(time.Duration)
}

// New opens the hardware, and takes up the stored games that are unfinished.
func New(o Options) (*Daemon, error) {
	d, err := open(0, o, new(thinker))
	if err != nil {
		return nil, err
	}
	d.restore(0)
	d.began, d.sleep = time.Now(), time.Sleep
	if o.Sleep != nil {
		d.sleep = o.Sleep
	}
	d.publish()
	return d, nil
}

func open(now time.Duration, o Options, thinker live.Thinker) (*Daemon, error) {
	r, err := rig.Open(o.Config, o.Host, o.Calibration)
	if err != nil {
		return nil, err
	}
	d := &Daemon{
		rig: r, thinker: thinker, store: o.Store, openGames: memoryOf(o.Store.Found()), language: o.Config.Words(),
		recording: recording{tape: o.Tape, newSeed: o.NewSeed}, log: logbook{o.Log, map[string]*unsteady{}}, meter: o.Meter,
		commands: make(chan command.Command, 8), readers: make(chan chan []sensors.Reading),
		config: &o.Config, settings: o.Settings, clock: o.Clock,
	}
	emit := func(e situation.Event) {
		d.log.note(time.Duration(e.T*float64(time.Second)), e)
		if o.Meter != nil {
			o.Meter.Event(e)
		}
		if o.Emit != nil {
			o.Emit(e)
		}
	}
	d.table = table.New(now, table.Options{Settings: settingsOf(d.config), Thinker: thinker, Chance: o.Chance, Date: time.Now})
	d.outbox = outbox.Outbox{Disk: o.Store, Emit: emit}
	d.watched = append(d.watched, &d.outbox)
	d.speech = speech{Narrator: words.Narrator{Language: d.language, Drawn: o.Drawn}, detail: o.Config.Voice.Detail, voice: o.Voice, emit: emit}
	if o.Voice != nil {
		d.watched = append(d.watched, o.Voice)
	}
	if o.Settings != nil {
		d.watched = append(d.watched, o.Settings)
	}
	if o.Tape != nil {
		d.beginTrace(now)
	}
	return d, nil
}

// step is once round the loop.
func (d *Daemon) step(now time.Duration, commands ...command.Command) {
	d.followSettings()
	if now >= d.choresAt {
		d.choresAt = now + time.Second
		d.readClock()
		d.log.step(now)
	}
	if late := d.store.Late(); late != nil {
		d.openGames, d.recording.stale = memoryOf(late), true
		d.restore(now)
	}
	report := d.rig.Scan(now, d.table.Watch())
	d.record(now, report, commands) // first, so that the trace of a crash holds its cause
	faults := append(d.report.Faults[:0], report.Faults...)
	for _, part := range d.watched {
		if f := part.Fault(); f != nil {
			faults = append(faults, *f)
		}
	}
	d.report = *report
	d.report.Faults = faults
	d.deliver(now, d.table.Step(now, &d.report, commands...))
	changed := d.situation != d.drawn
	if changed {
		d.drawn, d.frameAt = d.situation, now
		lights.Draw(&d.scene, d.situation, d.config.Glow)
	}
	if now >= d.frameAt {
		d.show(now)
	}
	if beeping := now < d.quietAt && !d.asleep(); beeping != d.beeping {
		d.beeping = beeping
		d.rig.Buzz(beeping)
	}
	if changed { // last, so that no light waits for words
		d.speech.Follow(now, d.situation)
	}
	d.speech.step(now, d.config.Voice.Mute || d.asleep())
}

// deliver saves what the table has done, and then lets it be shown.
func (d *Daemon) deliver(now time.Duration, out table.Output) {
	d.save(out.Writes)
	d.situation = d.outbox.Pass(now, out.Events, out.Situation)
	if out.Beep {
		d.quietAt = now + beepTime
	}
}

// restore gives the table the stored games in which there is more to play.
func (d *Daemon) restore(now time.Duration) { d.deliver(now, d.table.Restore(d.waitingGames())) }

func (d *Daemon) show(now time.Duration) {
	d.frameAt = now + frameTime
	if d.asleep() && !d.codes.Showing(now) {
		d.frame = leds.Frame{}
	} else {
		d.codes.Draw(now, d.situation, &d.scene.Ring)
		d.scene.Render(now, &d.frame)
	}
	d.rig.Show(now, &d.frame)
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
		if r := d.recording.recorder; r != nil {
			r.Close(d.Now())
		}
		err = d.rig.Close()
	}()
	for ctx.Err() == nil {
		now := d.Now()
		d.step(now, d.nextCommand()...)
		d.publish()
		d.scanned.Store(int64(now))
		if d.meter != nil {
			d.meter.Scanned(d.Now()-now, d.report.Changes)
		}
		select {
		case answer := <-d.readers:
			answer <- slices.Concat(d.rig.Readings(hw.Hall), d.rig.Readings(hw.Reed))
		default:
		}
		alive(now)
		d.sleep(d.rig.Due() - d.Now())
	}
	return nil
}

// Readings asks the loop for every sensor's, or gives none if ctx ends first. Any
// goroutine may call it.
func (d *Daemon) Readings(ctx context.Context) []sensors.Reading {
	answer := make(chan []sensors.Reading, 1)
	select {
	case d.readers <- answer:
		return <-answer
	case <-ctx.Done():
		return nil
	}
}

// Now is the time since the daemon was made, by the monotonic clock.
func (d *Daemon) Now() time.Duration { return time.Since(d.began) }

func (d *Daemon) publish() {
	if last := d.view.Load(); last == nil || last.Situation != d.situation {
		d.view.Store(overview.Of(d.situation, d.language))
	}
}

// View is the table as it last was. Any goroutine may call it.
func (d *Daemon) View() *overview.View { return d.view.Load() }

// Scanning reports whether the loop has gone round within the last second. Any
// goroutine may call it.
func (d *Daemon) Scanning() bool { return d.Now()-time.Duration(d.scanned.Load()) < time.Second }
