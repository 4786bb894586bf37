package web

import (
	"slices"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
	"parlour/internal/show/words"
)

// poll returns the virtual table's events. The costly ones are made again only if the view or the pieces have changed.
func (v *virtual) poll() []event {
	v.mu.Lock()
	defer v.mu.Unlock()
	if tableView := v.View(); tableView != v.seen || v.pieces.Version != v.version {
		if v.currentConfig() != v.inventoryConfig {
			v.updateInventory()
		}
		v.follow(tableView)
		shownMat, shownPieces, text := v.scene(tableView)
		v.seen = tableView
		v.version = v.pieces.Version
		v.encoded = []event{
			v.inventory,
			encodeEvent("mat", shownMat),
			encodeEvent("pieces", shownPieces),
			encodeEvent("view", text),
			encodeEvent("terms", v.scoreboardOf(tableView)),
		}
	}
	return append(slices.Clip(v.encoded),
		encodeEvent("lights", v.leds.cssColours(v.model.Lit())),
		encodeEvent("buttons", v.buttons.pressed()),
		encodeEvent("beeps", v.model.Beeps()),
		encodeEvent("speech", v.speech()),
		encodeEvent("broken", v.broken),
		encodeEvent("ended", v.ended()))
}

func (v *virtual) ended() string {
	if v.Ended == nil {
		return ""
	}
	return v.Ended()
}

// utterance is a sentence for the browser to speak.
type utterance struct {
	Number   int    `json:"number"`
	Text     string `json:"text"`
	Language string `json:"language"`
	Terse    bool   `json:"terse"`
}

func (v *virtual) speech() []utterance {
	said := []utterance{}
	if v.Speech != nil {
		for _, u := range v.Speech() {
			said = append(said, utterance{u.Number, u.Text, v.Config.Table.Language, u.Detail == words.Terse})
		}
	}
	return said
}

// follow brings the mat and the pieces up to date with the table.
func (v *virtual) follow(tableView *overview.View) {
	if tableView.Mat.Game != v.cleared {
		v.cleared = nil
	}
	v.followLesson(tableView)
	v.followRequests(tableView)
	if tableView.Mat.Game == nil || tableView.Mat.Game != v.pieces.mat.Game {
		return
	}
	if tableView.State == situation.StateReady && tableView != v.seen {
		v.start = tableView.Start // the visitor may have moved the pieces into another of the game's set-ups
	}
	v.pieces.updateAppearance(tableView.Mat, tableView.Position)
}

// followLesson lays out a lesson's pieces as it begins. When it ends, it brings back the game that the lesson parked,
// or else sets up the game that was taught.
func (v *virtual) followLesson(tableView *overview.View) {
	before := v.seen
	wasLesson := before != nil && before.State == situation.StateLesson
	wasSettingUp := before != nil && situationOf(before).Code == situation.LessonSetUp && before.Mat == tableView.Mat
	if situationOf(tableView).Code == situation.LessonSetUp && !wasSettingUp {
		if !wasLesson {
			v.beforeLesson = v.pieces.mat.Game
		}
		v.layPosition(tableView.Mat, tableView.Start, tableView.Start)
		return
	}

	ended := wasLesson && tableView.State != situation.StateLesson
	if !ended {
		return
	}
	piecesReplaced := v.start != before.Start // the visitor ended it by laying out something else
	if piecesReplaced || situationOf(tableView).InPlay {
		return
	}
	if situationOf(tableView).Code != situation.Preview && v.layParked(tableView, v.beforeLesson, 0) {
		return
	}
	if o, err := v.option(before.Mat.Game); err == nil {
		v.laySetup(o, 0)
	}
}

// followRequests lays out the pieces for a phone's request once it is accepted, unless they already stand so.
func (v *virtual) followRequests(view *overview.View) {
	current, before := situationOf(view), new(situation.Situation)
	if v.seen != nil {
		before = situationOf(v.seen)
	}
	newlyChosen := current.Chosen != nil && current.Chosen != before.Chosen
	newlyRestoring := current.Code == situation.Restore && before.Code != situation.Restore
	switch {
	case newlyChosen && !v.pieces.matches(current.Chosen.Game, current.Chosen.Start()):
		v.layChosen(current.Chosen)
	case (newlyRestoring || hasNewlyJoined(before, current)) && !v.pieces.matches(view.Mat.Game, view.Position):
		v.layCurrent(view)
	}
}

// hasNewlyJoined reports whether the table has just learnt from a host which game to set up.
func hasNewlyJoined(before, current *situation.Situation) bool {
	was, is := before.Far, current.Far
	if is == nil || !is.Guest || !current.InPlay {
		return false
	}
	return was == nil || was.Invitation != is.Invitation || was.Start != is.Start
}

// scene is what the page draws. That is usually the game whose pieces were laid out, even if the table has another in
// mind. But the sensor test shows every sensor, and a set-up that the next button lights is shown on its own mat.
func (v *virtual) scene(tableView *overview.View) (mat, pieces, view) {
	laidGame, tableGame := v.pieces.mat.Game, tableView.Mat.Game
	text := v.viewOf(tableView, v.pieces.mat, tableView.Faults)
	language := v.words()
	switch {
	case laidGame == nil || tableView.State == situation.StateTesting:
		return v.bareMat(), v.pieces, text
	case tableGame == nil || tableGame == laidGame:
		if code := v.unsensedMistake(situationOf(tableView)); code != "" {
			text.Prompt = language.Sentence(laidGame, code)
		} else if text.Code == situation.Result {
			text.Prompt += " " + language.Sentence(nil, "page-again")
		}
	case tableView.State == situation.StatePlaying || tableView.State == situation.StateFaulty:
		v.describeClearedGame(&text, tableGame)
	case tableGame != v.cleared: // the table previews another game
		text.Headline = language.Sentence(nil, "headline-preview")
		text.Prompt += " " + language.Sentence(nil, "page-lay-out")
		return v.matOf(tableView.Mat, tableView.Start), pieces{Version: v.pieces.Version, Tokens: []token{}}, text
	}
	m := v.matOf(v.pieces.mat, v.start)
	if o, err := v.option(laidGame); err == nil {
		m.Setup = setupIndex(laidGame, o.Setups, v.start)
	}
	return m, v.pieces, text
}

// describeClearedGame rewrites the text for when the table is still playing a game whose pieces have been replaced by
// another's. That game's moves and news would make no sense beside the new mat.
func (v *virtual) describeClearedGame(text *view, cleared *engine.Game) {
	language := v.words()
	text.Headline = language.Sentence(nil, "headline-left", "game", cleared.Title)
	text.Colour = ""
	text.News = ""
	text.Holdings = []holding{}
	text.Moves = []move{}
	text.Spin = engine.Spin{}

	// The table cannot tell that an empty board is meant as a set-up, so the page says how to begin.
	beginsEmpty := len(v.pieces.mat.Lay(v.start)) == 0
	if beginsEmpty && text.Code != situation.Switch {
		g, first := v.pieces.mat.Game, v.start.Turn()
		names := language.In(g)
		text.Prompt = language.Sentence(g, "page-begin-beside",
			"game", g.Title, "piece", names.Own(first), "whose", names.Whose(first))
	}
}

// unsensedMistake returns the code of a sentence about the piece last put down, if the page can see that it is
// misplaced and no sensor can: it is outside the game's board, or on top of another piece. Otherwise it returns "".
func (v *virtual) unsensedMistake(current *situation.Situation) string {
	p := &v.pieces
	sensor, err := hw.ParseCell(p.dropped)
	if err != nil {
		return "" // it went to a tray, or the last change was not a landing
	}
	if cell, _ := p.mat.Cell(sensor); words.SpotOf(&p.mat.Game.Board, cell) == engine.Off {
		return "page-outside"
	}
	if p.height(p.dropped) < 2 {
		return ""
	}
	if !p.mat.Game.Spins() {
		return "page-on-another"
	}
	// The games with spins allow stacks. One is a mistake only if the table still looks for the piece, and expects
	// nothing to happen on this spot.
	code := current.Code
	pieceMissing := code == situation.Land || code == situation.WrongPiece || code == situation.Mismatch
	expected := slices.Concat(current.MayLand, current.Place(), current.Lift(), current.Unfelt)
	onThisSpot := func(c hw.Cell) bool { return slices.Contains(p.spot(p.dropped), c.String()) }
	if pieceMissing && !slices.ContainsFunc(expected, onThisSpot) {
		return "page-on-another"
	}
	return ""
}
