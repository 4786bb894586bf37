package startup

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"

	"parlour/hw"
	"parlour/internal/daemon/metrics"
	"parlour/internal/daemon/recording"
	"parlour/internal/device/config"
	"parlour/internal/play/situation"
	"parlour/internal/show/overview"
	"parlour/internal/web"
	"parlour/internal/web/owner"
	"parlour/sensors"
)

// site is all the routes. They are replaced when a table that was waiting starts.
type site struct{ atomic.Pointer[http.ServeMux] }

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.Load().ServeHTTP(w, r) }

// show serves a table's pages, with its metrics and its owner's page.
func (k *kit) show(pages http.Handler, t metrics.Table) {
	if k.serve == nil {
		return
	}
	meter := k.meter
	if meter == nil {
		meter = metrics.New()
	}
	mux, measured := http.NewServeMux(), meter.Page(t)
	mux.Handle("/", pages)
	mux.Handle("GET /metrics", measured)
	if k.keeper != nil {
		owner.Routes(mux, owner.Table{
			Settings: k.keeper, Data: k.dir, Clock: k.Clock, Log: k.Log,
			Faults: func() []hw.Fault { return t.View().Faults },
			Report: func() []owner.File { return k.report(measured.Text()) },
		})
	}
	k.site.Store(mux)
	k.serve()
}

// report is the part of a bug report that only the running program knows.
func (k *kit) report(measured string) []owner.File {
	model, _ := os.ReadFile("/proc/device-tree/model")
	kernel, _ := os.ReadFile("/proc/version")
	files := []owner.File{
		{Name: "version.txt", Text: fmt.Sprintf("parlour %s, %s, %s\n%s\n%s", k.version, runtime.Version(), runtime.GOARCH, strings.Trim(string(model), "\x00"), kernel)},
		{Name: "log.txt", Text: k.recent.String()},
		{Name: "metrics.txt", Text: measured},
	}
	if k.trace != "" {
		for _, path := range recording.Files(k.trace) {
			files = append(files, owner.File{Name: "traces/" + filepath.Base(path), Path: path})
		}
	}
	return files
}

// showWaiting serves the pages of a table that cannot start.
func (k *kit) showWaiting(why error) {
	t := waiting{overview.View{State: situation.StateFaulty, Faults: []hw.Fault{{Part: "start", Message: "the table cannot start: " + why.Error()}}}}
	source := web.Source{Config: config.Reference(), View: t.View, Scanning: t.Scanning, Data: k.dir}
	if k.keeper != nil {
		source.Config, source.Current = k.Config, k.keeper.Current
		if f := k.keeper.Fault(); f != nil {
			t.view.Faults = append(t.view.Faults, *f)
		}
	}
	k.show(web.Onlookers(source), &t)
}

type waiting struct{ view overview.View }

func (w *waiting) View() *overview.View                     { return &w.view }
func (*waiting) Scanning() bool                             { return false }
func (*waiting) Readings(context.Context) []sensors.Reading { return nil }
