package web

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/hw"
	"parlour/hw/sim"
	"parlour/internal/device/config"
	"parlour/internal/play/command"
	"parlour/internal/play/placement"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
)

// virtual is the virtual table.
type virtual struct {
	Source
	model   *sim.Table
	buttons buttons
	eye     eye
	loose   bool // it has magnets, and no games
	packed  *config.Config
	offers  []offer
	box     event // what can be laid out and broken

	mu           sync.Mutex
	pieces       pieces
	start        engine.Position   // of the mat under the pieces
	left         *engine.Game      // the game cleared away, until the table notices
	beforeLesson *engine.Game      // whose pieces a lesson has cleared away
	broken       map[string]string // each broken part's fault

	// What was last encoded, and from what.
	seen    *overview.View
	version int
	drawn   []event
}

// Virtual is the virtual table, on the model that the source's loop scans. It
// begins with the pieces of the game in progress, or else the first game's. If
// the table begins in its sensor test, it has loose magnets and no games.
func Virtual(s Source, t *sim.Table) http.Handler {
	v := &virtual{
		Source: s, model: t, buttons: buttons{set: t.SetButton}, eye: newEye(s.Config.Table.Brightness),
		offers: []offer{}, pieces: pieces{sensors: t}, broken: map[string]string{},
	}
	v.loose = s.View().State == situation.StateTesting
	v.pack()
	v.begin()

	mux := s.routes("static/virtual.html", &stream{look: v.look, every: 20 * time.Millisecond}, s.watched())
	mux.Handle("POST /press", &v.buttons)
	mux.Handle("POST /lift", v.deed(v.lift))
	mux.Handle("POST /drag", v.deed(v.drag))
	mux.Handle("POST /put", v.deed(v.put))
	mux.Handle("POST /lay", v.deed(v.lay))
	mux.Handle("POST /learn", v.deed(v.learn))
	mux.Handle("POST /restore", v.deed(v.restore))
	mux.Handle("POST /fault", v.deed(v.fault))
	choose := chooser{Source: s, path: "/choose", table: "/", verb: "Lay it out", choose: v.choose}
	mux.Handle("GET /choose", choose)
	mux.Handle("POST /choose", choose)
	mux.Handle("POST /mend", v.deed(v.mend))
	return mux
}

// pack fills the box with the games that are offered now.
func (v *virtual) pack() {
	if v.packed = v.current(); !v.loose {
		v.offers = offersOf(*v.packed)
	}
	v.box = encode("box", box{v.offers, partsOf(v.Config)})
}

type box struct {
	Games []offer `json:"games"`
	Parts []parts `json:"parts"`
}

func (v *virtual) begin() {
	if now := v.View(); v.standGame(now) || v.standParked(now, nil) {
		return
	}
	if i := slices.IndexFunc(v.offers, func(o offer) bool { return o.Refusal == "" }); i >= 0 {
		v.layOut(v.offers[i], 0)
	} else {
		v.pieces.layLoose()
	}
}

// deed serves something that a hand does, and answers with the pieces after it.
func (v *virtual) deed(do func(url.Values) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v.mu.Lock()
		err := do(r.URL.Query())
		after := v.pieces
		after.Tokens = slices.Clone(after.Tokens)
		v.mu.Unlock()
		if err != nil {
			http.Error(w, capital(err.Error())+".", http.StatusBadRequest)
			return
		}
		answer(w, http.StatusOK, after)
	}
}

func (v *virtual) lift(form url.Values) error {
	id, _ := strconv.Atoi(form.Get("piece")) // no piece is number 0
	return v.pieces.lift(id)
}

func (v *virtual) put(form url.Values) error {
	id, _ := strconv.Atoi(form.Get("piece"))
	cell := form.Get("cell")
	if err := v.checkCell(cell); err != nil {
		return err
	}
	return v.pieces.put(id, cell)
}

// checkCell accepts a cell of this table, or none.
func (v *virtual) checkCell(cell string) error {
	has := func(b board) bool { return slices.Contains(b.Cells, cell) }
	if cell != "" && !slices.ContainsFunc(v.bareMat().Boards, has) {
		return fmt.Errorf("this table has no cell %.20q", cell)
	}
	return nil
}

// carried is how high a piece is dragged in a game, in cells: no sensor feels it there.
const carried = 2

// drag moves the magnet of the piece in hand. On bare boards it slides along the mat.
func (v *virtual) drag(form url.Values) error {
	id, _ := strconv.Atoi(form.Get("piece"))
	i := v.pieces.index(id)
	if i < 0 {
		return errGone
	}
	if err := v.checkCell(form.Get("cell")); err != nil {
		return err
	}
	var off [2]float64
	for n, name := range []string{"east", "north"} {
		var err error
		if off[n], err = strconv.ParseFloat(cmp.Or(form.Get(name), "0"), 64); err != nil || math.IsNaN(off[n]) || math.Abs(off[n]) > 1 {
			return fmt.Errorf("%s is how far the piece is from the cell's middle, in cells: write a number from -1 to 1", name)
		}
	}
	if id != v.pieces.Hand { // another window has put it down
		return nil
	}
	v.pieces.letGo = func() { v.model.Move(id, hw.None, sim.Position{}) }
	cell, err := hw.ParseCell(form.Get("cell"))
	if err != nil {
		v.pieces.letGo()
		return nil
	}
	pitch, magnet := v.Config.Cell(cell.Board).Pitch, hw.Round
	to := sim.Position{Cell: cell, East: off[0] * pitch, North: off[1] * pitch}
	if v.pieces.mat.Game != nil && v.View().State != situation.StateTesting {
		to.Up = carried * pitch
	}
	if v.pieces.Tokens[i].Square {
		magnet = hw.Square
	}
	v.model.Move(id, magnet, to)
	return nil
}

func (v *virtual) lay(form url.Values) error {
	g, err := games.Find(form.Get("game"))
	if err != nil {
		return err
	}
	o, err := v.offer(g)
	if err != nil {
		return err
	}
	n, err := strconv.Atoi(cmp.Or(form.Get("setup"), "0"))
	if err != nil || n < 0 || n >= len(o.Setups) {
		return fmt.Errorf("the set-ups of %s are numbered from 0 to %d", g.Title, len(o.Setups)-1)
	}
	now := situationOf(v.View())
	if c := now.Chosen; c != nil && c.Game == g && !form.Has("setup") {
		v.layChosen(c)
		v.command(command.Command{Verb: command.Start, Game: g})
		return nil
	}
	v.layOut(o, n)
	if !now.InPlay { // whatever the table was showing makes way
		v.command(command.Command{Verb: command.Start, Game: g, Position: v.start})
	}
	return nil
}

func (v *virtual) learn(form url.Values) error {
	g, err := games.Find(form.Get("game"))
	if err == nil {
		_, err = v.offer(g)
	}
	if err == nil {
		v.command(command.Command{Verb: command.Learn, Game: g})
	}
	return err
}

func (v *virtual) command(c command.Command) {
	if v.Do != nil {
		v.Do(c)
	}
}

func (v *virtual) offer(g *engine.Game) (offer, error) {
	i := slices.IndexFunc(v.offers, func(o offer) bool { return o.Name == g.Name })
	switch {
	case i < 0:
		return offer{}, fmt.Errorf("this table does not offer %s", g.Title)
	case v.offers[i].Refusal != "":
		return offer{}, errors.New(v.offers[i].Refusal)
	}
	return v.offers[i], nil
}

func (v *virtual) layOut(o offer, n int) {
	v.left = v.View().Mat.Game
	v.stand(o.mat, o.Setups[n].start, o.Setups[n].start)
}

func (v *virtual) stand(mat placement.Placement, start, position engine.Position) {
	v.start = start
	v.pieces.lay(mat, start, position)
}

// standGame stands the pieces of the game or the lesson that is on the table, and reports
// whether there is one.
func (v *virtual) standGame(now *overview.View) bool {
	if now.Mat.Game == nil {
		return false
	}
	v.stand(now.Mat, now.Start, now.Position)
	return true
}

// standParked is the same for the parked game of a kind or, with nil, the latest.
func (v *virtual) standParked(now *overview.View, kind *engine.Game) bool {
	p, found := parkedGame(situationOf(now), kind)
	if found {
		v.stand(p.Mat, p.Start, p.Position)
	}
	return found
}

// layChosen lays out the pieces for what players have chosen.
func (v *virtual) layChosen(c *command.Choices) {
	if o, err := v.offer(c.Game); err == nil {
		v.left = v.View().Mat.Game
		v.stand(o.mat, c.Start(), c.Start())
	}
}

// restore continues the parked game that is named. With no name it goes back to the game
// or the lesson in play, or else to the latest parked game.
func (v *virtual) restore(form url.Values) (err error) {
	now := v.View()
	var kind *engine.Game
	if form.Has("game") {
		if kind, err = games.Find(form.Get("game")); err != nil {
			return err
		}
	}
	inPlay := situationOf(now).InPlay || now.State == situation.StateLesson
	switch p, isParked := parkedGame(situationOf(now), kind); {
	case isParked && (kind != nil || !inPlay):
		v.command(command.Command{Verb: command.Resume, Game: p.Mat.Game})
		v.standParked(now, kind)
	case kind != nil:
		return fmt.Errorf("no game of %s is parked", kind.Title)
	case !v.standGame(now):
		return errors.New("there is no game to go back to")
	}
	return nil
}
