package daemon

import (
	"log/slog"
	"time"

	"parlour/internal/play/situation"
)

// A part flaps if it keeps failing and working again, as it would with a loose wire.
const (
	flappingFaults   = 3                // so many faults, with no steadyTime between changes, count as flapping
	steadyTime       = 2 * time.Minute  // a part that has not changed for this long has stopped flapping
	flappingReminder = 30 * time.Minute // between reminders that it still flaps
)

// eventLog logs the events that an owner would look for. It sums up the faults of a part that flaps, so that they do
// not flood the log.
type eventLog struct {
	*slog.Logger
	parts map[string]*faultHistory
}

// faultHistory is the recent past of a part that has lately broken or been mended.
type faultHistory struct {
	faults    int
	broken    bool
	message   string // of its last fault
	changedAt time.Duration
	warnedAt  time.Duration // when its flapping was last logged
}

func (l *eventLog) note(now time.Duration, e situation.Event) {
	switch e.Event {
	case "start", "park", "resume", "left":
		l.Info(e.Event, "game", e.Game)
	case "end":
		l.Info("end", "game", e.Game, "winner", e.Winner, "reason", e.Reason)
	case "fault", "mended":
		l.noteFault(now, e)
	}
}

func (l *eventLog) noteFault(now time.Duration, e situation.Event) {
	p := l.parts[e.Part]
	if p == nil {
		p = new(faultHistory)
		l.parts[e.Part] = p
	}
	p.changedAt = now
	p.broken = e.Event == "fault"
	if p.broken {
		p.faults++
		p.message = e.Message
	}
	warningDue := p.faults == flappingFaults || now-p.warnedAt >= flappingReminder
	switch {
	case p.faults < flappingFaults && p.broken:
		l.Error(e.Message, "part", e.Part)
	case p.faults < flappingFaults:
		l.Info("mended", "part", e.Part)
	case p.broken && warningDue:
		p.warnedAt = now
		l.Error("a part flaps: it fails and works again by turns, so look for a loose wire or a weak supply. "+
			"Its faults are not logged one by one",
			"part", e.Part, "faults", p.faults, "last", p.message)
	}
}

// forgetSteadyParts forgets each part that has stopped changing. If it had flapped, its final state is logged.
func (l *eventLog) forgetSteadyParts(now time.Duration) {
	for part, p := range l.parts {
		if now-p.changedAt < steadyTime {
			continue
		}
		delete(l.parts, part)
		if p.faults < flappingFaults {
			continue // each of its changes has been logged
		}
		if p.broken {
			l.Error(p.message, "part", part, "faults", p.faults)
		} else {
			l.Info("mended, and no longer flaps", "part", part, "faults", p.faults)
		}
	}
}
