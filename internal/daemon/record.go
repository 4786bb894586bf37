package daemon

import (
	"io"
	"time"

	"parlour/internal/daemon/trace"
	"parlour/internal/play/command"
	"parlour/sensors"
)

// Tape takes traces, one after another. Its methods never wait.
type Tape interface {
	io.Writer
	Begin()         // ends any trace, and begins another
	WantsNew() bool // the trace is long, or has a gap
}

// recording writes traces that each replay alone. After the first, one begins only
// while the table is at rest, as if it had just been switched on.
type recording struct {
	tape     Tape
	newSeed  func() uint64
	recorder *trace.Recorder
	stale    bool // the trace's settings are no longer those in force
}

// beginTrace also gives the table the trace's luck.
func (d *Daemon) beginTrace(now time.Duration) {
	r := &d.recording
	if r.recorder != nil {
		r.recorder.Close(now)
	}
	header := trace.Header{Seed: r.newSeed(), Config: d.config.TOML(), Stored: d.openGames.unfinishedRecords()}
	r.tape.Begin()
	d.table.Reseed(header.Seed)
	r.recorder, r.stale = trace.NewRecorder(r.tape, header), false
	r.recorder.BeginAt(now, d.report.Live, d.table.Felt)
}

func (d *Daemon) record(now time.Duration, report *sensors.Report, commands []command.Command) {
	r := &d.recording
	if r.tape == nil {
		return
	}
	if (r.stale || r.tape.WantsNew()) && !report.Pressing && d.outbox.Empty() && d.table.AtRest() {
		d.beginTrace(now)
	}
	r.recorder.Record(now, report, commands...)
}
