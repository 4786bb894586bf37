// Package words says in English what a situation asks for.
package words

import (
	"fmt"
	"strings"

	"parlour/hw"
	"parlour/internal/command"
	"parlour/internal/referee"
	"parlour/internal/situation"
	"parlour/internal/stored"
)

var captions = map[command.Verb]string{
	command.Spin:           "spin",
	command.Confirm:        "confirm",
	command.Answer:         "this one",
	command.NextChoice:     "another",
	command.Hint:           "hint",
	command.TakeBack:       "take back",
	command.Vouch:          "the pieces are right",
	command.AskToGiveUp:    "give up",
	command.GiveUp:         "give up",
	command.PlayOn:         "play on",
	command.Switch:         "new game",
	command.NextSetUp:      "show a game",
	command.Opponent:       "opponent",
	command.ComputerBegins: "computer begins",
	command.Resume:         "go on",
	command.TestSensors:    "test the sensors",
	command.EndTest:        "end the test",
}

// Caption is a word or two for a button that gives a command.
func Caption(v command.Verb) string { return captions[v] }

var fixed = map[situation.Code]string{
	situation.Starting:    "The table is starting.",
	situation.SensorTest:  "Sensor test: pass a magnet over every cell. Dark cells are dead, blinking ones stuck or faulty. Any button ends it.",
	situation.BoardSilent: "The board does not answer. The game waits for it.",
	situation.Lead:        "Spinning for the lead: the highest total begins.",
	situation.Thinking:    "The computer is thinking.",
	situation.StopOrJump:  "Jump on, or press ok to stop here.",
	situation.ArrowLeft:   "That is not a whole play of the arrows. Play what is left, and press ok again.",
	situation.LetGo:       "To give the game up, let go of back and then press ok.",
	situation.GiveUp:      "Press ok to give the game up, or another button to play on.",
}

// Prompt is what the lights are asking for.
func Prompt(s *situation.Situation) string {
	sentences := []string{parked(s), fixed[s.Code], sentence(s), unfelt(s)}
	if s.Buttons[hw.OK].Hold == command.Vouch && s.Code != situation.Chores {
		sentences = append(sentences, "If the pieces are right, hold ok.")
	}
	return strings.Join(strings.Fields(strings.Join(sentences, " ")), " ")
}

func sentence(s *situation.Situation) string {
	if s.Mat.Game == nil {
		return either(s.Code == situation.Idle, "Set a game up to play it, or press next to see the set-ups.", "")
	}
	title, who, ok := s.Mat.Game.Title, capital(s.Mat.Game.Sides[s.Turn].Name), s.Buttons[hw.OK].Press
	switch s.Code {
	case situation.Idle:
		return fmt.Sprintf("Enter a piece on %s’s side to begin %s, or set another game up.", who, title) +
			either(ok == command.ComputerBegins, " Press ok to let the computer begin.", "")
	case situation.ClearBoard:
		return fmt.Sprintf("To begin %s, clear its board.", title)
	case situation.Preview:
		return fmt.Sprintf("Game %d, %s: ", s.Number, title) +
			either(len(s.Pieces) == 0, "clear the board, then enter a piece on a green cell.", "put a piece on each lit cell.")
	case situation.Incomplete:
		return title + " is nearly set up. " + fetch(s)
	case situation.Ready:
		return title + " is set up. " + beginning(s, who)
	case situation.Result:
		return fmt.Sprintf("%s (%s). Clear the board or set a game up.", winner(s.Ending.Winner), s.Ending.Reason)
	case situation.Switch:
		return fmt.Sprintf("Press ok to leave this game unfinished and play %s.", s.Other.Title)
	case situation.Lead:
		return either(ok == command.Spin, "Press ok to spin.", "")
	case situation.SpinDue:
		return who + either(ok == command.Spin, ": press ok to spin.", " spins.")
	case situation.ComputerMove:
		return fmt.Sprintf("Play %s for the computer%s.", s.Move, either(s.Mat.Game.Spins(), ", then press ok", ""))
	case situation.Hint:
		return fmt.Sprintf("%s might play %s.", who, s.Move)
	case situation.Move:
		return who + either(s.Mat.Game.Spins(), fmt.Sprintf(" to play %s.", s.Spin), " to move.")
	case situation.Land:
		return "Put the piece on a green light." + either(len(s.Costly) > 0, " A pulsing one costs a piece.", "")
	case situation.Chores:
		return fetch(s)
	case situation.EndTurn:
		return fmt.Sprintf("Press ok to end the turn with %s.", s.Move)
	case situation.Question:
		return question(s.Move) + " Press ok if so, or next to see another."
	case situation.Mismatch:
		return "That is not the position. " + fetch(s)
	case situation.Return:
		return "Taken back. " + fetch(s)
	}
	return ""
}

func beginning(s *situation.Situation, who string) string {
	switch ok := s.Buttons[hw.OK].Press; {
	case ok == command.Spin:
		return "Press ok to spin."
	case ok == command.ComputerBegins:
		return "Move, or press ok to let the computer begin."
	case len(s.Seats) > 1:
		return fmt.Sprintf("Whoever moves first is %s.", who)
	}
	return who + " to move."
}

func parked(s *situation.Situation) string {
	if s.Other == nil || s.Code == situation.Switch {
		return ""
	}
	return fmt.Sprintf("A game of %s is parked: a legal move goes on with it.", s.Other.Title)
}

func winner(name string) string {
	switch name {
	case stored.Draw:
		return "A draw"
	case stored.Unfinished:
		return "Unfinished"
	}
	return "Winner: " + capital(name)
}

func question(move string) string {
	switch move {
	case referee.NoMove:
		return "Was no move made?"
	case referee.TakeBack:
		return "Was the last move taken back?"
	}
	return fmt.Sprintf("Was it %s?", move)
}

// unfelt owns up to what the table is taking on trust.
func unfelt(s *situation.Situation) string {
	return either(len(s.Unfelt) > 0, "The table cannot feel a piece leave or join a stack: see that the play is made on the pulsing white.", "") +
		either(len(s.Under) > 0, " The piece that was hit must come off the quick orange blink.", "") +
		either(len(s.Onto) > 0, " The piece that was hit belongs on the slow cyan blink, where the table cannot feel it.", "")
}

// fetch says which pieces to lift and where to put them.
func fetch(s *situation.Situation) string {
	return either(len(s.Lift) > 0, "Lift "+pieces(len(s.Lift))+" from the quick orange blink. ", "") +
		either(len(s.Place) > 0, "Put "+pieces(len(s.Place))+" on the slow cyan blink.", "")
}

func pieces(n int) string { return either(n == 1, "a piece", fmt.Sprint(n, " pieces")) }

func either(test bool, yes, no string) string {
	if test {
		return yes
	}
	return no
}

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
