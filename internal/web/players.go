package web

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"parlour/engine"
	"parlour/engine/checkers"
	"parlour/engine/games"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/web/safepage"
)

// chooser is a form on which players choose their next game.
type chooser struct {
	Source
	path        string
	tablePath   string // the path of the page that shows the table
	submitLabel string // the label of its button

	to recipient
}

// recipient takes what a visitor asks for on a chooser. Its methods answer the visitor, unless they return an error.
type recipient interface {
	choose(http.ResponseWriter, *http.Request, *command.Choices) error
	join(w http.ResponseWriter, r *http.Request, pasted string) error
}

// playersPageIsOn counts far play too, which could not begin without the page.
func (s Source) playersPageIsOn() bool { return s.currentConfig().Table.PlayersPage || s.farIsOn() }

// playersRoutes adds the players' page, whose choices must be accepted at the table. It is off unless
// playersPageIsOn.
func (s Source) playersRoutes(mux *http.ServeMux) {
	requests := &proposals{Source: s}
	page := chooser{Source: s, path: "/play", tablePath: "/watch", submitLabel: "Ask the table", to: requests}
	serve := func(w http.ResponseWriter, r *http.Request) {
		switch query := r.URL.Query(); {
		case !s.playersPageIsOn() || s.Do == nil:
			s.notFound(w, r, "The players' page is off. The table's owner can switch it on.")
		case query.Has("asked"):
			page.showAnswer(w, r, requests.find(query.Get("asked")))
		default:
			page.ServeHTTP(w, r)
		}
	}
	mux.HandleFunc("GET /play", serve)
	mux.HandleFunc("POST /play", serve)
}

// answerPage is the data for answer.html.
type answerPage struct {
	Name   string
	Answer situation.Answer
	Pause  bool // the table will not ask until the game in play is at a pause

	HostName string // as in proposal
	Joining  joinProgress
	Failure  string // of the joining, as the table words it
	Withheld bool   // the request has earned links, but this visitor may not see them
}

// showAnswer tells a phone how its request stands. The page has no script, so it reloads itself until there is an answer.
func (c chooser) showAnswer(w http.ResponseWriter, r *http.Request, p proposal) {
	if p.earnsLinks() && p.wasJustSentBy(r) {
		c.showLinks(w, r, p.choices)
		return
	}
	current := situationOf(c.View())
	page := answerPage{
		Name: c.tableName(), Answer: p.answer, Pause: current.InPlay && current.Request == nil,
		HostName: p.hostName, Joining: p.joining, Withheld: p.earnsLinks(),
	}
	if failure := p.joining.Failure; failure != "" {
		page.Failure = c.words().Sentence(nil, "join-"+string(failure))
	}
	if page.Answer == situation.Awaited || page.Joining.Calling {
		w.Header().Set("Refresh", "1")
	}
	writePage(w, http.StatusOK, "answer.html", page)
}

// chooserPage is the data for players.html.
type chooserPage struct {
	Name, Path, Table, Verb string
	Refusal                 string
	Parking                 string // what becomes of the game in play
	Games                   []*engine.Game
	Parked                  []parked

	Far    bool // far play is on
	Hosted []hostedGame

	Game    *engine.Game // nil until one is chosen
	Form    url.Values
	Levels  []string
	Sides   []sideLabel
	Seats   bool   // its players choose which sides take part
	FarSide string // the title of the side that a far player has, in a game of two
	Ballot  bool   // it has three-move openings
	Example string // a position in the game's notation
}

type sideLabel struct{ Name, Title string }

// HasSeat reports whether the form has a side's seat ticked.
func (c chooserPage) HasSeat(side string) bool { return slices.Contains(c.Form["seats"], side) }

// HasFarSeat reports whether the form has a side's seat ticked as far.
func (c chooserPage) HasFarSeat(side string) bool { return slices.Contains(c.Form["far"], side) }

// availableGames lists the games that fit the table and that its settings allow.
func (c chooser) availableGames() []*engine.Game {
	cfg := c.currentConfig()
	return slices.DeleteFunc(cfg.Fitting(), func(g *engine.Game) bool { return !cfg.Enables(g) })
}

// ServeHTTP shows the form for a GET, and passes on the choices of a POST. If they are refused, it shows the form again
// with the reason.
func (c chooser) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !safepage.ReadForm(w, r) {
		return
	}
	current := situationOf(c.View())
	page := chooserPage{
		Name: c.tableName(), Path: c.path, Table: c.tablePath, Verb: c.submitLabel,
		Games: c.availableGames(), Parked: c.parkedOf(current),
		Parking: c.parkingWarning(current), Form: r.PostForm,
	}
	page.Far = c.farIsOn()
	if page.Far {
		page.Hosted = hostedGames(current)
	}
	g, _ := games.Find(r.Form.Get("game"))
	if slices.Contains(page.Games, g) && !r.PostForm.Has("resume") {
		c.addGameFields(&page, g)
	}
	if r.Method != http.MethodPost {
		page.Form = c.houseRules()
		safepage.WriteForm(w, http.StatusOK, pages().Lookup("players.html"), page)
		return
	}

	err := c.passOn(w, r, current, page.Game)
	if err == nil {
		return
	}
	status := http.StatusBadRequest
	if errors.Is(err, errAskedTooSoon) {
		status = http.StatusTooManyRequests
	}
	page.Refusal = capital(err.Error()) + "."
	safepage.WriteForm(w, status, pages().Lookup("players.html"), page)
}

// passOn gives the recipient whichever of the page's forms was sent. The game is nil unless the form names one that is
// on offer.
func (c chooser) passOn(w http.ResponseWriter, r *http.Request, current *situation.Situation, g *engine.Game) (err error) {
	var choices *command.Choices
	switch form := r.PostForm; {
	case form.Has("link") && !c.farIsOn():
		return errFarIsOff
	case form.Has("link"):
		return c.to.join(w, r, form.Get("link"))
	case form.Has("links"):
		choices, err = readLostLinks(current, form.Get("links"))
	case form.Has("resume"):
		choices, err = readResumption(current, r.Form)
	default:
		choices, err = readChoices(g, withInvitation(form))
	}
	if err == nil {
		err = c.checkInvitation(r, choices)
	}
	if err != nil {
		return err
	}
	return c.to.choose(w, r, choices)
}

// parkingWarning says what choosing another game would do to the one in play, if any.
func (s Source) parkingWarning(current *situation.Situation) string {
	if !current.InPlay {
		return ""
	}
	return s.words().In(current.Mat.Game).Parking(current.GivesWay)
}

// readResumption returns the choice to continue a game that is parked.
func readResumption(current *situation.Situation, form url.Values) (*command.Choices, error) {
	c, err := parseResumption(form)
	if err != nil {
		return nil, err
	}
	if _, found := parkedGame(current, c.Game, c.Skip); !found {
		return nil, errors.New("that game is no longer parked: choose another")
	}
	return c, nil
}

// parseResumption reads which parked game a form asks for.
func parseResumption(form url.Values) (*command.Choices, error) {
	return command.ParseChoices(url.Values{"game": form["game"], "skip": form["skip"], "resume": {"true"}})
}

// addGameFields fills in the parts of the page that depend on the game.
func (c chooser) addGameFields(page *chooserPage, g *engine.Game) {
	page.Game = g
	page.Ballot = g == checkers.Game
	page.Example = engine.Public(g.Starts[0]).String()
	page.Seats = len(g.Sides) > 2
	for level := range stored.MaxLevel {
		page.Levels = append(page.Levels, strconv.Itoa(level+1))
	}
	for side, player := range g.Sides {
		title := capital(c.words().In(g).Side(engine.Side(side)))
		page.Sides = append(page.Sides, sideLabel{player.Name, title})
	}
	opponent := engine.Side(1)
	if !g.Spins() {
		opponent = 1 - g.Starts[0].Turn()
	}
	page.FarSide = page.Sides[opponent].Title
}

// houseRules returns a form that is filled in with the table's house rules.
func (c chooser) houseRules() url.Values {
	form := url.Values{}
	for _, field := range c.currentConfig().Rules.Fields() {
		name, value, hasValue := strings.Cut(field, "=")
		if !hasValue {
			value = "true"
		}
		form.Set(name, value)
	}
	return form
}

// readChoices reads the form for a new game. If it asks for a ballot, a random three-move opening becomes its position.
func readChoices(g *engine.Game, form url.Values) (*command.Choices, error) {
	ballot := form.Get("ballot") != "" && g == checkers.Game
	switch {
	case g == nil:
		return nil, errors.New("this table does not offer that game: choose another")
	case ballot && strings.TrimSpace(form.Get("position")) != "":
		return nil, errors.New("choose a position or a three-move opening, not both")
	case ballot:
		opening, _ := checkers.ThreeMoveOpening(rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
		form.Set("position", opening.String())
	}
	return command.ParseChoices(form)
}
