// Package daemon is the program's one loop: scan the sensors, update the table, show the result. It runs on real
// hardware and on a virtual table alike, by the wall clock or in virtual time.
//
// One goroutine owns the loop. Disks, browsers and the computer player work beside it, and it waits for none of them.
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

// frameTime is the time between frames of the lights' animation. A change in the situation is shown at once.
const frameTime = 25 * time.Millisecond

// shortestRest is how long the loop sleeps even when it is behind, as it is after a long frame on a slow chain of LEDs.
const shortestRest = time.Millisecond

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
	Traces   TraceWriter
	NewSeed  func() uint64 // gives each trace its random seed; needed with a TraceWriter
	Voice    Voice
	Settings Settings
	Clock    WallClock
	Meter    Meter
	Card     Card
	FarEnds  []FarEnd
	Sleep    func(time.Duration) // in place of time.Sleep
}

// Meter collects metrics. Its methods never wait.
type Meter interface {
	Event(situation.Event)
	Scanned(took time.Duration, changes []sensors.Change)
}

// Daemon is a table on its hardware.
type Daemon struct {
	rig         *rig.Rig
	table       *table.Table
	thinker     live.Thinker
	store       Store
	openGames   memoryStore // a copy of the store's open games, which the loop can read without waiting
	outbox      outbox.Outbox
	recording   recording
	speech      speech
	log         eventLog
	meter       Meter
	card        Card
	farEnds     []FarEnd
	commands    chan command.Command
	inspections chan func() // each is run by the loop, which alone may touch the rig

	config       *config.Config // the one in force
	settings     Settings
	clock        WallClock
	quietHours   bool          // it is now within them
	nextSecondAt time.Duration // when the work that is done once a second is next due

	faultSources []interface{ Fault() *hw.Fault } // the parts that can fail, other than the rig and the table
	report       sensors.Report                   // the last scan's, with those parts' faults added

	scene       leds.Scene
	codes       lights.Codes
	frame       leds.Frame
	nextFrameAt time.Duration
	beepEndsAt  time.Duration
	beeping     bool

	situation *situation.Situation // the latest that the outbox allows to be shown
	drawn     *situation.Situation // the one that scene was drawn from
	language  *words.Language

	view       atomic.Pointer[overview.View]
	lastScanAt atomic.Int64 // a time.Duration since began
	began      time.Time
	sleep      func(time.Duration)
}

// New opens the hardware, and takes up the stored games that are unfinished.
func New(o Options) (*Daemon, error) {
	d, err := open(0, o, new(thinker))
	if err != nil {
		return nil, err
	}
	d.restore(0)
	d.began = time.Now()
	d.sleep = time.Sleep
	if o.Sleep != nil {
		d.sleep = o.Sleep
	}
	d.publish()
	return d, nil
}

// open opens the hardware and puts a daemon together. It leaves the stored games to its caller.
func open(now time.Duration, o Options, thinker live.Thinker) (*Daemon, error) {
	r, err := rig.Open(o.Config, o.Host, o.Calibration)
	if err != nil {
		return nil, err
	}
	d := &Daemon{
		rig:         r,
		thinker:     thinker,
		store:       o.Store,
		openGames:   newMemoryStore(o.Store.Found()),
		recording:   recording{writer: o.Traces, newSeed: o.NewSeed},
		log:         eventLog{o.Log, map[string]*faultHistory{}},
		meter:       o.Meter,
		card:        o.Card,
		farEnds:     o.FarEnds,
		commands:    make(chan command.Command, 8),
		inspections: make(chan func()),
		config:      &o.Config,
		settings:    o.Settings,
		clock:       o.Clock,
		language:    o.Config.Words(),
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
	d.table = table.New(now, table.Options{
		Settings: settingsOf(d.config), Thinker: thinker, Chance: o.Chance, Date: d.date,
	})
	d.outbox = outbox.Outbox{Disk: o.Store, Emit: emit}
	d.faultSources = append(d.faultSources, &d.outbox)
	d.speech = speech{
		Narrator: words.Narrator{Language: d.language, OnScreen: o.Drawn},
		detail:   o.Config.Voice.Detail, voice: o.Voice, emit: emit,
	}
	if o.Voice != nil {
		d.faultSources = append(d.faultSources, o.Voice)
	}
	if o.Settings != nil {
		d.faultSources = append(d.faultSources, o.Settings)
	}
	if o.Traces != nil {
		d.beginTrace(now)
	}
	return d, nil
}

// step is one pass of the loop.
func (d *Daemon) step(now time.Duration, commands ...command.Command) {
	d.followSettings()
	if now >= d.nextSecondAt {
		d.nextSecondAt = now + time.Second
		d.checkQuietHours()
		d.log.forgetSteadyParts(now)
	}
	if late := d.store.Late(); late != nil { // the games' disk has become readable since the start
		d.openGames = newMemoryStore(late)
		d.recording.stale = true
		d.restore(now)
	}
	report := d.rig.Scan(now, d.table.Watch())
	d.divertPresses(report)
	commands = d.withFarNews(now, commands)
	d.record(now, report, commands) // before the table's step, so that the trace of a crash holds its cause
	d.keepReport(report)
	d.deliver(now, d.table.Step(now, &d.report, commands...))
	d.present(now)
}

// keepReport copies a scan's report to d.report, and adds the faults of the parts that the rig does not know.
func (d *Daemon) keepReport(report *sensors.Report) {
	faults := append(d.report.Faults[:0], report.Faults...) // reused, so that a scan does not allocate
	for _, part := range d.faultSources {
		if f := part.Fault(); f != nil {
			faults = append(faults, *f)
		}
	}
	d.report = *report
	d.report.Faults = faults
}

// present brings the lights, the buzzer and the speech up to date with the situation.
func (d *Daemon) present(now time.Duration) {
	changed := d.situation != d.drawn
	if changed {
		d.drawn = d.situation
		if !d.scene.Blinks() { // or a move could be shown in the dark part of a blink, up to 0.4 s late
			d.scene.BlinksFrom = now
		}
		lights.Draw(&d.scene, d.situation, d.config.Glow)
	}
	if changed || now >= d.nextFrameAt {
		d.showFrame(now)
	}
	if beeping := now < d.beepEndsAt && !d.asleep(); beeping != d.beeping {
		d.beeping = beeping
		d.rig.Buzz(beeping)
	}
	if changed { // this comes last, so that no light waits while sentences are made
		d.speech.Follow(now, d.situation)
	}
	muted := d.config.Voice.Mute || d.asleep()
	d.speech.step(now, muted)
}

// deliver saves what the table has done, and then lets it be shown.
func (d *Daemon) deliver(now time.Duration, out table.Output) {
	d.save(out.Writes)
	d.situation = d.outbox.Pass(now, out.Events, out.Situation)
	for _, end := range d.farEnds {
		end.Show(d.situation)
	}
	if out.Beep {
		d.beepEndsAt = now + beepTime
	}
}

// restore gives the table the stored games in which there is more to play.
func (d *Daemon) restore(now time.Duration) { d.deliver(now, d.table.Restore(d.waitingGames())) }

// showFrame sends one frame to the LEDs. While the table is asleep it is dark, unless a blink code is showing or a
// claim waits.
func (d *Daemon) showFrame(now time.Duration) {
	d.nextFrameAt = now + frameTime
	signal := d.signal()
	needsRing := d.codes.Showing(now) || signal == lights.ClaimSignal
	if d.asleep() && !needsRing {
		d.frame = leds.Frame{}
	} else {
		d.codes.Draw(now, d.situation, &d.scene.Ring)
		scene := signal.Over(d.scene, d.situation)
		scene.Render(now, &d.frame)
	}
	d.rig.Show(now, &d.frame)
}

// Do queues a command for the table's next step. It drops the command if the queue is full. Any goroutine may call it.
func (d *Daemon) Do(c command.Command) {
	select {
	case d.commands <- c:
	default:
	}
}

// nextCommand returns the next command in the queue, as a list of one or none.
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
		for _, end := range d.farEnds {
			end.Close()
		}
		if r := d.recording.recorder; r != nil {
			r.Close(d.Now())
		}
		err = d.rig.Close()
	}()
	for ctx.Err() == nil {
		now := d.Now()
		d.step(now, d.nextCommand()...)
		d.publish()
		d.lastScanAt.Store(int64(now))
		if d.meter != nil {
			d.meter.Scanned(d.Now()-now, d.report.Changes)
		}
		d.allowInspection()
		alive(now)
		d.sleep(max(d.rig.Due()-d.Now(), shortestRest))
	}
	return nil
}

// allowInspection serves a call of inspect, if one is waiting.
func (d *Daemon) allowInspection() {
	select {
	case look := <-d.inspections:
		look()
	default:
	}
}

// inspect has the loop call look between two passes, and waits for that. It gives up if ctx ends first.
func (d *Daemon) inspect(ctx context.Context, look func()) {
	done := make(chan struct{})
	select {
	case d.inspections <- func() { look(); close(done) }:
		<-done
	case <-ctx.Done():
	}
}

// Readings asks the loop for the state of every sensor. It returns nil if ctx ends first. Any goroutine may call it.
func (d *Daemon) Readings(ctx context.Context) (readings []sensors.Reading) {
	d.inspect(ctx, func() { readings = slices.Concat(d.rig.Readings(hw.Hall), d.rig.Readings(hw.Reed)) })
	return readings
}

// Resets is like Readings, for how often each chip has reset.
func (d *Daemon) Resets(ctx context.Context) (resets []rig.Resets) {
	d.inspect(ctx, func() { resets = d.rig.Resets() })
	return resets
}

// Now is the time since the daemon was made, by the monotonic clock.
func (d *Daemon) Now() time.Duration { return time.Since(d.began) }

// publish updates what View returns, if the situation has changed.
func (d *Daemon) publish() {
	if last := d.view.Load(); last == nil || last.Situation != d.situation {
		d.view.Store(overview.Of(d.situation, d.language))
	}
}

// View is the table as it last was. Any goroutine may call it.
func (d *Daemon) View() *overview.View { return d.view.Load() }

// Scanning reports whether the loop has gone round within the last second. Any
// goroutine may call it.
func (d *Daemon) Scanning() bool { return d.Now()-time.Duration(d.lastScanAt.Load()) < time.Second }
