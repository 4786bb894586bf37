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
	choose func(*command.Choices) (next string)
}

// playersRoutes adds the players' page, which only proposes. It is off unless configured.
func (s Source) playersRoutes(mux *http.ServeMux) {
	page := chooser{s, "/play", "/watch", "Ask the table", func(c *command.Choices) string {
		s.Do(command.Command{Verb: command.Propose, Choices: c})
		return "/play?asked"
	}}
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

// choosing is what the template is given.
type choosing struct {
	Name, Path, Table, Verb string
	Refusal                 string
	Asked, InPlay           bool
	Games                   []*engine.Game

	Game    *engine.Game // nil until one is chosen
	Form    url.Values
	Levels  []string
	Sides   []struct{ Name, Title string }
	Ballot  bool // it has three-move openings
	Example string
}

func (c chooser) offered() []*engine.Game {
	cfg := c.current()
	return slices.DeleteFunc(cfg.Fitting(), func(g *engine.Game) bool { return !cfg.Lists(g) })
}

func (c chooser) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !safepage.ReadForm(w, r) {
		return
	}
	page := choosing{
		Name: c.name(), Path: c.path, Table: c.table, Verb: c.verb, Games: c.offered(),
		Asked: r.URL.Query().Has("asked"), InPlay: situationOf(c.View()).InPlay, Form: r.PostForm,
	}
	if g, _ := games.Find(r.Form.Get("game")); slices.Contains(page.Games, g) {
		c.describe(&page, g)
	}
	status := http.StatusOK
	if r.Method != http.MethodPost {
		page.Form = c.houseRules()
	} else if choices, err := readChoices(page.Game, r.PostForm); err != nil {
		status, page.Refusal = http.StatusBadRequest, capital(err.Error())+"."
	} else {
		http.Redirect(w, r, c.choose(choices), http.StatusSeeOther)
		return
	}
	safepage.WriteForm(w, status, playersPage(), page)
}

func (c chooser) describe(page *choosing, g *engine.Game) {
	page.Game, page.Ballot, page.Example = g, g == checkers.Game, engine.Public(g.Starts[0]).String()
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
func (v *virtual) choose(c *command.Choices) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	if o, err := v.offer(c.Game); err == nil && !c.Lesson {
		if v.layOut(o, 0); c.Position != nil {
			v.stand(o.mat, c.Position, c.Position)
		}
	}
	v.command(command.Command{Verb: command.Choose, Choices: c})
	return "/"
}
