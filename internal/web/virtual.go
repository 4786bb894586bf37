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
	leds    ledLevels
	loose   bool // it has loose magnets and no games, as for parlour diag

	mu              sync.Mutex
	inventoryConfig *config.Config // the configuration that options and inventory were made from
	options         []gameOption
	inventory       event
	pieces          pieces
	start           engine.Position   // of the game whose mat is under the pieces
	cleared         *engine.Game      // the game whose pieces were cleared away, for as long as the table still shows it
	beforeLesson    *engine.Game      // the game whose pieces a lesson has cleared away
	broken          map[string]string // each broken part's fault

	// The events that were last encoded, and the view and version of the pieces that they were made from.
	encoded []event
	seen    *overview.View
	version int
}

// Virtual serves the virtual table, on the simulated hardware that the source's loop scans. If the table begins in its
// sensor test, it has loose magnets and no games.
func Virtual(s Source, t *sim.Table) http.Handler {
	v := &virtual{
		Source: s, model: t, buttons: buttons{set: t.SetButton}, leds: newLEDLevels(s.Config.Table.Brightness),
		options: []gameOption{}, pieces: pieces{sensors: t}, broken: map[string]string{},
	}
	v.loose = s.View().State == situation.StateTesting
	v.updateInventory()
	v.layFirstPieces()

	mux := s.routes("static/virtual.html", &stream{poll: v.poll, every: 20 * time.Millisecond}, s.onlookerStream())
	mux.Handle("POST /press", &v.buttons)
	mux.Handle("POST /lift", v.action(v.lift))
	mux.Handle("POST /drag", v.action(v.drag))
	mux.Handle("POST /put", v.action(v.put))
	mux.Handle("POST /lay", v.action(v.lay))
	mux.Handle("POST /learn", v.action(v.learn))
	mux.Handle("POST /restore", v.action(v.restore))
	mux.Handle("POST /fault", v.action(v.breakPart))
	choose := chooser{Source: s, path: "/choose", tablePath: "/", submitLabel: "Lay it out", choose: v.choose}
	mux.Handle("GET /choose", choose)
	mux.Handle("POST /choose", choose)
	mux.Handle("POST /mend", v.action(v.mendPart))
	return mux
}

// updateInventory lists the games that the settings now allow.
func (v *virtual) updateInventory() {
	v.inventoryConfig = v.currentConfig()
	if !v.loose {
		v.options = gameOptionsOf(*v.inventoryConfig)
	}
	v.inventory = encodeEvent("box", inventory{v.options, breakableParts(v.Config)})
}

// inventory is the "box" event: the games that can be laid out, and the parts that can be broken.
type inventory struct {
	Games []gameOption `json:"games"`
	Parts []partGroup  `json:"parts"`
}

// layFirstPieces sets up the game in play, or else the latest parked game, or else the first game that fits the table.
func (v *virtual) layFirstPieces() {
	now := v.View()
	if v.layCurrent(now) || v.layParked(now, nil) {
		return
	}
	if i := slices.IndexFunc(v.options, func(o gameOption) bool { return o.Refusal == "" }); i >= 0 {
		v.laySetup(v.options[i], 0)
	} else {
		v.pieces.layLoose()
	}
}

// action serves something that a visitor does to the table, with v.mu held. It answers with the pieces as they are
// afterwards.
func (v *virtual) action(do func(url.Values) error) http.HandlerFunc {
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
		writeJSON(w, http.StatusOK, after)
	}
}

func (v *virtual) lift(form url.Values) error {
	id, _ := strconv.Atoi(form.Get("piece")) // a bad number gives 0, which no piece has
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

// carryHeight is how high a piece is dragged in a game, in cell widths. No sensor feels it there.
const carryHeight = 2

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
	east, eastErr := readOffset(form, "east")
	north, northErr := readOffset(form, "north")
	if err := cmp.Or(eastErr, northErr); err != nil {
		return err
	}
	if id != v.pieces.Hand { // another window has put it down
		return nil
	}
	v.pieces.endDrag = func() { v.model.Move(id, hw.None, sim.Position{}) }
	cell, err := hw.ParseCell(form.Get("cell"))
	if err != nil { // there is no cell, so the piece is off the boards
		v.pieces.endDrag()
		return nil
	}
	pitch := v.Config.Cell(cell.Board).Pitch
	to := sim.Position{Cell: cell, East: east * pitch, North: north * pitch}
	if v.pieces.mat.Game != nil && v.View().State != situation.StateTesting {
		to.Up = carryHeight * pitch
	}
	v.model.Move(id, v.pieces.Tokens[i].magnet(), to)
	return nil
}

func readOffset(form url.Values, name string) (float64, error) {
	offset, err := strconv.ParseFloat(cmp.Or(form.Get(name), "0"), 64)
	if err != nil || math.IsNaN(offset) || math.Abs(offset) > 1 {
		return 0, fmt.Errorf("%s is how far the piece is from the cell's middle, in cells: write a number from -1 to 1", name)
	}
	return offset, nil
}

// lay sets up a game. If no set-up is named and the players have already chosen that game, it uses their choices.
// During a game it only moves the pieces, and the table then asks whether to change games.
func (v *virtual) lay(form url.Values) error {
	g, err := games.Find(form.Get("game"))
	if err != nil {
		return err
	}
	o, err := v.option(g)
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
	v.laySetup(o, n)
	if !now.InPlay { // this ends any lesson or preview that the table was showing
		v.command(command.Command{Verb: command.Start, Game: g, Position: v.start})
	}
	return nil
}

// learn starts a game's lesson. followLesson then lays out its pieces.
func (v *virtual) learn(form url.Values) error {
	g, err := games.Find(form.Get("game"))
	if err == nil {
		_, err = v.option(g)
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

// option finds a game among those that can be laid out, or says why it cannot be.
func (v *virtual) option(g *engine.Game) (gameOption, error) {
	i := slices.IndexFunc(v.options, func(o gameOption) bool { return o.Name == g.Name })
	switch {
	case i < 0:
		return gameOption{}, fmt.Errorf("this table does not offer %s", g.Title)
	case v.options[i].Refusal != "":
		return gameOption{}, errors.New(v.options[i].Refusal)
	}
	return v.options[i], nil
}

// laySetup replaces the pieces with a game's set-up of index n.
func (v *virtual) laySetup(o gameOption, n int) {
	v.cleared = v.View().Mat.Game
	v.layPosition(o.mat, o.Setups[n].start, o.Setups[n].start)
}

func (v *virtual) layPosition(mat placement.Placement, start, position engine.Position) {
	v.start = start
	v.pieces.lay(mat, start, position)
}

// layCurrent lays out the game or the lesson that is on the table, and reports whether there is one.
func (v *virtual) layCurrent(now *overview.View) bool {
	if now.Mat.Game == nil {
		return false
	}
	v.layPosition(now.Mat, now.Start, now.Position)
	return true
}

// layParked lays out the parked game of a kind or, with nil, the latest. It reports whether there is one.
func (v *virtual) layParked(now *overview.View, kind *engine.Game) bool {
	p, found := parkedGame(situationOf(now), kind)
	if found {
		v.layPosition(p.Mat, p.Start, p.Position)
	}
	return found
}

// layChosen lays out the pieces for what players have chosen.
func (v *virtual) layChosen(c *command.Choices) {
	if o, err := v.option(c.Game); err == nil {
		v.cleared = v.View().Mat.Game
		v.layPosition(o.mat, c.Start(), c.Start())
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
	p, isParked := parkedGame(situationOf(now), kind)
	switch {
	case isParked && (kind != nil || !inPlay):
		v.command(command.Command{Verb: command.Resume, Game: p.Mat.Game})
		v.layParked(now, kind)
	case kind != nil:
		return fmt.Errorf("no game of %s is parked", kind.Title)
	default:
		if !v.layCurrent(now) {
			return errors.New("there is no game to go back to")
		}
	}
	return nil
}
