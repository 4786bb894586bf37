package web

import (
	_ "embed"
	"errors"
	"html/template"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parlour/engine"
	"parlour/engine/checkers"
	"parlour/engine/games"
	"parlour/internal/play/command"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/web/safepage"
)

//go:embed players.html
var playersHTML string

var playersPage = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(playersHTML)) })

// chooser is a form on which players choose their next game.
type chooser struct {
	Source
	path, table string // its own, and that of the page that shows the table
	verb        string // on its button

	// choose passes the choices on, and returns the page to go to.
	choose func(*command.Choices) (next string, err error)
}

// playersRoutes adds the players' page, which only proposes. It is off unless configured.
func (s Source) playersRoutes(mux *http.ServeMux) {
	page := chooser{Source: s, path: "/play", table: "/watch", verb: "Ask the table", choose: s.propose}
	serve := func(w http.ResponseWriter, r *http.Request) {
		if !s.current().Table.PlayersPage || s.Do == nil {
			http.Error(w, "The players' page is off. The table's owner can switch it on.", http.StatusNotFound)
			return
		}
		page.ServeHTTP(w, r)
	}
	mux.HandleFunc("GET /play", serve)
	mux.HandleFunc("POST /play", serve)
}

var errAskedTooSoon = errors.New("the table has another request, or has just refused one: try again in half a minute")

// propose asks the people at the table to accept some choices.
func (s Source) propose(c *command.Choices) (string, error) {
	switch {
	case c.GivesSecret():
		return "", errors.New("the table alone may know the hidden field: leave field= out of the position, and it will shuffle one")
	case situationOf(s.View()).RequestsClosed:
		return "", errAskedTooSoon
	}
	s.Do(command.Command{Verb: command.Propose, Choices: c})
	return "/play?asked", nil
}

// choosing is what the template is given.
type choosing struct {
	Name, Path, Table, Verb string
	Refusal                 string
	Asked, InPlay           bool
	Parking                 string // what becomes of the game in play
	Games                   []*engine.Game
	Parked                  []parked

	Game    *engine.Game // nil until one is chosen
	Form    url.Values
	Levels  []string
	Sides   []struct{ Name, Title string }
	Seats   bool // its players choose which sides take part
	Ballot  bool // it has three-move openings
	Example string
}

// HasSeat reports whether the form has a side's seat ticked.
func (c choosing) HasSeat(side string) bool { return slices.Contains(c.Form["seats"], side) }

func (c chooser) offered() []*engine.Game {
	cfg := c.current()
	return slices.DeleteFunc(cfg.Fitting(), func(g *engine.Game) bool { return !cfg.Lists(g) })
}

func (c chooser) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !safepage.ReadForm(w, r) {
		return
	}
	now := situationOf(c.View())
	page := choosing{
		Name: c.name(), Path: c.path, Table: c.table, Verb: c.verb, Games: c.offered(), Parked: c.parkedOf(now),
		Asked: r.URL.Query().Has("asked"), InPlay: now.InPlay, Parking: c.parkingWarning(now), Form: r.PostForm,
	}
	g, _ := games.Find(r.Form.Get("game"))
	resumes := r.PostForm.Has("resume")
	if slices.Contains(page.Games, g) && !resumes {
		c.describe(&page, g)
	}
	if r.Method != http.MethodPost {
		page.Form = c.houseRules()
		safepage.WriteForm(w, http.StatusOK, playersPage(), page)
		return
	}

	choices, err := readChoices(page.Game, r.PostForm)
	if resumes {
		choices, err = readResumption(now, g)
	}
	var next string
	if err == nil {
		next, err = c.choose(choices)
	}
	if err == nil {
		http.Redirect(w, r, next, http.StatusSeeOther)
		return
	}
	status := http.StatusBadRequest
	if errors.Is(err, errAskedTooSoon) {
		status = http.StatusTooManyRequests
	}
	page.Refusal = capital(err.Error()) + "."
	safepage.WriteForm(w, status, playersPage(), page)
}

// parkingWarning says what choosing another game would do to the one in play, if any.
func (c chooser) parkingWarning(now *situation.Situation) string {
	if !now.InPlay {
		return ""
	}
	return c.words().In(now.Mat.Game).Parking(now.GivesWay)
}

func readResumption(now *situation.Situation, g *engine.Game) (*command.Choices, error) {
	if _, found := parkedGame(now, g); g == nil || !found {
		return nil, errors.New("that game is no longer parked: choose another")
	}
	return command.ParseChoices(url.Values{"game": {g.Name}, "resume": {"true"}})
}

func (c chooser) describe(page *choosing, g *engine.Game) {
	page.Game, page.Ballot, page.Example = g, g == checkers.Game, engine.Public(g.Starts[0]).String()
	page.Seats = len(g.Sides) > 2
	for level := range stored.MaxLevel {
		page.Levels = append(page.Levels, strconv.Itoa(level+1))
	}
	for side, player := range g.Sides {
		page.Sides = append(page.Sides, struct{ Name, Title string }{player.Name, capital(c.words().In(g).Side(engine.Side(side)))})
	}
}

// houseRules fills the form in with the table's own.
func (c chooser) houseRules() url.Values {
	form := url.Values{}
	for _, field := range c.current().Rules.Fields() {
		name, value, hasValue := strings.Cut(field, "=")
		if !hasValue {
			value = "true"
		}
		form.Set(name, value)
	}
	return form
}

func readChoices(g *engine.Game, form url.Values) (*command.Choices, error) {
	switch ballot := form.Get("ballot") != "" && g == checkers.Game; {
	case g == nil:
		return nil, errors.New("this table does not offer that game: choose another")
	case ballot && strings.TrimSpace(form.Get("position")) != "":
		return nil, errors.New("choose a position or a three-move opening, not both")
	case ballot:
		opening, _ := checkers.ThreeMoveOpening(rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
		form.Set("position", opening.String())
		defer form.Del("position")
	}
	return command.ParseChoices(form)
}

// choose lays out what was chosen on the virtual table, where no ok is needed.
func (v *virtual) choose(c *command.Choices) (string, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.command(command.Command{Verb: command.Choose, Choices: c})
	switch {
	case c.Resume:
		v.standParked(v.View(), c.Game)
	case !c.Lesson:
		v.layChosen(c)
	}
	return "/", nil
}
