package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"sync/atomic"

	"parlour/engine"
	"parlour/internal/archive/export"
	"parlour/internal/archive/journal"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

// maxSending limits the bytes of replies that are held for clients that are slow to read.
const maxSending = 4 << 20

// archive serves the games that were played to their end. It never serves any other, because its records may hold a
// secret.
type archive struct {
	Source

	// lock is held while a reply is prepared. So visitors can keep no more than one core busy, and those who wait use
	// no memory for a game.
	lock    chan struct{}
	sending atomic.Int64 // the bytes of replies that are prepared and not yet sent
}

// reply is an answer that is ready to send.
type reply struct {
	status      int
	contentType string
	attachment  string // the name to save it under, if any
	body        []byte
}

const plainText = "text/plain; charset=utf-8"

func textReply(status int, text string) reply {
	return reply{status: status, contentType: plainText, body: []byte(text + "\n")}
}

func jsonReply[T listing | replay](body T) reply {
	data, _ := json.Marshal(body) // these types cannot fail
	return reply{status: http.StatusOK, contentType: "application/json", body: append(data, '\n')}
}

// serve prepares a reply under the lock, and sends it after unlocking, so that a slow client delays no other.
func (a *archive) serve(w http.ResponseWriter, r *http.Request, prepare func(*http.Request) reply) {
	prepared, ok := a.prepareLocked(r, prepare)
	if !ok {
		w.Header().Set("Retry-After", fmt.Sprint(writeTime.Seconds()))
		http.Error(w, "Too many visitors are fetching games: try again in a moment.", http.StatusServiceUnavailable)
		return
	}
	defer a.sending.Add(-int64(len(prepared.body)))
	if prepared.status == http.StatusNotFound {
		a.notFound(w, r, string(bytes.TrimSpace(prepared.body)))
		return
	}
	w.Header().Set("Content-Type", prepared.contentType)
	if prepared.attachment != "" {
		w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s"`, prepared.attachment))
	}
	w.WriteHeader(prepared.status)
	w.Write(prepared.body) // fails only if the client has gone
}

// prepareLocked prepares a reply and adds it to a.sending. It reports false if the client leaves first, or if too much
// is waiting to be sent already.
func (a *archive) prepareLocked(r *http.Request, prepare func(*http.Request) reply) (reply, bool) {
	select {
	case a.lock <- struct{}{}:
		defer func() { <-a.lock }()
	case <-r.Context().Done():
		return reply{}, false
	}
	if a.sending.Load() > maxSending {
		return reply{}, false
	}
	prepared := prepare(r)
	a.sending.Add(int64(len(prepared.body)))
	return prepared, true
}

func (a *archive) list(w http.ResponseWriter, r *http.Request)     { a.serve(w, r, a.listReply) }
func (a *archive) replay(w http.ResponseWriter, r *http.Request)   { a.serve(w, r, a.replayReply) }
func (a *archive) download(w http.ResponseWriter, r *http.Request) { a.serve(w, r, a.downloadReply) }

// requestedGame returns the game in a request's path with its number, or nil if it is missing, damaged or unfinished.
func (a *archive) requestedGame(r *http.Request) (int, *stored.Game) {
	id, records := a.records(r)
	return id, loadFinished(records)
}

// records reads the game in a request's path. There are none if it is missing or damaged.
func (a *archive) records(r *http.Request) (int, []string) {
	id, err := strconv.Atoi(r.PathValue("id"))
	if err != nil || a.Data == "" {
		return 0, nil
	}
	records, err := journal.Read(a.Data, id)
	if err != nil {
		return 0, nil
	}
	return id, records
}

// loadFinished loads a game, or returns nil unless it is undamaged and finished.
func loadFinished(records []string) *stored.Game {
	g, _, err := stored.Load(records)
	if err != nil || !g.Outline().Finished() {
		return nil
	}
	return g
}

const noSuchGameText = "No finished game has that number."

var noSuchGame = textReply(http.StatusNotFound, noSuchGameText)

// replay is all that the page needs to step through a finished game.
type replay struct {
	summary
	Mat       mat         `json:"mat"`
	Moves     []move      `json:"moves"`
	Positions []position  `json:"positions"` // the start, and after each move
	Holdings  [][]holding `json:"holdings"`  // in each of those
	Field     string      `json:"field"`     // what the last one's lights mean, if it has a secret
	Formats   []string    `json:"formats"`   // those that can hold this game
}

func (a *archive) replayReply(r *http.Request) reply {
	id, g := a.requestedGame(r)
	if g == nil {
		return noSuchGame
	}
	// The game may be from another table, so it is drawn on a board of its own.
	p := placement.Placement{Game: g.Game, Turned: g.Turned}
	game := replay{summary: a.summaryOf(id, g.Details()), Mat: a.matOf(p, g.Start)}
	for _, format := range export.Formats(g.Game) {
		if export.Write(io.Discard, format, id, g) == nil {
			game.Formats = append(game.Formats, format)
		}
	}
	played := make([]situation.Play, len(g.Moves))
	for n := range g.Moves {
		played[n] = situation.PlayOf(g.At(n), g.Spin(n), g.Moves[n])
		game.Positions = append(game.Positions, positionOf(p, g.At(n), nil))
	}
	var field []engine.Piece
	if secret, ok := g.Position().(engine.Secret); ok && g.SecretIsRevealed() {
		_, field = secret.Reveal()
		game.Field = a.words().Sentence(g.Game, "field")
	}
	for n := range len(g.Moves) + 1 {
		game.Holdings = append(game.Holdings, a.holdingsOf(g.Game, g.Names, g.At(n)))
	}
	game.Positions = append(game.Positions, positionOf(p, g.Position(), field))
	game.Moves = a.movesOf(g.Game, played)
	return jsonReply(game)
}

// downloadReply exports a finished game in the format that the path names.
func (a *archive) downloadReply(r *http.Request) reply {
	id, g := a.requestedGame(r)
	if g == nil {
		return noSuchGame
	}
	format := r.PathValue("format")
	var record bytes.Buffer
	match := export.Match(a.Data, id, g, func(id int) *stored.Game {
		records, _ := journal.Read(a.Data, id)
		return loadFinished(records)
	})
	if err := export.Write(&record, format, id, g, match...); err != nil {
		return textReply(http.StatusNotFound, capital(err.Error())+".")
	}
	name := fmt.Sprintf("%s-%d.%s", g.Game.Name, id, format)
	return reply{status: http.StatusOK, contentType: plainText, attachment: name, body: record.Bytes()}
}
