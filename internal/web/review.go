package web

import (
	"context"
	"crypto/sha256"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"parlour/internal/archive/review"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/play/stored"
	"parlour/internal/sys/priority"
)

// The bounds on reviews.
const (
	maxReviewVisitors = 16
	maxReviewsKept    = 8
	progressEvery     = 200 * time.Millisecond
)

// fingerprint tells games apart by their records. A number cannot, as a game's end may be taken back.
type fingerprint [sha256.Size]byte

// reviewer reviews the archive's games one at a time, each for as long as the visitor who asked stays.
type reviewer struct {
	*archive
	working  chan struct{} // held during a review
	visitors atomic.Int32

	mu      sync.Mutex
	current fingerprint // of the game under review, if any
	done    int         // of its moves
	kept    []keptReview
}

type keptReview struct {
	game   fingerprint
	answer event
}

func newReviewer(a *archive) *reviewer { return &reviewer{archive: a, working: make(chan struct{}, 1)} }

type reviewProgress struct {
	Done    int  `json:"done"`
	Moves   int  `json:"moves"`
	Waiting bool `json:"waiting"` // for the review of another game
}

// ServeHTTP sends "progress" events, and then one "review" or "failure".
func (rv *reviewer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	defer rv.visitors.Add(-1)
	if rv.visitors.Add(1) > maxReviewVisitors {
		w.Header().Set("Retry-After", "10")
		http.Error(w, "Too many people are waiting for reviews: try again in a moment.", http.StatusServiceUnavailable)
		return
	}
	g, game := rv.load(r)
	if g == nil {
		http.Error(w, noSuchGameText, http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	if r.Method == http.MethodHead {
		return
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	answer := make(chan event, 1)
	go func() { answer <- rv.answer(ctx, g, game) }()
	var sent event
	for poll := time.Tick(progressEvery); ; {
		select {
		case e := <-answer:
			send(w, e) // fails only if the client has gone
			return
		case <-poll:
			if e := encode("progress", rv.progress(g, game)); e != sent {
				if sent = e; send(w, e) != nil {
					return
				}
			}
		}
	}
}

// load reads the game in a request's path, in the archive's turn.
func (rv *reviewer) load(r *http.Request) (g *stored.Game, game fingerprint) {
	select {
	case rv.turn <- struct{}{}:
		defer func() { <-rv.turn }()
	case <-r.Context().Done():
		return nil, game
	}
	_, records := rv.records(r)
	return finished(records), sha256.Sum256([]byte(strings.Join(records, "\n")))
}

// answer waits for its turn, unless the review is already made.
func (rv *reviewer) answer(ctx context.Context, g *stored.Game, game fingerprint) event {
	if e, ok := rv.recall(game); ok {
		return e
	}
	select {
	case rv.working <- struct{}{}:
		defer func() { <-rv.working }()
	case <-ctx.Done():
		return encode("failure", ctx.Err().Error())
	}
	if e, ok := rv.recall(game); ok {
		return e
	}
	rv.note(game, 0)
	defer rv.note(fingerprint{}, 0)
	var (
		result review.Review
		err    error
	)
	priority.Lower(func() { result, err = review.Of(ctx, g, func(done int) { rv.note(game, done) }) })
	if err != nil {
		return encode("failure", capital(err.Error())+".")
	}
	e := encode("review", rv.reviewOf(g, result))
	rv.keep(keptReview{game, e})
	return e
}

func (rv *reviewer) note(game fingerprint, done int) {
	rv.mu.Lock()
	defer rv.mu.Unlock()
	rv.current, rv.done = game, done
}

func (rv *reviewer) progress(g *stored.Game, game fingerprint) reviewProgress {
	rv.mu.Lock()
	defer rv.mu.Unlock()
	if rv.current != game {
		return reviewProgress{Moves: len(g.Moves), Waiting: true}
	}
	return reviewProgress{Done: rv.done, Moves: len(g.Moves)}
}

func (rv *reviewer) keep(k keptReview) {
	rv.mu.Lock()
	defer rv.mu.Unlock()
	if len(rv.kept) == maxReviewsKept {
		rv.kept = slices.Delete(rv.kept, 0, 1)
	}
	rv.kept = append(rv.kept, k)
}

func (rv *reviewer) recall(game fingerprint) (event, bool) {
	rv.mu.Lock()
	defer rv.mu.Unlock()
	for _, k := range rv.kept {
		if k.game == game {
			return k.answer, true
		}
	}
	return "", false
}

// shownReview is a review as the page draws it.
type shownReview struct {
	Lines []shownLine    `json:"lines"`
	Worst []shownMistake `json:"worst"`
}

type shownLine struct {
	Name      string `json:"name"`
	Colour    string `json:"colour"`
	Prospects []int  `json:"prospects"`
}

type shownMistake struct {
	Number   int       `json:"number"` // of the move, from 1
	Played   int       `json:"played"`
	Best     int       `json:"best"`
	Better   move      `json:"better"`
	Position position  `json:"position"` // after the better move
	Holdings []holding `json:"holdings"`
}

func (s Source) reviewOf(g *stored.Game, r review.Review) shownReview {
	shown := shownReview{Worst: []shownMistake{}}
	for _, line := range r.Lines {
		shown.Lines = append(shown.Lines, shownLine{s.words().In(g.Game).Side(line.Side), hex(g.Game.Sides[line.Side].Paint), line.Prospects})
	}
	for _, m := range r.Worst {
		better := situation.PlayOf(g.At(m.Index), g.Spin(m.Index), m.Better)
		shown.Worst = append(shown.Worst, shownMistake{
			Number: m.Index + 1, Played: m.Played, Best: m.Best,
			Better:   s.movesOf(g.Game, []situation.Play{better})[0],
			Position: positionOf(placement.Placement{Game: g.Game, Turned: g.Turned}, m.Better.After, nil),
			Holdings: s.holdingsOf(g.Game, m.Better.After),
		})
	}
	return shown
}
