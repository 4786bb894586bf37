package backgammon

import (
	_ "embed"
	"slices"
	"strconv"

	"parlour/engine"
	"parlour/engine/internal/lesson"
)

//go:embed words.toml
var words string

var gameLesson = lesson.Play(
	position{men: [2]menByPoint{{7: 1, 9: 1}, {22: 1}}},
	lesson.Line{Topic: "arrows", Spin: engine.Spin{3, 1}, Move: "10/7 8/7"},
	lesson.Line{Topic: "other-way", Spin: engine.Spin{2, 1}, Move: "23/21 21/20"},
	lesson.Line{Topic: "hit", Spin: engine.Spin{2, 1}, Move: "7/5* 7/6"},
	lesson.Line{Topic: "bar", Spin: engine.Spin{4, 3}, Move: "bar/21 21/18"},
	lesson.Line{Topic: "goal", Spin: engine.Spin{3, 3}, Move: "6/3 5/2 3/off 2/off"},
)

// index is the inverse of spot, for the side to move.
func (p position) index(s engine.Spot) int {
	if s == engine.Off {
		return -1
	}
	return int(spot(p.turn, int(s)))
}

func (p position) Refuse(a engine.Attempt) engine.Reason {
	own := &p.men[p.turn]
	from, to := p.index(a.From), p.index(a.To)
	switch {
	case a.From == engine.Off:
		return ""
	case own[from] == 0:
		return engine.OutOfTurn
	case !a.InHand && to > from:
		return "backward"
	case own[bar] > 0 && from != bar:
		return "bar-first"
	case a.InHand:
		return p.refuseLift(from, a.Arrows)
	case p.closed(to):
		return "point-blocked"
	}
	return p.refuseDistance(from, to, a.Arrows)
}

// refuseDistance explains a man who has gone forwards to an open point, or off the board.
func (p position) refuseDistance(from, to int, arrows []int) engine.Reason {
	own := &p.men[p.turn]
	addsUp, playable := p.arrowsReach(from, to, arrows)
	bearsOffEarly := to < 0 && own.rearmost() >= home
	switch {
	case playable: // the man may go there, so the fault is that it would waste an arrow
		return "play-both"
	case bearsOffEarly && (from < home || addsUp):
		return "not-all-home"
	case bearsOffEarly: // from so far away, he is more likely held than borne off
		return ""
	case to < 0 || !addsUp:
		return "wrong-distance"
	case from == bar && own[bar] > 1: // he went on while another was still to enter
		return "bar-first"
	}
	return "point-blocked" // on the way
}

// refuseLift explains why a man who has been lifted cannot move at all.
func (p position) refuseLift(from int, arrows []int) engine.Reason {
	open := slices.DeleteFunc(slices.Clone(arrows), func(n int) bool { return p.closed(from - n) })
	couldOnlyBearOff := len(open) > 0 && slices.Min(open) > from
	switch {
	case len(open) == 0 && len(arrows) > 0:
		return "point-blocked"
	case couldOnlyBearOff && p.men[p.turn].rearmost() >= home:
		return "not-all-home"
	}
	return ""
}

// closed reports whether the other side holds a point.
func (p position) closed(index int) bool { return index >= 0 && p.men[1-p.turn][opposite(index)] > 1 }

// arrowsReach reports whether some of the arrows add up to the distance between two indexes, and whether a man could
// legally play them one by one.
func (p position) arrowsReach(from, to int, arrows []int) (addsUp, playable bool) {
	for i, arrow := range arrows {
		landing := max(from-arrow, -1) // -1 is off the board, however high the arrow
		if landing < to {
			continue
		}
		next, legal := p, false
		for _, play := range p.plays(noMemo, arrow, nil) {
			if play.Steps[0].From == spot(p.turn, from) {
				next, legal = play.After, true
			}
		}
		restAddsUp, restPlayable := true, true
		if landing > to {
			restAddsUp, restPlayable = next.arrowsReach(landing, to, slices.Concat(arrows[:i], arrows[i+1:]))
		}
		addsUp = addsUp || restAddsUp
		playable = playable || legal && restPlayable
	}
	return addsUp, playable
}

func (p position) Counts(s engine.Side) []engine.Count {
	off := menEach
	for _, n := range p.men[s] {
		off -= int(n)
	}
	return []engine.Count{{Kind: "borne-off", N: off, Of: menEach}}
}

func label(s engine.Spot, mover engine.Side) engine.Label {
	if s == bar {
		return engine.Label{Kind: "bar", Owner: engine.Nobody}
	}
	return engine.Label{Kind: "point", Name: strconv.Itoa(int(spot(mover, int(s))) + 1), Owner: engine.Nobody}
}
