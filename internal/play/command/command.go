// Package command is what players can ask of the table. A button is a command
// that the situation chooses; a trace may give some outright.
package command

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/engine/touche"
)

// Verb is what a command does. The zero Verb does nothing.
type Verb string

// The verbs that a trace may give. One that is not due does nothing.
const (
	Start   Verb = "start" // light a set-up
	Spin    Verb = "spin"
	Resign  Verb = "resign"
	Draw    Verb = "draw"
	Learn   Verb = "learn"  // begin a lesson
	Resume  Verb = "resume" // continue a parked game
	Pause   Verb = "pause"
	Unpause Verb = "unpause"
	Double  Verb = "double"
	Take    Verb = "take"
	Drop    Verb = "drop"
	Choose  Verb = "choose"  // choose the next game
	Propose Verb = "propose" // the next game, once somebody presses ok
	Far     Verb = "far"     // news of a far player
	Host    Verb = "host"    // news of the table whose guest this one is
)

// Move is how a player who is not at the table, such as the computer, chooses his move.
const Move Verb = "move"

// The verbs that only buttons give.
const (
	Confirm     Verb = "confirm"      // take what has been played
	ConfirmBack Verb = "confirm-back" // take back the move whose pieces have been put back
	Answer      Verb = "answer"       // take the choice that is showing
	NextChoice  Verb = "next-choice"
	Hint        Verb = "hint"
	TakeBack    Verb = "take-back"
	Vouch       Verb = "vouch" // the pieces are right, and a sensor is not

	// In a game with a far seat, these need the other players' agreement.
	AskToTakeBack Verb = "ask-to-take-back"
	AskForHints   Verb = "ask-for-hints"
	OfferDraw     Verb = "offer-draw"

	CallHost    Verb = "call-host" // ask it to bring back the game that it has put away
	StopJoining Verb = "stop-joining"

	AskToGiveUp Verb = "ask-to-give-up"
	GiveUp      Verb = "give-up"
	PlayOn      Verb = "play-on" // close the dialog, and do nothing
	NextEnding  Verb = "next-ending"
	Concede     Verb = "concede"      // make the resignation that is showing
	Offer       Verb = "offer"        // offer the other side the ending that is showing
	Agree       Verb = "agree"        // accept that offer
	Decline     Verb = "decline"      // a far player's offer
	AskToLeave  Verb = "ask-to-leave" // ask whether to leave a match, between its games
	LeaveMatch  Verb = "leave-match"
	Accept      Verb = "accept" // accept a phone's request
	Refuse      Verb = "refuse"
	Switch      Verb = "switch" // change to the game that has been set up

	Continue       Verb = "continue" // go on with the parked game that is showing
	NextSetUp      Verb = "next-set-up"
	Opponent       Verb = "opponent"
	Begin          Verb = "begin" // begin from a given position in which no spin is due
	ComputerBegins Verb = "computer-begins"
	FarBegins      Verb = "far-begins"
	EndLesson      Verb = "end-lesson"
	TryLevel1      Verb = "try-level-1" // play the computer after a lesson
	TestSensors    Verb = "test-sensors"
	EndTest        Verb = "end-test"
)

// Command is a verb with what it needs.
type Command struct {
	Verb Verb

	Game     *engine.Game    // for Start and Learn, and for Resume unless the latest is meant
	Position engine.Position // for Start; nil for the usual set-up
	Side     string          // for Resign, and for Far unless the side is obvious
	Worth    int             // for Resign in a match: 1, 2 for a gammon or 3; 0 is 1
	Move     string          // for Move, in the game's notation
	Choices  *Choices        // for Choose and Propose
	Far      FarNews         // for Far
	Host     HostNews        // for Host
}

const forms = "write do start GAME [POSITION], do learn GAME, do resume [GAME], do pause, do unpause, do spin, " +
	"do resign SIDE [1|2|3], do draw, do double, do take, do drop, do far MOVE, do choose FORM or do propose FORM"

// Parse reads what String wrote, in any letter case and spacing.
func Parse(text string) (c Command, err error) {
	words := strings.Fields(text)
	if len(words) == 0 {
		return c, errors.New("do needs a command: " + forms)
	}
	c.Verb = Verb(strings.ToLower(words[0]))
	args := words[1:]
	takesNothing := slices.Contains([]Verb{Spin, Draw, Resume, Pause, Unpause, Double, Take, Drop}, c.Verb)
	switch {
	case takesNothing && len(args) == 0:
		return c, nil
	case (c.Verb == Choose || c.Verb == Propose) && len(args) == 1:
		return c.withForm(args[0])
	case c.Verb == Resign && len(args) == 1:
		return c.withSide(args[0])
	case c.Verb == Resign && len(args) == 2 && slices.Contains([]string{"1", "2", "3"}, args[1]):
		c.Worth, _ = strconv.Atoi(args[1])
		return c.withSide(args[0])
	case (c.Verb == Learn || c.Verb == Resume) && len(args) == 1:
		return c.withGame(args[0], "")
	case c.Verb == Far:
		return c.withFarNews(args)
	case c.Verb == Host && len(args) > 1:
		return c.withHostNews(args[0], strings.Join(args[1:], " "))
	case c.Verb == Start && len(args) > 0:
		return c.withGame(args[0], strings.Join(args[1:], " "))
	}
	return c, fmt.Errorf("%.30q is not a command: %s", strings.TrimSpace(text), forms)
}

func (c Command) withForm(query string) (Command, error) {
	form, err := url.ParseQuery(query)
	if err != nil {
		return c, err
	}
	c.Choices, err = ParseChoices(form)
	return c, err
}

func (c Command) withSide(name string) (Command, error) {
	c.Side = strings.ToLower(name)
	if !isSide(c.Side) {
		return c, fmt.Errorf("%.20q is not a side in any game: write its name, as in do resign white", name)
	}
	return c, nil
}

// withGame adds a game and, unless its text is empty, a position of it.
func (c Command) withGame(name, position string) (_ Command, err error) {
	c.Game, err = games.Find(name)
	if err == nil && position != "" {
		c.Position, err = parsePosition(c.Game, position)
	}
	return c, err
}

// parsePosition reads a position. If a Touché position has no field, the table will shuffle one.
func parsePosition(g *engine.Game, text string) (engine.Position, error) {
	if g == touche.Game {
		return touche.ParseProblem(text)
	}
	return g.Parse(text)
}

func isSide(name string) bool {
	return slices.ContainsFunc(games.All, func(g *engine.Game) bool {
		return slices.ContainsFunc(g.Sides, func(p engine.Player) bool { return p.Name == name })
	})
}

func (c Command) String() string {
	switch c.Verb {
	case Far:
		return c.farText()
	case Host:
		return c.hostText()
	}
	text := string(c.Verb) + " " + c.Side
	if c.Worth > 0 {
		text += " " + strconv.Itoa(c.Worth)
	}
	if c.Choices != nil {
		text += c.Choices.String()
	}
	if c.Game != nil {
		text += c.Game.Name
	}
	if c.Position != nil {
		text += " " + c.Position.String()
	}
	return strings.TrimSpace(text)
}
