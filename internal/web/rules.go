package web

import (
	"fmt"
	"html"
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

const rulesPage = `<!doctype html>
<html lang="%s">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s · Parlour</title>
<link rel="icon" href="/static/icon.svg">
<link rel="stylesheet" href="/static/page.css">
<body class="reading">
<header><h1>Parlour</h1><nav aria-label="The games">%s<a href="/watch">Watch the table</a></nav></header>
<main class="card"><h2>%[2]s</h2><article class="rules">
%[4]s</article></main>
</html>
`

// rules serves a game's whole rules, as a page that needs no script.
func (s Source) rules(w http.ResponseWriter, r *http.Request) {
	g, err := games.Find(r.PathValue("game"))
	if err != nil {
		http.Error(w, capital(err.Error())+".", http.StatusNotFound)
		return
	}
	var links, body strings.Builder
	for _, other := range games.All {
		fmt.Fprintf(&links, `<a href="%s" aria-current="%t">%s</a>`,
			RulesPath(other), other == g, html.EscapeString(other.Title))
	}
	game := s.words().In(g)
	for _, p := range game.Rules() {
		switch {
		case p.Heading != "":
			fmt.Fprintf(&body, "<h3>%s</h3>\n", html.EscapeString(p.Heading))
		case p.Text != "":
			fmt.Fprintf(&body, "<p>%s</p>\n", html.EscapeString(p.Text))
		default:
			body.WriteString(s.exampleFigure(g, p.Example))
		}
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprintf(w, rulesPage, s.words().Code, html.EscapeString(g.Title), &links, &body)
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
	return fmt.Sprintf(figure, RulesPath(g), number, html.EscapeString(game.Topic(example.Topic)),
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
