package web

import (
	"slices"
	"strconv"

	"parlour/engine"
	"parlour/internal/play/far"
)

// farCard is what a far player is told. While he builds a move, its stages have prompts of their own.
type farCard struct {
	Headline string `json:"headline"`
	Colour   string `json:"colour"` // of the side that the headline is about, if any
	Prompt   string `json:"prompt"`
	News     string `json:"news"`
	Offer    string `json:"offer"`
	Call     string `json:"call"`   // a few words for the window's title, if the game waits for him
	Resign   string `json:"resign"` // the question that confirms his resignation
}

// say is a sentence of the catalogue, or "" if it has none for the code.
func (s farSeat) say(code string, values ...string) string {
	return s.names.Sentence(s.names.Game, code, values...)
}

func (s Source) cardOf(seat farSeat) farCard {
	status := string(seat.state.Status)
	card := farCard{Headline: seat.say("far-page-headline-" + status), Prompt: seat.say("far-page-" + status)}
	if seat.FarGame == nil {
		return card
	}
	card.News, card.Offer, card.Resign = seat.news(), seat.offer(), seat.resignation()
	switch {
	case seat.isOver():
		card.Headline = seat.result()
		card.Prompt = joinSentences(seat.names.Ended(seat.Winner, seat.Ending, seat.Points), card.Prompt)
	case seat.state.Status == far.Playing && !seat.Led:
		card.Headline, card.Prompt = seat.say("far-page-headline-lead"), seat.say("lead")
	case seat.state.Status == far.Playing:
		card.Headline, card.Prompt = seat.turn()
		card.Colour = s.colour(seat.Game, seat.decider())
	}
	if slices.ContainsFunc([]far.Verb{far.Move, far.Spin, far.Take}, seat.may) {
		card.Call = seat.say("far-page-headline-your-turn")
	} else if seat.may(far.Agree) {
		card.Call = seat.say("far-page-call-offer")
	}
	return card
}

// decider is the side that the game waits for.
func (s farSeat) decider() engine.Side {
	if s.isDoubled() {
		return 1 - s.Position.Turn()
	}
	return s.Position.Turn()
}

// turn says whom a game in play waits for, and for what.
func (s farSeat) turn() (headline, prompt string) {
	decider := s.decider()
	name := s.names.Side(decider)
	headline = s.say("headline-turn", "whose", s.names.Whose(decider))
	if decider == s.side {
		headline = s.say("far-page-headline-your-turn")
	}
	cube := strconv.Itoa(2 * s.Match.Cube)
	switch {
	case s.Chosen != nil && decider == s.side:
		return s.say("far-page-headline-lit"), s.say("far-page-lit", "move", s.names.Move(*s.Chosen))
	case s.Chosen != nil:
		return headline, s.say("far-page-others-lit", "side", name, "move", s.names.Move(*s.Chosen))
	case s.may(far.Take):
		doubled := s.say("doubled", "other", s.names.Side(s.Position.Turn()), "cube", cube)
		return headline, joinSentences(doubled, s.say("far-page-take-or-drop", "points", s.names.Points(s.Match.Cube)))
	case s.isDoubled():
		return headline, s.say("far-page-doubled", "side", name, "cube", cube)
	case s.may(far.Spin):
		return headline, s.say("far-page-spin-or-double")
	case decider == s.side:
		return headline, s.say("far-page-spinning")
	case s.Presence[decider] == far.Away:
		return headline, s.say("far-page-waits-for-away", "side", name)
	}
	return headline, s.say("far-page-waits", "side", name)
}

func (s farSeat) result() string {
	if s.side != engine.Nobody && s.Winner == s.Game.Sides[s.side].Name {
		return s.say("far-page-headline-won")
	}
	return s.names.Result(s.Winner)
}

// news tells of the last move, the cube and the spin. Before the first move, it tells the seat's side.
func (s farSeat) news() string {
	var told []string
	played := len(s.Moves)
	if s.side != engine.Nobody && played < len(s.seated()) && !s.isOver() {
		told = append(told, s.say("far-page-side", "side", s.names.WithPlayers(nil).Side(s.side)))
	}
	if played == 0 && s.Rules.Strict {
		told = append(told, s.say("with-strict"))
	}
	if played > 0 && s.Chosen == nil {
		told = append(told, s.names.Played(s.Moves[played-1]))
	}
	if s.isOver() {
		if s.Field != "" {
			told = append(told, s.say("field"))
		}
		return joinSentences(told...)
	}
	if n := len(s.Doubles); n > 0 && s.Doubles[n-1].Taken && s.Doubles[n-1].Before == played {
		told = append(told, s.say("taken", "side", s.names.Side(s.Match.Owner), "cube", strconv.Itoa(s.Match.Cube)))
	}
	return joinSentences(append(told, s.names.Spun(s.Position.Turn(), s.Spin))...)
}

// offer tells of the one that stands, or else of the seat's own that has just been declined.
func (s farSeat) offer() string {
	switch verb := string(s.Offer.Verb); {
	case s.isOver():
		return ""
	case verb == "" && s.Declined.Verb != "" && s.Declined.By == s.side:
		return s.say("far-page-declined-" + string(s.Declined.Verb))
	case verb == "":
		return ""
	case s.Offer.By == s.side:
		return s.say("far-page-you-offer-" + verb)
	case slices.Contains(s.Offer.Awaits, s.side):
		return s.say("far-page-offers-"+verb, "side", s.names.Side(s.Offer.By))
	}
	return s.say("far-page-you-agreed")
}

// resignation asks whether he means to resign and, in a match, says what that would cost.
func (s farSeat) resignation() string {
	staked, isStaked := s.Position.(engine.Resignable)
	if !s.may(far.Resign) || !isStaked || s.Match.Length == 0 {
		return s.say("far-page-resign")
	}
	return s.say("far-page-resign-for", "points", s.names.Points(s.Match.Cube*staked.WorstLoss(s.side, s.Spin)))
}
