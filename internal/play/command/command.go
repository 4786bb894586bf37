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
	Resume  Verb = "resume" // a parked game
	Pause   Verb = "pause"
	Unpause Verb = "unpause"
	Double  Verb = "double"
	Take    Verb = "take"
	Drop    Verb = "drop"
	Choose  Verb = "choose"  // the next game
	Propose Verb = "propose" // the same, once somebody presses ok
)

// Move is how a seat that is not at the table chooses its move.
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

	AskToGiveUp Verb = "ask-to-give-up"
	GiveUp      Verb = "give-up"
	PlayOn      Verb = "play-on" // and do not give up
	NextEnding  Verb = "next-ending"
	Concede     Verb = "concede"      // the resignation that is showing
	Offer       Verb = "offer"        // the ending that is showing, to the other side
	Agree       Verb = "agree"        // to it
	AskToLeave  Verb = "ask-to-leave" // a match, between its games
	LeaveMatch  Verb = "leave-match"
	Accept      Verb = "accept" // what has been proposed
	Refuse      Verb = "refuse"
	Switch      Verb = "switch" // to the game that has been set up

	Continue       Verb = "continue" // the parked game that is showing
	NextSetUp      Verb = "next-set-up"
	Opponent       Verb = "opponent"
	Begin          Verb = "begin" // a problem in which no spin is due
	ComputerBegins Verb = "computer-begins"
	EndLesson      Verb = "end-lesson"
	TryLevel1      Verb = "try-level-1" // after a lesson
	TestSensors    Verb = "test-sensors"
	EndTest        Verb = "end-test"
)

// Command is a verb with what it needs.
type Command struct {
	Verb Verb

	Game     *engine.Game    // of Start and Learn, and of Resume unless the latest is meant
	Position engine.Position // of Start; nil for the usual set-up
	Side     string          // of Resign
	Worth    int             // of Resign in a match: 1, 2 for a gammon or 3; 0 is 1
	Move     string          // of Move, in the game's notation
	Choices  *Choices        // of Choose and Propose
}

const forms = "write do start GAME [POSITION], do learn GAME, do resume [GAME], do pause, do unpause, do spin, do resign SIDE [1|2|3], do draw, do double, do take, do drop, do choose FORM or do propose FORM"

// Parse reads what String wrote, in any letter case and spacing.
func Parse(text string) (c Command, err error) {
	words := strings.Fields(text)
	if len(words) == 0 {
		return c, errors.New("do needs a command: " + forms)
	}
	switch c.Verb, words = Verb(strings.ToLower(words[0])), words[1:]; {
	case slices.Contains([]Verb{Spin, Draw, Resume, Pause, Unpause, Double, Take, Drop}, c.Verb) && len(words) == 0:
	case (c.Verb == Choose || c.Verb == Propose) && len(words) == 1:
		var form url.Values
		if form, err = url.ParseQuery(words[0]); err == nil {
			c.Choices, err = ParseChoices(form)
		}
	case c.Verb == Resign && (len(words) == 1 || len(words) == 2 && slices.Contains([]string{"1", "2", "3"}, words[1])):
		c.Worth, _ = strconv.Atoi(words[len(words)-1])
		if c.Side = strings.ToLower(words[0]); !isSide(c.Side) {
			err = fmt.Errorf("%.20q is not a side in any game: write its name, as in do resign white", words[0])
		}
	case (c.Verb == Learn || c.Verb == Resume) && len(words) == 1:
		c.Game, err = games.Find(words[0])
	case c.Verb == Start && len(words) > 0:
		if c.Game, err = games.Find(words[0]); err == nil && len(words) > 1 {
			c.Position, err = parsePosition(c.Game, strings.Join(words[1:], " "))
		}
	default:
		err = fmt.Errorf("%.30q is not a command: %s", strings.TrimSpace(text), forms)
	}
	return c, err
}

// parsePosition leaves a secret that is not given for the table to shuffle.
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
