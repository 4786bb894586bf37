package daemon

import (
	"log/slog"
	"time"

	"parlour/internal/play/situation"
)

const (
	flapsAfter = 3                // faults of one part, none a steadyTime after the last
	steadyTime = 2 * time.Minute  // with no change, for a part to have stopped flapping
	flapsAgain = 30 * time.Minute // between reminders
)

// logbook logs what an owner would look for, and sums up a part that flaps.
type logbook struct {
	*slog.Logger
	parts map[string]*unsteady
}

// unsteady is a part that has lately broken or been mended.
type unsteady struct {
	faults            int
	broken            bool
	message           string
	changedAt, toldAt time.Duration
}

func (l *logbook) note(now time.Duration, e situation.Event) {
	switch e.Event {
	case "start", "park", "resume", "left":
		l.Info(e.Event, "game", e.Game)
	case "end":
		l.Info("end", "game", e.Game, "winner", e.Winner, "reason", e.Reason)
	case "fault", "mended":
		l.noteFault(now, e)
	}
}

func (l *logbook) noteFault(now time.Duration, e situation.Event) {
	p := l.parts[e.Part]
	if p == nil {
		p = new(unsteady)
		l.parts[e.Part] = p
	}
	if p.changedAt, p.broken = now, e.Event == "fault"; p.broken {
		p.faults, p.message = p.faults+1, e.Message
	}
	switch {
	case p.faults < flapsAfter && p.broken:
		l.Error(e.Message, "part", e.Part)
	case p.faults < flapsAfter:
		l.Info("mended", "part", e.Part)
	case p.broken && (p.faults == flapsAfter || now-p.toldAt >= flapsAgain):
		p.toldAt = now
		l.Error("a part flaps: it fails and works again by turns, so look for a loose wire or a weak supply. Its faults are not logged one by one",
			"part", e.Part, "faults", p.faults, "last", p.message)
	}
}

// step says how each part that flapped has ended up.
func (l *logbook) step(now time.Duration) {
	for part, p := range l.parts {
		if now-p.changedAt < steadyTime {
			continue
		}
		switch delete(l.parts, part); {
		case p.faults < flapsAfter:
		case p.broken:
			l.Error(p.message, "part", part, "faults", p.faults)
		default:
			l.Info("mended, and no longer flaps", "part", part, "faults", p.faults)
		}
	}
}
