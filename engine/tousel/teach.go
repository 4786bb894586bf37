package tousel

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
	lesson.Must(parse("turn=south south=a7,Pe5,j4 north=e10,Pf6,j2")),
	lesson.Line{Topic: "ring", Spin: engine.Spin{4, 2}, Move: "a7-a3 a3-a1"},
	lesson.Line{Topic: "send-back", Spin: engine.Spin{2, 1}, Move: "j2xj4 e10-d10"},
	lesson.Line{Topic: "relief", Spin: engine.Spin{3, 4}, Move: "a1-d4 Pe5-a1"},
	lesson.Line{Topic: "post-waits", Spin: engine.Spin{5, 1}, Move: "j4-j9 j9-j10"},
	lesson.Line{Topic: "goal", Spin: engine.Spin{5, 1}, Move: "Pa1-f1 d4-e5"},
)

func (p position) Refuse(a engine.Attempt) engine.Reason {
	own, seat := p.guards[p.turn], &seats[p.turn]
	guard := slices.Index(own[:], a.From)
	switch {
	case a.From == engine.Off:
		return ""
	case guard < 0:
		return engine.OutOfTurn
	case guard == post && squares[a.From].inside && !own.reliefInside():
		return "post-guard-waits"
	case a.InHand || a.To == engine.Off:
		return ""
	}
	landsOnOthersBox := squares[a.To].box && a.To != seat.box
	movesStraight := squares[a.From].inside || a.From == seat.pass
	if landsOnOthersBox || movesStraight && overBox(a.From, a.To) {
		return "sentry-box"
	}
	arrows := seat.arrowsTo(guard, a.From, a.To, a.Arrows, noMemo)
	if arrows == 0 && own[post] == a.From { // the Post Guard shares the square, so it may have been he who moved
		arrows = seat.arrowsTo(post, a.From, a.To, a.Arrows, noMemo)
	}
	occupants, _, _ := p.occupants(a.To)
	goesIn := squares[a.To].inside && !squares[a.From].inside
	switch {
	case arrows == 0:
		return "wrong-distance"
	case goesIn && own.reliefInside():
		return "fellow-inside"
	case occupants > 1 || arrows > 1: // with two arrows, it must be the square half-way that is full
		return "square-full"
	}
	return "play-both" // the guard may go there, so the fault is that it would waste an arrow
}

// overBox reports whether a straight line passes over a Sentry Box.
func overBox(from, to engine.Spot) bool {
	for direction := range neighbours[from] {
		passed := false
		for at := neighbours[from][direction]; at != engine.Off; at = neighbours[at][direction] {
			if at == to {
				return passed
			}
			passed = passed || squares[at].box
		}
	}
	return false
}

// arrowsTo counts the fewest arrows that would take a guard to a square if he were
// alone on the board, or returns 0.
func (s *seatSquares) arrowsTo(guard int, from, to engine.Spot, arrows []int, memo uint8) (fewest int) {
	for i, arrow := range arrows {
		for _, d := range s.destinations(guard, from, arrow, memo, nil) {
			if d.to == to {
				return 1
			}
			if rest := s.arrowsTo(guard, d.to, to, slices.Concat(arrows[:i], arrows[i+1:]), d.memo); rest > 0 {
				fewest = 1 + rest
			}
		}
	}
	return fewest
}

func label(s engine.Spot, _ engine.Side) engine.Label {
	for i, seat := range seats {
		switch owner := engine.Side(i); {
		case s == seat.pass:
			return engine.Label{Kind: "pass", Owner: owner}
		case s == seat.box:
			return engine.Label{Kind: "sentry-box", Owner: owner}
		case slices.Contains(seat.barracks[:], s):
			return engine.Label{Kind: "barracks", Name: strconv.Itoa(1 + slices.Index(seat.barracks[:], s)), Owner: owner}
		}
	}
	return engine.Label{Kind: "cell", Name: cells.Name(s), Owner: engine.Nobody}
}
