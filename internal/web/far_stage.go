package web

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"parlour/engine"
	"parlour/internal/far/host"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
)

// farStage is a partTurn as the page shows it.
type farStage struct {
	Layout layout    `json:"layout"`
	Left   [2]uint8  `json:"left"` // how many plays of each arrow are left
	Plays  []farPlay `json:"plays"`

	// The page says the Prompt, and then Lift, Land or Which, by what the player's hand is doing.
	Prompt string `json:"prompt"`
	Lift   string `json:"lift"`
	Land   string `json:"land"`
	Which  string `json:"which"`

	// If the turn may end here, Move is what that would play, and Finish is how to caption its button.
	Move   string `json:"move,omitzero"`
	Finish finish `json:"finish,omitzero"`

	Refusals    map[string]string `json:"refusals"`    // why the piece on each place cannot move
	Unreachable string            `json:"unreachable"` // what to say of a place where the piece in hand cannot land
}

// finish is a way to end a turn.
type finish string

const (
	finishEnd  finish = "end"
	finishStop finish = "stop" // where it could go on
	finishPass finish = "pass"
)

// farPlay is a play that may come next.
type farPlay struct {
	From  []string `json:"from"` // the places of the spots that it joins
	To    []string `json:"to"`
	Lifts string   `json:"lifts"` // the very places where its piece stands, and would stand
	Lands string   `json:"lands"`
	Mark  string   `json:"mark"` // of its piece
	Words string   `json:"words"`

	Costly bool   `json:"costly,omitzero"`
	Move   string `json:"move,omitzero"` // set if the play leaves nothing to decide, so that the page sends this at once
}

// maxPath is more plays than any turn has.
const maxPath = 32

// serveStage answers with the stage that the path in a request leads to.
func (f *farPage) serveStage(w http.ResponseWriter, r *http.Request) {
	seat, ok := f.seatToMove(w, r)
	if !ok {
		return
	}
	path, wellFormed := parsePath(r.URL.Query().Get("path"))
	turn, exists := beginTurn(seat.Position, seat.Spin).follow(path)
	if !wellFormed || !exists {
		refuse(w, host.Malformed, "This turn has no such play: load the page again.")
		return
	}
	writeJSON(w, http.StatusOK, seat.stageOf(turn))
}

// seatToMove admits a request about the turn that it names. If the seat is not to move in that turn, it refuses it.
func (f *farPage) seatToMove(w http.ResponseWriter, r *http.Request) (_ farSeat, ok bool) {
	admitted, ok := f.host.Admit(w, r)
	if !ok {
		return farSeat{}, false
	}
	seat := f.seatOf(admitted.Look(far.Query{}))
	if !seat.may(far.Move) || r.URL.Query().Get("turn") != seat.turnKey() {
		refuse(w, host.Late, "The game has moved on: look at the board again.")
		return seat, false
	}
	return seat, true
}

// parsePath reads indexes that are joined by dots.
func parsePath(text string) (path []int, ok bool) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '.' }) {
		i, err := strconv.Atoi(word)
		if err != nil || len(path) == maxPath {
			return nil, false
		}
		path = append(path, i)
	}
	return path, true
}

func (s farSeat) stageOf(t partTurn) *farStage {
	stage := &farStage{
		Layout: s.viewpoint.layoutAfter(s.Position, t.legs), Left: t.left, Plays: []farPlay{},
		Unreachable: s.say("unreachable"),
	}
	for _, next := range t.next() {
		stage.Plays = append(stage.Plays, s.playOf(t, next))
	}
	ending := t.ending()
	switch {
	case ending == nil:
	case len(stage.Plays) > 0:
		stage.Finish = finishStop
	case len(t.legs) == 0:
		stage.Finish = finishPass
	default:
		stage.Finish = finishEnd
	}
	if ending != nil {
		stage.Move = s.Position.Notate(*ending)
	}
	stage.Prompt = s.promptAt(t, stage.Finish, ending)
	if stage.Finish == "" {
		stage.Lift, stage.Land, stage.Which = s.say("far-page-lift"), s.say("land"), s.say("far-page-which")
	}
	if slices.ContainsFunc(stage.Plays, func(p farPlay) bool { return p.Costly }) {
		stage.Land = joinSentences(stage.Land, s.say("land-costly"))
	}
	stage.Refusals = s.refusalsAt(t, stage.Plays)
	return stage
}

// playOf describes the play that leads from one part of a turn to the next.
func (s farSeat) playOf(t, next partTurn) farPlay {
	legs := next.legs[len(t.legs):]
	lifted, landed := legs[0].Piece, legs[0].Piece
	lifted.Spot, landed.Spot = legs[0].From, legs[0].To
	v := s.viewpoint
	play := farPlay{
		From:  v.placesOf(lifted.Spot),
		To:    v.placesOf(landed.Spot),
		Lifts: v.placeOf(arrange(s.Game, s.Position, t.legs), lifted),
		Lands: v.placeOf(arrange(s.Game, s.Position, next.legs), landed),
		Mark:  pieceAt("", lifted).Mark,
		Words: capital(s.names.Move(situation.Play{Side: s.side, Legs: legs})),
	}
	// A turn with spins is always confirmed, as it is at the table.
	if s.Game.Spins() || len(next.next()) > 0 {
		return play
	}
	ending := next.ending()
	play.Costly = forfeits(ending)
	if !play.Costly {
		play.Move = s.Position.Notate(*ending)
	}
	return play
}

func (s farSeat) promptAt(t partTurn, how finish, ending *engine.Move) string {
	switch {
	case how == finishPass && s.Game.Spins():
		return s.say("far-page-no-arrow")
	case how == finishPass:
		return s.say("far-page-no-move")
	case how == finishStop && forfeits(ending):
		return joinSentences(s.say("far-page-stop-or-jump"), s.say("stop-costs"))
	case how == finishStop:
		return s.say("far-page-stop-or-jump")
	case forfeits(ending):
		return s.say("far-page-costly", "move", s.names.Move(situation.PlayOf(s.Position, s.Spin, *ending)))
	case how == finishEnd:
		return s.say("end-turn-with", "move", s.names.Move(situation.Play{Side: s.side, Legs: t.legs}))
	case s.Game.Spins():
		return s.say("far-page-to-play", "arrows", s.names.Numbers(arrowsLeft(s.Spin, t.left)))
	case len(t.legs) > 0:
		return s.say("far-page-jump-on")
	}
	return ""
}

// refusalsAt says why each piece that has no play cannot move. The game knows its reasons only as a turn begins.
func (s farSeat) refusalsAt(t partTurn, plays []farPlay) map[string]string {
	refusals := map[string]string{}
	rules, knowsWhy := s.Position.(engine.Refuser)
	for _, standing := range s.viewpoint.Lay(arrange(s.Game, s.Position, t.legs)) {
		place := standing.Sensor.String()
		if slices.ContainsFunc(plays, func(p farPlay) bool { return slices.Contains(p.From, place) }) {
			continue
		}
		var reason engine.Reason
		if knowsWhy && len(t.legs) == 0 {
			reason = rules.Refuse(engine.Attempt{From: standing.Spot, InHand: true, Arrows: arrowsLeft(s.Spin, t.left)})
		}
		if reason == engine.OutOfTurn {
			reason = "far-page-not-yours"
		}
		refusals[place] = cmp.Or(s.say(string(reason)), s.say("no-move"))
	}
	return refusals
}

// arrowsLeft lists the numbers that are still to be played.
func arrowsLeft(spin engine.Spin, left [2]uint8) []int {
	return slices.Concat(slices.Repeat(spin[:1], int(left[0])), slices.Repeat(spin[1:], int(left[1])))
}
