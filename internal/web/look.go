package web

import (
	"slices"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
	"parlour/internal/show/words"
)

// look returns the virtual table's events.
func (v *virtual) look() []event {
	v.mu.Lock()
	defer v.mu.Unlock()
	if now := v.View(); now != v.seen || v.pieces.Version != v.version {
		if v.current() != v.packed {
			v.pack()
		}
		v.follow(now)
		mat, shown, words := v.scene(now)
		v.seen, v.version = now, v.pieces.Version
		v.drawn = []event{v.box, encode("mat", mat), encode("pieces", shown), encode("view", words), encode("terms", v.termsOf(now))}
	}
	return append(slices.Clip(v.drawn),
		encode("lights", v.eye.see(v.model.Lit())),
		encode("buttons", v.buttons.pressed()),
		encode("beeps", v.model.Beeps()),
		encode("speech", v.speech()),
		encode("broken", v.broken))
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

// follow brings the looks of the mat and the pieces up to date with the table.
func (v *virtual) follow(now *overview.View) {
	if now.Mat.Game != v.left {
		v.left = nil
	}
	v.followLesson(now)
	v.followRequests(now)
	if now.Mat.Game == nil || now.Mat.Game != v.pieces.mat.Game {
		return
	}
	if now.State == situation.StateReady && now != v.seen {
		v.start = now.Start // a hand may have made it another
	}
	v.pieces.resemble(now.Mat, now.Position)
}

// followLesson stands a lesson's pieces as it begins, and clears them away when it ends.
func (v *virtual) followLesson(now *overview.View) {
	laying := func(view *overview.View) bool { return view != nil && situationOf(view).Code == situation.LessonSetUp }
	switch ended := v.seen != nil && v.seen.State == situation.StateLesson && now.State != situation.StateLesson && v.start == v.seen.Start; {
	case laying(now) && (!laying(v.seen) || v.seen.Mat != now.Mat):
		if v.seen == nil || v.seen.State != situation.StateLesson {
			v.beforeLesson = v.pieces.mat.Game
		}
		v.stand(now.Mat, now.Start, now.Start)
	case !ended, situationOf(now).InPlay:
	case situationOf(now).Code != situation.Preview && v.standParked(now, v.beforeLesson):
	default:
		if o, err := v.offer(v.seen.Mat.Game); err == nil {
			v.layOut(o, 0)
		}
	}
}

// followRequests brings the pieces for what a phone has asked for, once that is accepted.
func (v *virtual) followRequests(view *overview.View) {
	now, before := situationOf(view), new(situation.Situation)
	if v.seen != nil {
		before = situationOf(v.seen)
	}
	switch {
	case now.Chosen != nil && now.Chosen != before.Chosen && !v.pieces.standAs(now.Chosen.Game, now.Chosen.Start()):
		v.layChosen(now.Chosen)
	case now.Code == situation.Restore && before.Code != situation.Restore && !v.pieces.standAs(view.Mat.Game, view.Position):
		v.standGame(view)
	}
}

// scene is what the page draws. That is the game that was laid out, but the
// sensor test shows every sensor, and a set-up lit by next has its own mat.
func (v *virtual) scene(now *overview.View) (mat, pieces, view) {
	laid, other, shown, say := v.pieces.mat.Game, now.Mat.Game, v.viewOf(now, v.pieces.mat), v.words()
	switch {
	case laid == nil || now.State == situation.StateTesting:
		return v.bareMat(), v.pieces, shown
	case other == nil || other == laid:
		if code := v.unfelt(situationOf(now)); code != "" {
			shown.Prompt = say.Sentence(laid, code)
		} else if shown.Code == situation.Result {
			shown.Prompt += " " + say.Sentence(nil, "page-again")
		}
	case now.State == situation.StatePlaying || now.State == situation.StateFaulty:
		shown.Headline, shown.Colour, shown.News, shown.Holdings = say.Sentence(nil, "headline-left", "game", other.Title), "", "", []holding{}
		shown.Moves, shown.Spin = []move{}, engine.Spin{}
		if v.beginsEmpty() && shown.Code != situation.Switch { // the table cannot see that an empty board was meant
			first, names := v.start.Turn(), say.In(laid)
			shown.Prompt = say.Sentence(laid, "page-begin-beside", "game", laid.Title, "piece", names.Own(first), "whose", names.Whose(first))
		}
	case other != v.left:
		shown.Headline, shown.Prompt = say.Sentence(nil, "headline-preview"), shown.Prompt+" "+say.Sentence(nil, "page-lay-out")
		return v.matOf(now.Mat, now.Start), pieces{Version: v.pieces.Version, Tokens: []token{}}, shown
	}
	m := v.matOf(v.pieces.mat, v.start)
	if o, err := v.offer(laid); err == nil {
		m.Setup = indexOf(laid, o.Setups, v.start)
	}
	return m, v.pieces, shown
}

func (v *virtual) beginsEmpty() bool { return len(v.pieces.mat.Lay(v.start)) == 0 }

// unfelt is the code of what is wrong with the piece last put down, if the page can see
// that and no sensor can.
func (v *virtual) unfelt(now *situation.Situation) string {
	p := &v.pieces
	sensor, err := hw.ParseCell(p.dropped)
	if err != nil {
		return ""
	}
	meant := func(c hw.Cell) bool { return slices.Contains(p.spot(p.dropped), c.String()) }
	held := slices.Contains([]situation.Code{situation.Land, situation.WrongPiece, situation.Mismatch}, now.Code)
	switch c, _ := p.mat.Cell(sensor); {
	case words.SpotOf(&p.mat.Game.Board, c) == engine.Off:
		return "page-outside"
	case p.height(p.dropped) < 2:
	case !p.mat.Game.Spins(), held && !slices.ContainsFunc(slices.Concat(now.MayLand, now.Place(), now.Lift(), now.Unfelt), meant):
		return "page-on-another"
	}
	return ""
}
