// Player runs in the guest whose power boot-test cuts. It prints each move that
// is stored, starts the virtual table, and plays random Checkers on it over HTTP
// without end, printing each move that the page shows:
//
//	stored GAME NUMBER MOVE
//	playing
//	shown GAME NUMBER MOVE
package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"parlour/engine"
	"parlour/engine/checkers"
	"parlour/internal/archive/journal"
	"parlour/internal/daemon/trace"
	"parlour/internal/device/config"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/testing/hands"
)

const (
	pause       = 150 * time.Millisecond // between two things that a hand does
	viewTimeout = 30 * time.Second
)

// game holds the fields that are needed from both an exported game and the page's view.
type game struct {
	State  situation.State
	Winner string
	Moves  []struct{ Move string }
}

type piece struct {
	ID    int
	Place string
}

// page is the virtual table.
type page struct {
	url    string
	views  chan game
	pieces []piece
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("FAIL: ")
	id, newest := printStored()
	p := startSim()
	if id > 0 && newest.Winner == "" {
		resumed := p.await("the stored game", func(v game) bool {
			return v.State == situation.StatePlaying || v.State == situation.StateOver
		})
		if !slices.Equal(resumed.Moves, newest.Moves) {
			log.Fatalf("game %d resumes with %v, but %v is stored", id, resumed.Moves, newest.Moves)
		}
		fmt.Println("playing")
		p.post("restore")
		p.play(id, resumed)
	} else {
		fmt.Println("playing")
	}
	for {
		id++
		p.post("lay?game=checkers")
		p.play(id, p.await("a new game", func(v game) bool { return v.State == situation.StateReady }))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func decode[T any](data []byte) (value T) {
	err := json.Unmarshal(data, &value)
	return must(value, err)
}

// printStored prints the moves of every stored game, and returns the newest game. A warning of damage is a failure.
func printStored() (id int, newest game) {
	dir := os.Getenv("STATE_DIRECTORY")
	if _, err := os.Stat(dir); os.IsNotExist(err) {
		return 0, game{}
	}
	for _, id = range must(journal.List(dir)) {
		var warnings strings.Builder
		export := exec.Command("parlour", "games", "export", strconv.Itoa(id), "--format", "json")
		export.Stderr = &warnings
		out, err := export.Output()
		if err != nil || warnings.Len() > 0 {
			log.Fatalf("exporting game %d: %v: %s", id, err, &warnings)
		}
		newest = decode[game](out)
		for n, m := range newest.Moves {
			fmt.Println("stored", id, n+1, m.Move)
		}
	}
	return id, newest
}

// startSim runs the virtual table, and follows its views. Its first line of output ends with its URL.
func startSim() *page {
	sim := exec.Command("parlour", "sim")
	sim.Stderr = os.Stderr
	out := bufio.NewReader(must(sim.StdoutPipe()))
	if err := sim.Start(); err != nil {
		log.Fatal(err)
	}
	greeting := strings.Fields(must(out.ReadString('\n')))
	p := &page{url: greeting[len(greeting)-1], views: make(chan game)}
	events := bufio.NewReader(must(http.Get(p.url + "events")).Body)
	go func() {
		for {
			if must(events.ReadString('\n')) == "event: view\n" {
				p.views <- decode[game](bytes.TrimPrefix(must(events.ReadBytes('\n')), []byte("data:")))
			}
		}
	}()
	return p
}

// await returns the next view that is wanted. If none comes, it fails with what was awaited.
func (p *page) await(what string, wanted func(game) bool) (v game) {
	timeout := time.After(viewTimeout)
	for {
		select {
		case v = <-p.views:
			if wanted(v) {
				return v
			}
		case <-timeout:
			log.Fatalf("the page does not show %s, but %+v", what, v)
		}
	}
}

// play plays a game from a view of it to its end.
func (p *page) play(id int, v game) {
	mat := must(placement.Fit(checkers.Game, config.Reference().Sizes()))
	position := checkers.Game.Starts[0]
	for n := 0; v.State != situation.StateOver; n++ {
		moves := position.Moves(engine.Spin{})
		if n == len(v.Moves) { // the moves so far have been replayed, so make a new one
			if len(moves) == 0 {
				p.await("the end", func(v game) bool { return v.State == situation.StateOver })
				return
			}
			move := moves[rand.IntN(len(moves))]
			hands.New(mat, position, 0, 0, p.do).Play(position, engine.Spin{}, move, nil)
			v = p.await(position.Notate(move), func(v game) bool { return len(v.Moves) > n || v.State == situation.StateOver })
			if len(v.Moves) == n { // the move before drew the game, which the page showed only afterwards
				return
			}
			fmt.Println("shown", id, n+1, v.Moves[n].Move)
		}
		shown := slices.IndexFunc(moves, func(m engine.Move) bool { return position.Notate(m) == v.Moves[n].Move })
		position = moves[shown].After
	}
}

// do makes one touch. A lifted piece goes to a tray beside the board, and a placed piece comes from one.
func (p *page) do(a trace.Action) {
	time.Sleep(pause)
	pieceAt := func(places ...string) int {
		return p.pieces[slices.IndexFunc(p.pieces, func(x piece) bool { return slices.Contains(places, x.Place) })].ID
	}
	switch a.Verb {
	case trace.Lift:
		p.post(fmt.Sprintf("put?piece=%d", pieceAt(a.Cell.String())))
	case trace.Place:
		p.post(fmt.Sprintf("put?piece=%d&cell=%s", pieceAt("south", "north"), a.Cell))
	default:
		log.Fatalf("Checkers needs no %v", a.Verb)
	}
}

// post sends an action to the page, and notes where the pieces then are.
func (p *page) post(route string) {
	answer := must(http.Post(p.url+route, "", nil))
	defer answer.Body.Close()
	body := must(io.ReadAll(answer.Body))
	if answer.StatusCode != http.StatusOK {
		log.Fatalf("%s: %s", route, body)
	}
	p.pieces = decode[struct{ Pieces []piece }](body).Pieces
}
