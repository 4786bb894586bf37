package startup

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"parlour/hw"
	"parlour/internal/daemon/metrics"
	"parlour/internal/daemon/recording"
	"parlour/internal/device/config"
	"parlour/internal/device/rig"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
	"parlour/internal/web"
	"parlour/internal/web/https"
	"parlour/internal/web/owner"
	"parlour/sensors"
)

// router serves all the routes. They are replaced when a table that was waiting starts, and around a check or a walk.
type router struct{ atomic.Pointer[routes] }

// routes are those of one table.
type routes struct {
	*http.ServeMux
	table   metrics.Table
	metrics metrics.Page
	hosts   []string // as in config.Web
	replace context.CancelFunc
}

func (a *app) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if a.card != nil && cameByHotspot(r) {
		leave := a.card.VisitHotspot()
		defer leave()
	}
	a.router.Load().ServeHTTP(w, r)
}

// serve serves the routes until ctx ends, both in clear and encrypted.
func (a *app) serve(ctx context.Context, l net.Listener) error {
	server := web.Server{Certificate: https.NewCertificate(a.dir, a.Log), Portal: a.card != nil}
	server.Hosts = func() []string { return a.router.Load().hosts }
	return server.Serve(ctx, l, a)
}

// setRoutes serves a table's pages, with its metrics and its owner's page.
func (a *app) setRoutes(pages http.Handler, t metrics.Table) {
	if a.startServing == nil {
		return
	}
	meter := a.meter
	if meter == nil { // the table is still waiting for its configuration
		meter = metrics.New()
	}
	inForce, replace := context.WithCancel(context.Background())
	mux := &routes{ServeMux: http.NewServeMux(), table: t, metrics: meter.Page(t), hosts: a.Config.Web.Hosts, replace: replace}
	mux.Handle("/", endingWith(inForce, pages))
	mux.Handle("GET /metrics", mux.metrics)
	if a.keeper != nil {
		a.addOwnersRoutes(mux.ServeMux)
	}
	if old := a.router.Swap(mux); old != nil {
		old.replace()
	}
	a.startServing()
}

// endingWith ends a handler's requests when ctx ends. A page whose stream ends connects again, to the new table.
func endingWith(ctx context.Context, h http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		request, end := context.WithCancel(r.Context())
		defer end()
		defer context.AfterFunc(ctx, end)()
		h.ServeHTTP(w, r.WithContext(request))
	}
}

// addOwnersRoutes lets no request for a path under /owner be answered in clear, unless that page is off.
func (a *app) addOwnersRoutes(mux *http.ServeMux) {
	if a.ownerPages == nil {
		pages := http.NewServeMux()
		owner.Routes(pages, owner.Table{
			Settings: a.keeper, Data: a.dir, Clock: a.Clock, Log: a.Log, Card: a.card,
			Version: a.version, Restart: a.restart, Restored: a.restored,
			Faults: func() []hw.Fault { return slices.Concat(a.router.Load().table.View().Faults, a.farFaults()) },
			Report: func() []owner.File { return a.bugReport(a.router.Load().metrics.Text()) },
		})
		a.ownerPages = pages
	}
	pages := a.ownerPages
	private := func(w http.ResponseWriter, r *http.Request) {
		if isOff := a.card == nil && !owner.HasPassword(a.dir); isOff {
			pages.ServeHTTP(w, r)
		} else {
			https.Only(pages).ServeHTTP(w, r)
		}
	}
	mux.HandleFunc("/owner", private)
	mux.HandleFunc("/owner/", private)
	if a.card != nil {
		mux.Handle("GET "+owner.WelcomePath, pages)
	}
}

// bugReport is the part of a bug report that only the running program knows.
func (a *app) bugReport(metricsText string) []owner.File {
	model, _ := os.ReadFile("/proc/device-tree/model")
	kernel, _ := os.ReadFile("/proc/version")
	versions := fmt.Sprintf("parlour %s, %s, %s\n%s\n%s",
		a.version, runtime.Version(), runtime.GOARCH, strings.Trim(string(model), "\x00"), kernel)
	files := []owner.File{
		{Name: "version.txt", Text: versions},
		{Name: "log.txt", Text: a.recentLog.String()},
		{Name: "metrics.txt", Text: metricsText},
	}
	if a.tracePath != "" {
		for _, path := range recording.Files(a.tracePath) {
			files = append(files, owner.File{Name: "traces/" + filepath.Base(path), Path: path})
		}
	}
	return files
}

// onlookers returns the pages of a real table.
func (a *app) onlookers(source web.Source) http.Handler {
	pages := web.Onlookers(source)
	if a.card == nil || a.keeper == nil {
		return pages
	}
	mux := http.NewServeMux()
	mux.Handle("/", pages)
	mux.Handle("GET /{$}", a.landOnSetup(pages))
	return mux
}

// showWaiting serves the pages of a table that cannot start.
func (a *app) showWaiting(why error) {
	fault := hw.Fault{Part: "start", Message: "the table cannot start: " + why.Error()}
	t := waitingTable{overview.View{State: situation.StateFaulty, Faults: []hw.Fault{fault}}}
	source := web.Source{Config: config.Reference(), View: t.View, Scanning: t.Scanning, Data: a.dir}
	if a.keeper != nil {
		source.Config, source.Current = a.Config, a.keeper.Current
		if f := a.keeper.Fault(); f != nil {
			t.view.Faults = append(t.view.Faults, *f)
		}
	}
	a.setRoutes(a.onlookers(source), &t)
}

// waitingTable stands in for the daemon on the pages of a table that cannot start.
type waitingTable struct{ view overview.View }

func (w *waitingTable) View() *overview.View                     { return &w.view }
func (*waitingTable) Scanning() bool                             { return false }
func (*waitingTable) Readings(context.Context) []sensors.Reading { return nil }
func (*waitingTable) Resets(context.Context) []rig.Resets        { return nil }
