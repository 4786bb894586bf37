package web

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"parlour/engine"
	"parlour/internal/export"
	"parlour/internal/journal"
	"parlour/internal/placement"
	"parlour/internal/situation"
	"parlour/internal/stored"
)

// pageSize is how many stored games one request for the list reads.
const pageSize = 20

// archive serves the games that were played to their end. No other leaves the
// disk, because its record may hold a secret.
type archive struct {
	Source

	// turn is held while a game is read, so that visitors can keep no more than
	// one core busy.
	turn chan struct{}
}

type summary struct {
	ID     int    `json:"id"`
	Title  string `json:"title"`
	Date   string `json:"date"`
	Result string `json:"result"`
}

func (a *archive) summaryOf(id int, m *stored.Game) summary {
	game := a.words().In(m.Game)
	return summary{id, m.Game.Title, m.Date.Format("2 Jan 2006, 15:04"), game.Result(m.Winner) + ": " + m.Reason}
}

type listing struct {
	Games []summary `json:"games"`
	Older string    `json:"older,omitempty"` // the path of the next page
}

// finished returns a stored game, or nil if it is missing, damaged or unfinished.
func (a *archive) finished(r *http.Request, id int) *stored.Game {
	select {
	case a.turn <- struct{}{}:
		defer func() { <-a.turn }()
	case <-r.Context().Done():
		return nil
	}
	records, err := journal.Read(a.Data, id)
	if err != nil {
		return nil
	}
	m, _, err := stored.Load(records)
	if err != nil || !m.Over() || m.Winner == stored.Unfinished {
		return nil
	}
	return m
}

func (a *archive) list(w http.ResponseWriter, r *http.Request) {
	var ids []int
	if a.Data != "" {
		var err error
		if ids, err = journal.List(a.Data); err != nil {
			http.Error(w, "The folder of games cannot be read: see the table's log.", http.StatusInternalServerError)
			return
		}
	}
	if text := r.URL.Query().Get("before"); text != "" {
		before, err := strconv.Atoi(text)
		if err != nil {
			http.Error(w, "Give before the number of a game.", http.StatusBadRequest)
			return
		}
		end, _ := slices.BinarySearch(ids, before)
		ids = ids[:end]
	}
	page := listing{Games: []summary{}}
	if len(ids) > pageSize {
		ids = ids[len(ids)-pageSize:]
		page.Older = fmt.Sprint("/games?before=", ids[0])
	}
	for _, id := range slices.Backward(ids) {
		if m := a.finished(r, id); m != nil {
			page.Games = append(page.Games, a.summaryOf(id, m))
		}
	}
	answer(w, http.StatusOK, page)
}

// asked returns the game in a request's path, or refuses the request.
func (a *archive) asked(w http.ResponseWriter, r *http.Request) (int, *stored.Game) {
	if id, err := strconv.Atoi(r.PathValue("id")); err == nil && a.Data != "" {
		if m := a.finished(r, id); m != nil {
			return id, m
		}
	}
	http.Error(w, "No finished game has that number.", http.StatusNotFound)
	return 0, nil
}

type replay struct {
	summary
	Mat       mat         `json:"mat"`
	Moves     []move      `json:"moves"`
	Positions []position  `json:"positions"` // the start, and after each move
	Holdings  [][]holding `json:"holdings"`  // in each of those
	Field     string      `json:"field"`     // what the last one's lights mean, if it has a secret
	Formats   []string    `json:"formats"`
}

func (a *archive) replay(w http.ResponseWriter, r *http.Request) {
	id, m := a.asked(w, r)
	if m == nil {
		return
	}
	// The game may be from another table, so it is drawn on a board of its own.
	p := placement.Placement{Game: m.Game, Turned: m.Turned}
	game := replay{summary: a.summaryOf(id, m), Mat: a.matOf(p, m.Start), Formats: export.Formats(m.Game)}
	played := make([]situation.Play, len(m.Moves))
	for n := range m.Moves {
		played[n] = situation.PlayOf(m.At(n), m.Spin(n), m.Moves[n])
		game.Positions = append(game.Positions, positionOf(p, m.At(n), nil))
	}
	var field []engine.Piece
	if secret, ok := m.Position().(engine.Secret); ok {
		_, field = secret.Reveal()
		game.Field = a.words().Sentence(m.Game, "field")
	}
	for n := range len(m.Moves) + 1 {
		game.Holdings = append(game.Holdings, a.holdingsOf(m.Game, m.At(n)))
	}
	game.Positions = append(game.Positions, positionOf(p, m.Position(), field))
	game.Moves = a.movesOf(m.Game, played)
	answer(w, http.StatusOK, game)
}

func (a *archive) download(w http.ResponseWriter, r *http.Request) {
	id, m := a.asked(w, r)
	if m == nil {
		return
	}
	format := r.PathValue("format")
	var record bytes.Buffer
	if err := export.Write(&record, format, id, m); err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s-%d.%s"`, m.Game.Name, id, format))
	record.WriteTo(w)
}
