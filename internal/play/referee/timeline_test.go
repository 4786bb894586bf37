package referee

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/engine"
)

// timeline is a position and what hands do to it.
type timeline struct {
	game, position string
	spin           engine.Spin
	isDark         bool // the touches come while the power is off, and time starts after them

	// hands is a list of times in seconds, each with a touch: "1.0 -g6  1.6 +e4". A minus lifts,
	// a plus puts down a round piece, and a # a square one.
	hands string
}

type timedTouch struct {
	at   time.Duration
	cell engine.Cell
	feel Feel
}

func (tl timeline) touches(t *testing.T) (touches []timedTouch) {
	for pair := range slices.Chunk(strings.Fields(tl.hands), 2) {
		at, err := time.ParseDuration(pair[0] + "s")
		if err != nil {
			t.Fatal(err)
		}
		feel := map[byte]Feel{'-': Empty, '+': Round, '#': Square}[pair[1][0]]
		touches = append(touches, timedTouch{at, cellOf(pair[1][1:]), feel})
	}
	return touches
}

// run plays a timeline for some time, and lists the verdicts as "2.00 15x22". It calls look
// before each scan.
func (tl timeline) run(t *testing.T, until time.Duration, look func(r *Referee, now time.Duration)) (verdicts []string) {
	const scan = 10 * time.Millisecond
	r, touches := open(t, tl.game, tl.position, tl.spin), tl.touches(t)
	if tl.isDark {
		for _, touch := range touches {
			r.Feel(0, touch.cell, touch.feel)
		}
		touches = nil
		r.Wake(0)
	}
	for now := scan; now <= until; now += scan {
		for len(touches) > 0 && touches[0].at <= now {
			r.Feel(now, touches[0].cell, touches[0].feel)
			touches = touches[1:]
		}
		look(r, now)
		for v := r.Tick(now); v.Kind != Nothing; v = r.Tick(now) {
			verdicts = append(verdicts, fmt.Sprintf("%.2f %s", now.Seconds(), carryOut(r, v)))
		}
	}
	return verdicts
}

// carryOut does with a verdict what the table would, and describes it.
func carryOut(r *Referee, v Verdict) string {
	switch v.Kind {
	case Ask:
		return "ask " + strings.Join(v.Options, " or ")
	case Mismatch:
		return "mismatch " + string(r.Status().Reason)
	}
	h, text := r.history, strings.Repeat("back ", v.Back)
	h.Moves = h.Moves[:len(h.Moves)-v.Back]
	if v.Move != nil {
		text += h.Position().Notate(*v.Move)
		h.Moves = append(h.Moves, *v.Move)
	}
	allowed := Allowed{Nothing: r.game.Spins(), Undoable: len(h.Moves)}
	if r.game.Final {
		allowed.Undoable = 0
	}
	r.Open(h, allowed)
	return strings.TrimSpace(text)
}
