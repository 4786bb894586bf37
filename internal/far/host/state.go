package host

import (
	"cmp"
	"encoding/json"
	"hash/fnv"
	"strconv"
	"time"

	"parlour/engine"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

// invitedTo describes a game that has been chosen, as it would begin.
func invitedTo(c *command.Choices, status far.Status) *situation.FarGame {
	start := engine.Public(c.Start())
	g := &situation.FarGame{
		Far: stored.Far{Invitation: c.Invitation, Sides: c.FarSides}, Status: status,
		Game: c.Game, Rules: c.Rules.For(c.Game, start), Names: c.Names, Start: start, Position: start,
	}
	if g.Rules.Match > 0 {
		g.Number, g.MatchAtStart = 1, cmp.Or(c.Match, engine.NewMatch(g.Rules.Match))
		g.Match = g.MatchAtStart
	}
	return g
}

// stateOf is what a side's player is told of a game, which is nil if it is gone.
func stateOf(g *situation.FarGame, side engine.Side) far.State {
	s := far.State{Version: far.Version, Status: far.Gone, Due: []far.Verb{}, Moves: []far.Turn{}}
	if g != nil {
		t := teller{g}
		t.tellLineup(&s, side)
		t.tellPlay(&s)
		t.tellEnd(&s)
	}
	tag := fnv.New64a()
	json.NewEncoder(tag).Encode(s) // it is strings, numbers and lists of them
	s.Tag = strconv.FormatUint(tag.Sum64(), 36)
	return s
}

// teller puts a game into the names and notation of a State.
type teller struct{ *situation.FarGame }

func (t teller) name(side engine.Side) string {
	if side == engine.Nobody {
		return ""
	}
	return t.Game.Sides[side].Name
}

func (t teller) tellLineup(s *far.State, side engine.Side) {
	s.Status, s.Revision, s.Side = t.Status, t.Revision, t.name(side)
	s.Due = append(s.Due, t.Due[side]...)
	if t.Status == far.Parked || t.Status == far.PutAway {
		s.Due = append(s.Due, far.Call)
	}
	s.Game, s.Rules, s.Start = t.Game.Name, t.Rules.Fields(), t.Start.String()
	for side, name := range t.Names {
		if s.Names == nil {
			s.Names = map[string]string{}
		}
		s.Names[t.name(side)] = name
	}
	if m := t.MatchAtStart; m.Length > 0 {
		s.Match = &far.Match{Number: t.Number, Length: m.Length, Score: m.Score, Cube: m.Cube, Owner: t.name(m.Owner), Crawford: m.Crawford}
	}
	if t.Game.Board.Shapes && t.Status.HasBegun() {
		s.StartColours = t.coloursOf(t.Start.Pieces())
	}
}

func (t teller) tellPlay(s *far.State) {
	for _, spin := range t.Leads {
		s.Leads = append(s.Leads, spin.String())
	}
	if t.Led && t.Game.Spins() {
		s.Leader = t.name(t.Start.Turn())
	}
	for _, play := range t.Moves {
		s.Moves = append(s.Moves, far.Turn{Spin: spinText(play.Spin), Move: play.Move, Colours: t.coloursOf(play.Shown)})
	}
	for _, d := range t.Doubles {
		s.Doubles = append(s.Doubles, far.Cube{After: d.Before, Taken: d.Taken})
	}
	s.TakeBacks, s.Position, s.Spin, s.Hints = t.TakeBacks, t.Position.String(), spinText(t.Spin), t.Hints
	if t.Chosen != nil {
		s.Chosen = t.Chosen.Move
	}
	s.Offer, s.Declined = t.offerOf(t.Offer), t.offerOf(t.Declined)
	for _, c := range t.Clocks {
		s.Clocks = append(s.Clocks, far.Clock{Side: t.name(c.Side), Left: int(c.Left / time.Second), Delay: int(c.Delay / time.Second), Running: c.Running})
	}
}

func (t teller) tellEnd(s *far.State) {
	if t.Winner != "" {
		s.End = &far.End{Winner: t.Winner, Code: t.Ending.Code, Side: t.Ending.Side, Points: t.Points, Field: t.Field}
	}
}

func (t teller) offerOf(o stored.Offer) *far.Offer {
	if o.Verb == "" {
		return nil
	}
	return &far.Offer{Verb: o.Verb, By: t.name(o.By)}
}

// coloursOf names the colours that the pawns on the board show.
func (t teller) coloursOf(pawns []engine.Piece) (colours []string) {
	for _, pawn := range pawns {
		if pawn.Spot != engine.Off {
			colours = append(colours, t.name(pawn.Side))
		}
	}
	return colours
}

func spinText(spin engine.Spin) string {
	if spin == (engine.Spin{}) {
		return ""
	}
	return spin.String()
}
