package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/hw/sim"
	"parlour/internal/daemon/trace"
	"parlour/internal/device/config"
	"parlour/internal/device/rig"
	"parlour/internal/play/chance"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/play/table"
	"parlour/internal/show/overview"
	"parlour/internal/show/words"
)

// replayTail is how long a replay runs past its last line.
const replayTail = 3 * time.Second

// Virtual is the daemon on a virtual table, in virtual time. Only Table and Now
// are safe for concurrent use.
type Virtual struct {
	Table *sim.Table

	now       atomic.Int64 // Table reads it on the goroutine of whoever moves a piece
	options   Options
	data      string        // the folder of games, or empty to keep them in memory
	header    *trace.Header // nil after the first boot
	store     closingStore
	daemon    *Daemon          // nil while the power is off
	bootDue   bool             // the power is on, but the daemon has not started yet
	releaseAt [3]time.Duration // for each button that is down, when it comes up; else 0
}

type closingStore interface {
	Store
	Close() error
}

// NewVirtual returns a table that is switched on at time 0, in the state that a trace's header describes. It keeps its
// games in the folder data or, if that is empty, in memory.
func NewVirtual(cfg config.Config, h trace.Header, data string, log *slog.Logger, emit func(situation.Event)) (*Virtual, error) {
	v := &Virtual{data: data, header: &h, store: new(memoryStore), bootDue: true}
	// The hardware's clock is a second ahead, so that pieces can be placed before time 0.
	v.Table = rig.Virtual(cfg, func() time.Duration { return v.Now() + time.Second })
	v.options = Options{Config: cfg, Host: v.Table, Chance: chance.New(h.Seed, h.Spins), Log: log, Emit: emit}
	for _, records := range splitGames(h.Stored) {
		if _, _, err := stored.Load(records); err != nil {
			return nil, fmt.Errorf("the stored game: %w", err)
		}
	}
	if h.Game != nil {
		if err := v.placePieces(h.Game, h.Position); err != nil {
			return nil, err
		}
	}
	return v, nil
}

// placePieces sets up a position, or with nil the usual start. It does so a second before time 0, so that the reeds
// have stopped bouncing by the first scan.
func (v *Virtual) placePieces(game *engine.Game, position engine.Position) error {
	mat, err := placement.Fit(game, v.options.Config.Sizes())
	if err != nil {
		return err
	}
	if position == nil {
		position = game.Starts[0]
	}
	v.now.Store(int64(-time.Second))
	for _, piece := range mat.Lay(position) {
		v.Table.Place(piece.Sensor, piece.Magnet())
	}
	v.now.Store(0)
	return nil
}

// Now is how much virtual time has passed.
func (v *Virtual) Now() time.Duration { return time.Duration(v.now.Load()) }

// Replay does all that a trace says, and then lets the table settle.
func (v *Virtual) Replay(ctx context.Context, r *trace.Reader) error {
	for {
		a, err := r.Read()
		if err == io.EOF {
			lastRelease := slices.Max(v.releaseAt[:])
			return v.Run(max(v.Now(), lastRelease) + replayTail)
		}
		if err != nil {
			return err
		}
		// A long wait passes a minute at a time, so that ctx can interrupt it.
		for v.Now() < a.At {
			if err := cmp.Or(ctx.Err(), v.Run(min(a.At, v.Now()+time.Minute))); err != nil {
				return err
			}
		}
		if err := v.Do(a); err != nil {
			return err
		}
	}
}

// Do runs up to an action's time and does it.
func (v *Virtual) Do(a trace.Action) error {
	if err := v.Run(a.At); err != nil {
		return err
	}
	switch a.Verb {
	case trace.Press:
		v.Table.SetButton(a.Button, true)
		v.releaseAt[a.Button] = v.Now() + max(a.For, time.Millisecond)
	case trace.Do:
		if err := v.bootIfDue(); err != nil {
			return err
		}
		if v.daemon != nil {
			v.daemon.step(v.Now(), a.Command)
		}
	case trace.Show:
		lit := map[string]string{}
		for name, c := range v.Table.Lit() {
			lit[name] = fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
		}
		v.options.Emit(situation.Event{T: situation.Seconds(v.Now()), Event: "leds", Lit: lit})
	case trace.PowerCut, trace.Stop, trace.Boot:
		var err error
		if a.Verb != trace.Boot {
			err = v.bootIfDue() // so that the header's game is stored, even if the power goes at time 0
		}
		err = errors.Join(err, v.Close())
		v.Table.PowerCut()
		v.bootDue = a.Verb == trace.Boot
		return err
	}
	return ApplyToHardware(v.Table, v.options.Config.Sizes(), a)
}

// ApplyToHardware carries out an action that moves a piece, or breaks or mends a part. It ignores any other action. It
// fails with a *trace.Error if the table has no such cell or part.
func ApplyToHardware(t *sim.Table, sizes [2]hw.Size, a trace.Action) (err error) {
	switch a.Verb {
	case trace.Place, trace.Lift:
		if size := sizes[a.Cell.Board]; a.Cell.File >= size.Files || a.Cell.Rank >= size.Ranks {
			err = fmt.Errorf("there is no %s: the %s board has %d files and %d ranks", a.Cell, a.Cell.Board, size.Files, size.Ranks)
		} else if a.Verb == trace.Place {
			t.Place(a.Cell, a.Magnet)
		} else {
			t.Lift(a.Cell)
		}
	case trace.Fault:
		err = t.Fault(a.Part, a.Kind)
	case trace.Mend:
		err = t.Mend(a.Part)
	}
	if err != nil {
		return &trace.Error{Line: a.Line, Err: err}
	}
	return nil
}

// Run lets time pass up to a moment. Anything that is due at exactly that moment is left to the next call.
func (v *Virtual) Run(until time.Duration) error {
	for v.Now() < until {
		if err := v.bootIfDue(); err != nil {
			return err
		}
		next := until // time jumps to the next release of a button or the next scan
		for button, at := range v.releaseAt {
			if at > v.Now() {
				next = min(next, at)
			} else if at != 0 {
				v.Table.SetButton(hw.Button(button), false)
				v.releaseAt[button] = 0
			}
		}
		if d := v.daemon; d != nil {
			if v.Now() >= d.rig.Due() {
				d.step(v.Now())
			}
			next = min(next, d.rig.Due())
		}
		v.now.Store(int64(next))
	}
	return nil
}

// bootIfDue starts the daemon, if the power has come on and it has not started yet. The first boot also takes up the
// games of the trace's header.
func (v *Virtual) bootIfDue() (err error) {
	if !v.bootDue {
		return nil
	}
	v.bootDue = false
	if v.data != "" {
		const inline = true
		if v.store, err = OpenJournal(v.data, inline, v.options.Log); err != nil {
			return err
		}
	}
	o := v.options
	o.Store = v.store
	if v.daemon, err = open(v.Now(), o, &thinker{instant: true}); err != nil {
		return err
	}
	d := v.daemon
	header := v.header
	v.header = nil
	if header != nil {
		d.storeHeader(header.Stored)
	}
	if header == nil || header.Game == nil {
		d.restore(v.Now())
		return nil
	}
	mat, _ := placement.Fit(header.Game, o.Config.Sizes()) // NewVirtual has checked that it fits
	waiting, lastKey := d.waitingGames()
	d.deliver(v.Now(), d.table.Start(waiting, lastKey, table.Playable{Placement: mat}, header.Position))
	return nil
}

// storeHeader adds the games in a trace's header to those that the store has.
func (d *Daemon) storeHeader(records []string) {
	for _, game := range splitGames(records) {
		waiting, lastKey := d.waitingGames()
		w := stored.Write{Game: lastKey + 1, Records: game, Begins: true}
		for _, other := range waiting {
			w.Waiting = append(w.Waiting, other.Game.Key)
		}
		d.save([]stored.Write{w})
	}
}

// View is the table as it is now, or nil while the power is off.
func (v *Virtual) View() *overview.View {
	if v.daemon == nil {
		return nil
	}
	v.daemon.publish()
	return v.daemon.View()
}

// Speech is what the table has said that is still true.
func (v *Virtual) Speech() []words.Utterance {
	if v.daemon == nil {
		return nil
	}
	return v.daemon.Speech()
}

// Close switches the table off.
func (v *Virtual) Close() error {
	d := v.daemon
	v.daemon = nil
	if d == nil {
		return nil
	}
	return errors.Join(d.rig.Close(), v.store.Close())
}
