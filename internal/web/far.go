package web

import (
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parlour/engine/games"
	"parlour/internal/far/host"
	paper "parlour/internal/workshop/mat"
)

// The files far*.go are the far player's page. It polls for a view of its seat, asks for each stage of a turn that it
// builds, and gives the same orders as a guest table. All that it is told comes from the seat's host.Look, which holds
// no secret. Its addresses are all relative, so that a proxy may put it under any path.

// farPage serves the page to every far seat.
type farPage struct {
	Source
	host    *host.Host
	adviser *adviser
}

// Far is all that the far listener serves: the far player's page, and the host's own routes. Nothing is outside /far/.
func Far(s Source, h *host.Host) http.Handler {
	f := &farPage{Source: s, host: h, adviser: newAdviser()}
	mux := http.NewServeMux()
	h.Routes(mux)

	// Anybody may load these, so they say nothing of the table, and cost next to nothing.
	mux.HandleFunc("GET /far/{$}", farFrontPage)
	mux.HandleFunc("GET /far/static/{file}", farStaticFile)
	for _, g := range games.All {
		rules := sync.OnceValue(func() readingPage {
			return readingPage{Language: s.words().Code, Title: g.Title, Body: s.wholeRules(g)}
		})
		mux.HandleFunc("GET /far"+RulesPath(g), func(w http.ResponseWriter, _ *http.Request) {
			writePage(w, http.StatusOK, "far_rules.html", rules())
		})
		for n := range g.Lesson.Moves {
			picture := sync.OnceValue(func() []byte { return paper.Diagram(g, n).SVG() })
			mux.HandleFunc("GET /far"+RulesPath(g)+"/"+strconv.Itoa(n+1), func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", "image/svg+xml")
				w.Write(picture())
			})
		}
	}

	// These need a seat's secret.
	mux.HandleFunc("GET /far/view", f.serveView)
	mux.HandleFunc("GET /far/stage", f.serveStage)
	mux.HandleFunc("GET /far/hint", f.serveHint)
	return h.PaceStrangers(mux)
}

func farFrontPage(w http.ResponseWriter, _ *http.Request) {
	writePage(w, http.StatusOK, "far.html", struct{}{})
}

// sharedWithFar lists the static files that the far page has in common with the others.
var sharedWithFar = []string{
	"buzzer.js", "cards.js", "dial.js", "dom.js", "glide.js", "icon.svg", "notice.js", "page.css", "rove.js", "rules.js",
	"stage.js", "table.css", "terms.js", "wood.svg",
}

func farStaticFile(w http.ResponseWriter, r *http.Request) {
	file := r.PathValue("file")
	isOwn := strings.HasPrefix(file, "far") && file == path.Base(file)
	if !isOwn && !slices.Contains(sharedWithFar, file) {
		http.NotFound(w, r)
		return
	}
	http.ServeFileFS(w, r, static, "static/"+file)
}

func refuse(w http.ResponseWriter, code, text string) {
	host.Refuse(w, &host.Refusal{Code: code, Text: text})
}
