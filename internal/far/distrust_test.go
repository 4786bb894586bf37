package far_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/far/guest"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
)

// match is one of Backgammon in which each table has made a move, and the host is to spin or double.
func match(t failer) *world {
	w := joined(t, "game=backgammon&far=1&match=5", engine.Spin{3, 1}, engine.Spin{6, 5}, engine.Spin{4, 2})
	w.near.pressAndWait(hw.OK)
	w.near.move()
	w.far.carryOut()
	w.near.wantToSay("Black is to spin or double")
	w.far.pressAndWait(hw.OK)
	w.far.move()
	w.near.carryOut()
	return w
}

// beforeTheLead is a game of Tousel that has begun at the host, where nobody has yet won the lead.
func beforeTheLead(t failer) *world {
	w := joined(t, "game=tousel&far=north&seats=south,north")
	w.network.tamper = func(s *far.State) { s.Leads, s.Leader, s.Spin, s.Moves = nil, "", "", nil }
	w.near.pressAndWait(hw.OK)
	w.wait(20 * time.Second)
	return w
}

func otherColour(name string) string { return map[string]string{"white": "red", "red": "white"}[name] }

// TestAGuestBelievesNothingAgainstTheRules has the host lie. The guest must store none of it, both tables must say that
// they disagree, and play must go on once the lying stops.
func TestAGuestBelievesNothingAgainstTheRules(t *testing.T) {
	checkers := func(t failer) *world { return playing(t, "game=checkers&far=1", 2) }
	strict := func(t failer) *world { return playing(t, "game=checkers&far=1&strict=1", 2) }
	touche := func(t failer) *world { return playing(t, "game=touche&far=1", 2) }
	for lie, c := range map[string]struct {
		begin  func(failer) *world
		tamper func(*far.State)
	}{
		"an illegal move":           {checkers, func(s *far.State) { s.Moves = append(s.Moves, far.Turn{Move: "1-32"}) }},
		"a spin in Checkers":        {checkers, func(s *far.State) { s.Spin = "6-6" }},
		"a win with no cause":       {checkers, func(s *far.State) { s.End = &far.End{Winner: "black", Code: "no-move-left"} }},
		"a flag with no clock":      {checkers, func(s *far.State) { s.End = &far.End{Winner: "black", Code: "ran-out-of-time", Side: "white"} }},
		"a win by resigning":        {checkers, func(s *far.State) { s.End = &far.End{Winner: "black", Code: "resigned", Side: "black"} }},
		"a change of sides":         {checkers, func(s *far.State) { s.Side = "black" }},
		"a change of rules":         {checkers, func(s *far.State) { s.Rules = []string{"strict"} }},
		"a strict take-back":        {strict, func(s *far.State) { s.Moves = s.Moves[:1] }},
		"a take-back in Touché":     {touche, func(s *far.State) { s.Moves = s.Moves[:1] }},
		"a move with no colours":    {touche, func(s *far.State) { s.Moves = append(s.Moves, far.Turn{Move: "@e1"}) }},
		"a colour that has changed": {leftCell, changeAColour},
		"another field": {touche, func(s *far.State) {
			row := map[string]string{"white": "00000", "red": "11111"}[s.Moves[0].Colours[0]]
			s.End = &far.End{Winner: "none", Code: "given-up", Field: strings.Join(slices.Repeat([]string{row}, 5), "/")}
		}},
		"a seven":                 {match, func(s *far.State) { s.Spin = "7-1" }},
		"a spin that has changed": {match, func(s *far.State) { s.Moves[1].Spin = "6-6" }},
		"a move with no spin":     {match, func(s *far.State) { s.Moves = append(s.Moves, far.Turn{Move: "8/4 6/4"}) }},
		"a double in the past":    {match, func(s *far.State) { s.Doubles = []far.Cube{{After: 1, Taken: true}} }},
		"a drop with no double":   {match, func(s *far.State) { s.End = &far.End{Winner: "white", Code: "dropped", Side: "black", Points: 1} }},
		"too many points":         {match, func(s *far.State) { s.End = &far.End{Winner: "white", Code: "resigned", Side: "black", Points: 5} }},
		"another score":           {match, func(s *far.State) { s.Match.Score[0] = 4 }},
		"a spin before the lead":  {beforeTheLead, func(s *far.State) { s.Leads, s.Leader, s.Spin = nil, "", "2-1" }},
		"a move before the lead": {beforeTheLead, func(s *far.State) {
			s.Leads, s.Leader, s.Moves = nil, "", []far.Turn{{Spin: "2-1", Move: "e1-h1"}}
		}},
		"another leader": {match, func(s *far.State) { s.Leader = "black" }},
	} {
		t.Run(lie, func(t *testing.T) {
			w := c.begin(t)
			before := transcript(w.far.game())
			w.network.tamper = c.tamper
			w.wait(20 * time.Second)
			w.far.wantToSay("has stopped")
			w.near.wantToSay("does not agree")
			if after := transcript(w.far.game()); after != before || !w.far.ringBlinks() || !w.near.ringBlinks() {
				w.fail("a ring does not show it, or the guest has gone from\n%s\nto\n%s", before, after)
			}
			w.network.tamper = nil
			if w.wait(20 * time.Second); w.far.shown.Far.Doubt != "" || w.near.ringBlinks() {
				w.fail("the tables still disagree")
			}
		})
	}
}

// leftCell is a game of Touché in which a round pawn has shown its colour on a1, and left that cell.
func leftCell(t failer) *world {
	w := playing(t, "game=touche&far=1", 2)
	w.near.make("a1-a2")
	w.far.carryOut()
	w.far.move()
	w.near.carryOut()
	return w
}

func changeAColour(s *far.State) {
	s.Moves = append(s.Moves, far.Turn{Move: "@a1", Colours: []string{otherColour(s.Moves[0].Colours[0])}})
}

// FuzzHostsState gives a guest any state, first as it joins and then in play. It must not crash, and what it stores must load.
func FuzzHostsState(f *testing.F) {
	for _, game := range games.All {
		w := newWorld(f, 1)
		c := w.invite("far=1&clock=5m&game=" + game.Name + map[string]string{"backgammon": "&match=3", "tousel": "&seats=south,north"}[game.Name])
		w.finish()
		invited, _ := json.Marshal(w.seat().Peek(far.Query{}).State)
		e := &evening{world: w, choices: c, patience: 6, players: [2]*player{{room: w.near}, {room: w.far}}}
		e.playOut()
		ended, _ := json.Marshal(w.seat().Peek(far.Query{}).State)
		f.Add(invited, ended)
		f.Add(ended, invited)
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		w := newWorld(t, 1)
		w.network.downUntil = time.Hour
		w.paste(strings.Repeat("A", 26))
		w.finish()
		w.far.pressAndWait(hw.OK)
		invitation := w.far.shown.Joining.Invitation
		for _, text := range [][]byte{first, second, first} {
			if state := guest.ReadState(text); state != nil {
				w.far.given = append(w.far.given, command.Command{Verb: command.Host, Host: command.HostNews{Invitation: invitation, State: state}})
			}
			w.far.pressAndWait(hw.OK)
		}
		w.far.disk.sync()
		w.far.stored()
	})
}
