package table

import (
	"fmt"
	"strings"

	"parlour/engine"
	"parlour/internal/referee"
	"parlour/internal/stored"
)

// This file puts what the lights are asking for into words.

func (t *Table) idlePrompt() string {
	prompt := "Set a game up to play it, or press next to see the set-ups."
	if g := t.standingReady(true); g != nil {
		prompt = fmt.Sprintf("Enter a piece on %s’s side to begin %s, or set another game up.", g.title(g.Start.Turn()), g.Game.Title)
		if t.level > 0 {
			prompt += " Press ok to let the computer begin."
		}
	}
	if t.game != nil {
		return fmt.Sprintf("A game of %s is parked: a legal move goes on with it. %s", t.game.Game.Title, prompt)
	}
	return prompt
}

func previewPrompt(o Offer) string {
	if o.bare() {
		return fmt.Sprintf("Game %d, %s: clear the board, then enter a piece on a green cell.", o.Number, o.Game.Title)
	}
	return fmt.Sprintf("Game %d, %s: put a piece on each lit cell.", o.Number, o.Game.Title)
}

func resultPrompt(g *game) string {
	result := "Winner: " + capital(g.Winner)
	switch g.Winner {
	case stored.Draw:
		result = "A draw"
	case stored.Unfinished:
		result = "Unfinished"
	}
	return fmt.Sprintf("%s (%s). Clear the board or set a game up.", result, g.Reason)
}

// playPrompt also says whether the ring should ask for ok.
func (t *Table) playPrompt(g *game, state State, guide referee.Guide) (prompt string, ok bool) {
	who := g.title(guide.Turn)
	switch {
	case t.giveUpBy != 0:
		return "Press ok to give the game up, or another button to play on.", true
	case state != Ready && t.freshSetUp() != nil:
		return fmt.Sprintf("Press ok to leave this game unfinished and play %s.", t.freshSetUp().mat.Game.Title), true
	case state == Faulty:
		return "The board does not answer. The game waits for it.", false
	case state != Ready && len(t.outbox.letters) > 0:
		return t.prompt, false
	}

	switch guide.Need {
	case referee.NeedRepair:
		return "That is not the position. " + fetch(guide) + " If the pieces are right, hold ok.", false
	case referee.NeedReturn:
		return "Taken back. " + fetch(guide), false
	case referee.NeedArrows:
		return "That is not a whole play of the arrows. Play what is left, or put the pieces back.", false
	case referee.NeedChoice:
		return fmt.Sprintf("Was it %s? Press ok if so, or next to see another.", guide.Choice), true
	case referee.NeedStop:
		return "Jump on, or press ok to stop here.", true
	case referee.NeedOK:
		if g.advice != nil && g.computers(len(g.Moves)) && !g.referee.Moved() {
			return fmt.Sprintf("Play %s for the computer, then press ok.", g.Position().Notate(*g.advice)), true
		}
		return "Press ok to end the turn.", true
	case referee.NeedLanding:
		if len(guide.Costly) > 0 {
			return "Put the piece on a green light. A pulsing one costs a piece.", false
		}
		return "Put the piece on a green light.", false
	case referee.NeedChores:
		return fetch(guide), false
	}

	computers := state != Ready && g.computers(len(g.Moves))
	switch {
	case state == Ready && g.Game.Spins():
		return g.Game.Title + " is set up. Press ok to spin for the lead.", true
	case state == Ready && t.level > 0:
		return g.Game.Title + " is set up. Move, or press ok to let the computer begin.", false
	case state == Ready && g.Game.Board.Reversible:
		return fmt.Sprintf("%s is set up. Whoever moves first is %s.", g.Game.Title, who), false
	case !g.Led && g.Game.Spins():
		return "Spinning for the lead: the highest total begins. Press ok to spin.", true
	case g.thinking:
		return "The computer is thinking.", false
	case g.advice != nil && computers:
		return fmt.Sprintf("Play %s for the computer.", g.Position().Notate(*g.advice)), false
	case g.advice != nil:
		return fmt.Sprintf("%s might play %s.", who, g.Position().Notate(*g.advice)), false
	case !g.canPlay():
		return who + ": press ok to spin.", !computers
	case g.Game.Spins():
		return fmt.Sprintf("%s to play %s.", who, g.told.spin), false
	}
	return who + " to move.", false
}

// fetch says which pieces to lift and where to put them.
func fetch(guide referee.Guide) string {
	var words []string
	if n := len(guide.Lift); n > 0 {
		words = append(words, "Lift "+pieces(n)+" from the quick orange blink.")
	}
	if n := len(guide.Place); n > 0 {
		words = append(words, "Put "+pieces(n)+" on the slow cyan blink.")
	}
	return strings.Join(words, " ")
}

func pieces(n int) string {
	if n == 1 {
		return "a piece"
	}
	return fmt.Sprint(n, " pieces")
}

func (g *game) title(s engine.Side) string { return capital(g.name(s)) }

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
