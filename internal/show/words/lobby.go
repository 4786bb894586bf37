package words

import (
	"cmp"
	"strconv"
	"strings"

	"parlour/hw"
	"parlour/internal/play/command"
	"parlour/internal/play/houserules"
	"parlour/internal/play/situation"
)

// This file has the lines for a table with no game in play, and for games other than the one in play.

// lobby tells of what is set up, of the opponent, and of the lesson.
func (w *writer) lobby() {
	switch w.Code {
	case situation.SensorTest:
		w.say(essential, "sensor-test")
	case situation.Idle:
		w.say(pageOnly, either(w.Mat.Game == nil, "idle", either(w.Continues, "parked-here", "idle-bare")))
	case situation.ClearBoard:
		w.say(helpful.after(mediumWait), either(len(w.MayLand) > 0, "clear-board-one", "clear-board"))
	case situation.Preview:
		w.preview()
	case situation.Incomplete:
		w.incomplete()
	case situation.Ready:
		w.ready()
	case situation.Parked:
		w.parkedHere()
	case situation.Result:
		if w.Ending.Field != nil {
			w.say(helpful, "field")
		}
		if w.WaitingMatch.Game == nil {
			w.say(pageOnly, "start-again")
		}
	}
	w.opponent()
	hasOpponent := w.Level > 0 || w.AgainstFar
	if w.Buttons[hw.Back].Hold == command.Learn && !hasOpponent && !w.Continues {
		switch w.Code {
		case situation.Idle:
			w.say(pageOnly, "may-learn")
		case situation.Preview, situation.Ready:
			w.say(helpful.after(mediumWait), "may-learn")
		}
	}
}

func (w *writer) preview() {
	w.say(reply, either(w.Continues && w.WaitingMatch.Game != w.Mat.Game, "preview-parked", "preview"), "number", strconv.Itoa(w.Number))
	m := helpful.after(mediumWait)
	beginsEmpty := len(w.Mat.Lay(w.Start)) == 0 && w.Position == nil
	if beginsEmpty && len(w.Lift()) == 1 {
		w.say(m, "clear-board-one")
		return
	}
	w.putRight(m)
	switch {
	case w.ok() == command.Continue:
		w.say(m, "press-to-continue")
	case len(w.Pieces) > 0:
		w.say(m, "preview-fill")
	case len(w.MayLand) > 0:
		w.say(m, "preview-bare")
	}
}

func (w *writer) incomplete() {
	m := helpful.after(longWait)
	if w.ok() == command.Switch { // the pieces could also be a new game's first moves
		m = essential.after(mediumWait)
	}
	w.say(m, either(w.Continues && w.Position != nil, "incomplete-parked", "incomplete"))
	w.putRight(m)
	if w.ok() == command.Switch {
		w.say(m, "or-new-game")
	}
}

func (w *writer) ready() {
	w.say(essential.after(shortWait), "ready")
	if w.Continues {
		w.say(essential.after(shortWait), "ready-for-match")
		w.keptOpponent(essential.after(shortWait))
	}
	if !w.ButtonsRest {
		how := map[command.Verb]string{command.Spin: "press-to-spin", command.Begin: "press-to-begin"}[w.ok()]
		if how == "" && len(w.Seats) <= 1 {
			w.toMove(helpful.after(shortWait))
			return
		}
		code := cmp.Or(how, "ready-either-end")
		w.sayAs(helpful.after(shortWait), code, either(how == "" && w.player(w.Turn) != "", "ready-player-begins", code))
	}
}

// parkedHere tells of a parked game whose pieces stand. The voice is silent if nobody is at the table.
func (w *writer) parkedHere() {
	m := essential.after(shortWait)
	if w.Unattended {
		m = pageOnly
	}
	w.say(m, "parked-here")
	w.keptOpponent(m)
}

func (w *writer) keptOpponent(m manner) {
	if w.Computer > 0 {
		w.say(m, "parked-opponent", "level", strconv.Itoa(w.Computer))
	} else if w.AgainstFar {
		w.say(m, "parked-far")
	}
}

// opponent says who the next game is against, whenever that is the computer or has just stopped being it.
func (w *writer) opponent() {
	m := manner{Detail: Terse, News: true, Again: true}
	showsAnother := w.Continues || w.Code == situation.Result
	onlyAMatchWaits := w.WaitingMatch.Game != nil && w.Mat.Game == nil
	isAboutANewGame := !showsAnother && !onlyAMatchWaits
	switch {
	case w.Level > 0 && showsAnother:
		w.sayAs(m, "opponent", "opponent-next", "level", strconv.Itoa(w.Level))
	case w.Level > 0:
		w.say(m, "opponent", "level", strconv.Itoa(w.Level))
	case w.AgainstFar && isAboutANewGame && !w.InPlay:
		w.say(m, "far-opponent")
	case w.InvitationLapsed && isAboutANewGame:
		w.say(either(w.Unattended, pageOnly, m), "invitation-put-away")
	case w.ComputerLeft && isAboutANewGame && !w.Unattended:
		w.say(m, "no-opponent")
	}
	switch w.ok() {
	case command.ComputerBegins:
		w.say(helpful, "computer-may-begin")
	case command.FarBegins:
		w.say(helpful, "far-may-begin")
	}
}

// otherGames tells of a game that has been set up beside the one in play, and of those that are parked.
func (w *writer) otherGames() {
	switch {
	case w.Code == situation.LeaveMatch:
		w.say(reply, "leave-match", "game", w.WaitingMatch.Game.Title)
	case w.Code == situation.Switch && !w.InPlay:
		w.say(essential.after(shortWait), "press-to-begin")
	case w.Code == situation.Switch:
		w.say(essential.after(shortWait), either(w.Continues, "switch-to-parked", "switch"), "game", w.Other.Title)
		w.givesWay(essential.after(shortWait))
	case w.Other != nil && w.Buttons[hw.Next].Hold == command.Pause:
		w.say(helpful.after(longWait), "pause-to-switch", "game", w.Other.Title)
	case w.ParkedBeside != nil && len(w.Moves) <= 1: // somebody may have begun this game by mistake
		w.say(helpful.after(longWait), "parked-beside", "game", w.ParkedBeside.Title)
	case w.Code == situation.Idle && !w.Continues:
		for _, parked := range w.Situation.Parked {
			w.say(pageOnly, "parked", "game", parked.Mat.Game.Title)
		}
	}
}

// givesWay warns of what parking the game in play would end.
func (w *writer) givesWay(m manner) { w.say(m, givesWayCodes[w.GivesWay]) }

var givesWayCodes = map[situation.GivesWay]string{situation.OlderGame: "older-gives-way", situation.GameInPlay: "newer-gives-way"}

// ParkedGame describes a parked game in a few words.
func (n Game) ParkedGame(p situation.ParkedGame) string {
	var parts []string
	for _, side := range houserules.Seated(n.Game, p.Start) {
		if name := p.Names[side]; name != "" {
			parts = append(parts, name)
		}
	}
	if p.Computer > 0 {
		parts = append(parts, n.text("the-computer", "level", strconv.Itoa(p.Computer)))
	}
	if p.Far.Exists() {
		parts = append(parts, n.text(either(p.Far.Guest, "at-another-table", "a-far-player")))
	}
	text := Capital(n.counted("moves", p.Moves))
	if len(parts) > 0 {
		text += " " + Capital(n.list("and", parts)) + "."
	}
	if p.Match.Length > 0 {
		text += " " + n.WithPlayers(p.Names).Score(p.Match)
	}
	return text
}

// Parking says what choosing another game would do to the one in play.
func (n Game) Parking(ends situation.GivesWay) string {
	return strings.TrimSpace(n.text("proposed-parks") + " " + n.text(givesWayCodes[ends], "game", n.Game.Title))
}
