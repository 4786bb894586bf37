package web

import (
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"parlour/engine"
	"parlour/hw/sim"
	"parlour/internal/device/config"
	"parlour/internal/play/command"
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
	invited         *command.Choices  // the last to be made here that earned links, or nil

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

	frontPage, events := s.scriptedPage("virtual.html"), newStream(v.poll, 20*time.Millisecond)
	mux := s.routes(v.ownersOnly(frontPage), v.ownersOnly(events), s.onlookerStream())
	choose := chooser{Source: s, path: choosePath, tablePath: "/", submitLabel: "Lay it out", to: v}
	for route, handler := range map[string]http.Handler{
		"POST /press":        &v.buttons,
		"POST /lift":         v.action(v.lift),
		"POST /drag":         v.action(v.drag),
		"POST /put":          v.action(v.put),
		"POST /lay":          v.action(v.lay),
		"POST /learn":        v.action(v.learn),
		"POST /restore":      v.action(v.restore),
		"POST /fault":        v.action(v.breakPart),
		"POST /mend":         v.action(v.mendPart),
		"GET " + choosePath:  choose,
		"POST " + choosePath: choose,
		"GET " + linksPath:   v.lastLinks(choose),
	} {
		mux.Handle(route, v.ownersOnly(handler))
	}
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
	tableView := v.View()
	if v.layCurrent(tableView) || v.layParked(tableView, nil, 0) {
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
