package web

import (
	"fmt"
	"html"
	"html/template"
	"net/http"
	"strconv"
	"strings"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/internal/play/situation"
	paper "parlour/internal/workshop/mat"
)

// RulesPath is where a game's rules are served.
func RulesPath(g *engine.Game) string { return "/rules/" + g.Name }

// rules serves a game's whole rules, as a page that needs no script.
func (s Source) rules(w http.ResponseWriter, r *http.Request) {
	g, err := games.Find(r.PathValue("game"))
	if err != nil {
		s.notFound(w, r, capital(err.Error())+".")
		return
	}
	page := readingPage{Language: s.words().Code, Name: s.tableName(), Title: g.Title}
	for _, other := range games.All {
		page.Links = append(page.Links, pageLink{RulesPath(other), other.Title, other == g})
	}
	page.Body = s.wholeRules(g)
	writePage(w, http.StatusOK, "reading.html", page)
}

// wholeRules is the HTML of a game's rules. Its pictures' addresses are relative to a page at rules/GAME.
func (s Source) wholeRules(g *engine.Game) template.HTML {
	var body strings.Builder
	for _, p := range s.words().In(g).Rules() {
		switch {
		case p.Heading != "":
			fmt.Fprintf(&body, "<h3>%s</h3>\n", html.EscapeString(p.Heading))
		case p.Text != "":
			fmt.Fprintf(&body, "<p>%s</p>\n", html.EscapeString(p.Text))
		default:
			body.WriteString(s.exampleFigure(g, p.Example))
		}
	}
	return template.HTML(body.String())
}

// exampleFigure is the HTML for a picture of one of a lesson's moves, counted from 1, with its caption.
func (s Source) exampleFigure(g *engine.Game, number int) string {
	const (
		figure     = `<figure><img src="%s/%d" alt="%s" width="%d" height="%d"><figcaption>%s</figcaption></figure>` + "\n"
		cellPixels = 40
	)
	game := s.words().In(g)
	example := g.Lesson.Moves[number-1]
	play := situation.PlayOf(g.Lesson.Before(number-1), example.Spin, example.Move)
	sentence := game.Sentence(g, "example", "side", game.Side(play.Side), "move", game.Move(play))
	caption := strings.TrimSpace(game.Spun(play.Side, play.Spin) + " " + sentence)
	return fmt.Sprintf(figure, g.Name, number, html.EscapeString(game.Topic(example.Topic)),
		cellPixels*g.Board.Files, cellPixels*g.Board.Ranks, html.EscapeString(caption))
}

// diagram serves the picture of one of a lesson's moves, counted from 1.
func diagram(w http.ResponseWriter, r *http.Request) {
	g, err := games.Find(r.PathValue("game"))
	n, _ := strconv.Atoi(r.PathValue("move"))
	if err != nil || n < 1 || n > len(g.Lesson.Moves) {
		http.Error(w, "There is no such picture.", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	w.Write(paper.Diagram(g, n-1).SVG())
}
