package daemon

import (
	"io"
	"time"

	"parlour/internal/daemon/trace"
	"parlour/internal/play/command"
	"parlour/sensors"
)

// TraceWriter takes traces, one after another. Its methods never wait.
type TraceWriter interface {
	io.Writer
	Begin()         // ends any trace, and begins another
	WantsNew() bool // the trace is long, or has a gap
}

// recording writes traces that each replay alone. After the first, one begins only
// while the table is at rest, as if it had just been switched on.
type recording struct {
	writer   TraceWriter
	newSeed  func() uint64
	recorder *trace.Recorder
	stale    bool // the trace's header is out of date, because the settings or the stored games have changed
}

// beginTrace ends any trace and starts another. It reseeds the table with the new header's seed, so that a replay gets
// the same spins.
func (d *Daemon) beginTrace(now time.Duration) {
	r := &d.recording
	if r.recorder != nil {
		r.recorder.Close(now)
	}
	header := trace.Header{Seed: r.newSeed(), Config: d.config.TOML(), Stored: d.openGames.unfinishedRecords()}
	r.writer.Begin()
	d.table.Reseed(header.Seed)
	r.recorder = trace.NewRecorder(r.writer, header)
	r.stale = false
	for _, end := range d.farEnds {
		end.Retell()
	}
	r.recorder.BeginAt(now, d.report.Live, d.table.Felt)
}

// record adds a scan and its commands to the trace, if one is being written.
func (d *Daemon) record(now time.Duration, report *sensors.Report, commands []command.Command) {
	r := &d.recording
	if r.writer == nil {
		return
	}
	newTraceDue := r.stale || r.writer.WantsNew()
	if newTraceDue && d.atRest(report) {
		d.beginTrace(now)
	}
	r.recorder.Record(now, report, commands...)
}

// atRest reports whether nothing is under way that a trace's header could not describe.
func (d *Daemon) atRest(report *sensors.Report) bool {
	return !report.Pressing && d.outbox.Empty() && d.table.AtRest()
}
