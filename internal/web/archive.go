package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"

	"parlour/engine"
	"parlour/internal/archive/export"
	"parlour/internal/archive/journal"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
)

const (
	// pageSize is how many stored games one request for the list reads.
	pageSize = 20

	// maxSending is the most bytes that are kept for clients that are slow to read.
	maxSending = 4 << 20
)

// archive serves the games that were played to their end. No other leaves the
// disk, because its record may hold a secret.
type archive struct {
	Source

	// turn is held while an answer is made, so that visitors can keep no more than
	// one core busy, and those who wait hold nothing.
	turn    chan struct{}
	sending atomic.Int64 // the bytes of answers that are made and not yet sent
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

// serve makes an answer in its turn, and sends it while others have theirs.
func (a *archive) serve(w http.ResponseWriter, r *http.Request, prepare func(*http.Request) reply) {
	re, ok := a.inTurn(r, prepare)
	if !ok {
		w.Header().Set("Retry-After", fmt.Sprint(writeTime.Seconds()))
		http.Error(w, "Too many visitors are fetching games: try again in a moment.", http.StatusServiceUnavailable)
		return
	}
	defer a.sending.Add(-int64(len(re.body)))
	w.Header().Set("Content-Type", re.contentType)
	if re.attachment != "" {
		w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s"`, re.attachment))
	}
	w.WriteHeader(re.status)
	w.Write(re.body) // fails only if the client has gone
}

// inTurn prepares a reply and counts it as sending, unless too much is already.
func (a *archive) inTurn(r *http.Request, prepare func(*http.Request) reply) (reply, bool) {
	select {
	case a.turn <- struct{}{}:
		defer func() { <-a.turn }()
	case <-r.Context().Done():
		return reply{}, false
	}
	if a.sending.Load() > maxSending {
		return reply{}, false
	}
	re := prepare(r)
	a.sending.Add(int64(len(re.body)))
	return re, true
}

func (a *archive) list(w http.ResponseWriter, r *http.Request)     { a.serve(w, r, a.page) }
func (a *archive) replay(w http.ResponseWriter, r *http.Request)   { a.serve(w, r, a.game) }
func (a *archive) download(w http.ResponseWriter, r *http.Request) { a.serve(w, r, a.exported) }

type summary struct {
	ID     int    `json:"id"`
	Title  string `json:"title"`
	Date   string `json:"date"`
	Result string `json:"result"`
}

func (a *archive) summaryOf(id int, o stored.Outline) summary {
	game := a.words().In(o.Game)
	return summary{id, o.Game.Title, o.Date.Format("2 Jan 2006, 15:04"), game.Result(o.Winner) + ": " + o.Reason}
}

type listing struct {
	Games []summary `json:"games"`
	Older string    `json:"older,omitempty"` // the path of the next page
}

func (a *archive) page(r *http.Request) reply {
	var files []journal.File
	if a.Data != "" {
		var err error
		if files, err = journal.Files(a.Data); err != nil {
			return textReply(http.StatusInternalServerError, "The folder of games cannot be read: see the table's log.")
		}
	}
	files = slices.CompactFunc(files, func(a, b journal.File) bool { return a.ID == b.ID }) // a path names one game
	if text := r.URL.Query().Get("before"); text != "" {
		before, err := strconv.Atoi(text)
		if err != nil {
			return textReply(http.StatusBadRequest, "Give before the number of a game.")
		}
		files = slices.DeleteFunc(files, func(f journal.File) bool { return f.ID >= before })
	}
	page := listing{Games: []summary{}}
	if len(files) > pageSize {
		files = files[len(files)-pageSize:]
		page.Older = fmt.Sprint("/games?before=", files[0].ID)
	}
	for _, f := range slices.Backward(files) {
		records, err := f.Read(a.Data)
		if o, _ := stored.Skim(records); err == nil && o.Finished() {
			page.Games = append(page.Games, a.summaryOf(f.ID, o))
		}
	}
	return jsonReply(page)
}

// asked returns the game in a request's path, or nil if it is missing,
// damaged or unfinished.
func (a *archive) asked(r *http.Request) (int, *stored.Game) {
	id, records := a.records(r)
	return id, finished(records)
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

// finished is the game that some records make, or nil unless it is whole and finished.
func finished(records []string) *stored.Game {
	m, _, err := stored.Load(records)
	if err != nil || !m.Outline().Finished() {
		return nil
	}
	return m
}

const noSuchGameText = "No finished game has that number."

var noSuchGame = textReply(http.StatusNotFound, noSuchGameText)

type replay struct {
	summary
	Mat       mat         `json:"mat"`
	Moves     []move      `json:"moves"`
	Positions []position  `json:"positions"` // the start, and after each move
	Holdings  [][]holding `json:"holdings"`  // in each of those
	Field     string      `json:"field"`     // what the last one's lights mean, if it has a secret
	Formats   []string    `json:"formats"`
}

func (a *archive) game(r *http.Request) reply {
	id, m := a.asked(r)
	if m == nil {
		return noSuchGame
	}
	// The game may be from another table, so it is drawn on a board of its own.
	p := placement.Placement{Game: m.Game, Turned: m.Turned}
	game := replay{summary: a.summaryOf(id, m.Outline()), Mat: a.matOf(p, m.Start), Formats: export.Formats(m.Game)}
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
	return jsonReply(game)
}

func (a *archive) exported(r *http.Request) reply {
	id, m := a.asked(r)
	if m == nil {
		return noSuchGame
	}
	format := r.PathValue("format")
	var record bytes.Buffer
	match := export.Match(a.Data, id, m, func(id int) *stored.Game {
		records, _ := journal.Read(a.Data, id)
		return finished(records)
	})
	if err := export.Write(&record, format, id, m, match...); err != nil {
		return textReply(http.StatusNotFound, err.Error())
	}
	return reply{http.StatusOK, plainText, fmt.Sprintf("%s-%d.%s", m.Game.Name, id, format), record.Bytes()}
}
