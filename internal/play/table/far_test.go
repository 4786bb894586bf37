package table

import (
	"fmt"
	"slices"
	"time"

	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/situation"
)

// This file is the far players whom strangers meet. internal/far tests whole games between two tables.

// farCommands are what strangers ask for that concerns a far seat.
var farCommands = []string{
	"choose game=checkers&far=1&invitation=a", "propose game=touche&far=1&clock=2m&invitation=b", "choose game=military&far=1",
	"choose game=backgammon&far=1&match=5&invitation=c", "choose game=tousel&seats=south,west,north&far=west,north&invitation=d",
	"propose game=checkers&resume=1&invitation=a", "propose game=checkers&links=a", "propose join=e", "choose join=f",
}

// farButtons are the presses that come up too seldom to be left to chance.
var farButtons = []command.Verb{command.FarBegins, command.AskToTakeBack, command.AskForHints, command.Decline, command.CallHost}

// hearFromAfar has the other end do something, if there is one. It reports whether the table was waiting for that.
func (p *parlour) hearFromAfar(choice int) (wasAwaited bool) {
	s := p.situation
	for i, button := range s.Buttons {
		if slices.Contains(farButtons, button.Press) && (p.audit.verbs[button.Press] == 0 || choice%8 == 0) {
			p.push(hw.Button(i))
			return true
		}
	}
	switch g := s.Far; {
	case s.Code == situation.JoinsHost:
		if choice%3 == 0 {
			p.push(hw.Back)
		} else {
			p.tellOfHost(s.Joining.Invitation, choice)
		}
		return true
	case g == nil || !s.InPlay:
		return false
	case g.Guest:
		p.tellOfHost(g.Invitation, choice)
		return false
	case choice%16 == 15: // the people at the table offer a draw, if that is the last way to end the game
		p.hold(hw.Back)
		p.wait(time.Second)
		p.useAnyMenu(2)
		return true
	default:
		side := g.Sides[choice%len(g.Sides)]
		due := g.Due[side]
		if slices.Contains(due, far.Move) && choice%8 > 0 {
			moves := g.Position.Moves(g.Spin)
			p.give("far " + g.Position.Notate(moves[choice%len(moves)]))
			return true
		}
		words := []string{"away", "here", "here"}
		for _, verb := range due {
			if verb != far.Move && (verb != far.Resign || choice%5 == 0) {
				words = append(words, string(verb))
			}
		}
		p.give(fmt.Sprintf("far %s side=%s", words[choice/8%len(words)], g.Game.Sides[side].Name))
		return s.Code == situation.FarTurn
	}
}

// tellOfHost gives a guest one of a few states of a game of Checkers, whether or not that follows from the last.
func (p *parlour) tellOfHost(invitation string, choice int) {
	start := playable("checkers").Game.Starts[0].String()
	state := &far.State{Game: "checkers", Start: start, Status: far.PutAway, Due: []far.Verb{far.Call}}
	switch choice % 4 {
	case 1:
		state.Status, state.Revision, state.Side = far.Playing, 1, "white"
		state.Moves, state.Due = []far.Turn{{Move: "11-15"}}, []far.Verb{far.Move, far.Hints}
	case 2:
		state.Status, state.Revision, state.Side, state.Moves = far.Parked, 1, "white", []far.Turn{{Move: "11-15"}}
	case 3:
		state = nil
	}
	p.give(command.Command{Verb: command.Host, Host: command.HostNews{Invitation: invitation, State: state}}.String())
}

// didAsAFarGameSaid is didAsItSaid, for the buttons of a game with a far seat.
func (p pressed) didAsAFarGameSaid(verb command.Verb, after *situation.Situation) (did, isFar bool) {
	before := p.before
	if verb == command.StopJoining {
		return after.Code != situation.JoinsHost, true
	}
	if verb == command.FarBegins {
		return p.wrote("start") && after.Far.Plays(after.Start.Turn()), true
	}
	ordered := func(verb far.Verb) bool { return after.Far.Order.Verb == verb || p.wrote("offer") || p.wrote("move") }
	switch {
	case before.Far == nil:
		return false, false
	case verb == command.AskToTakeBack:
		return ordered(far.TakeBack) && !p.wrote("back"), true
	case verb == command.AskForHints:
		return ordered(far.Hints) && !p.wrote("hints"), true
	case verb == command.Offer:
		p.audit.verbs[command.OfferDraw]++ // the menu gives it
		return ordered(far.Draw) && !p.wrote("end") || before.Far.Offer.Verb != "", true
	case verb == command.CallHost:
		return ordered(far.Call), true
	case verb == command.Agree:
		return p.wrote("agree"), true
	case verb == command.Decline:
		return p.wrote("decline"), true
	}
	return false, false
}
