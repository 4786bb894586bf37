package owner

import (
	"context"
	"embed"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"parlour/engine"
	"parlour/hw"
	"parlour/internal/archive/stats"
	"parlour/internal/show/words"
	"parlour/internal/web/safepage"
)

//go:embed owner.html
var files embed.FS

var pages = sync.OnceValue(func() *template.Template {
	funcs := template.FuncMap{"capital": words.Capital, "has": slices.Contains[[]string]}
	return template.Must(template.New("").Funcs(funcs).ParseFS(files, "owner.html"))
})

const (
	daysShown = 30

	// countTime is how long the page waits for the games to be counted. The count
	// goes on from there at the next visit.
	countTime = 3 * time.Second
)

type notice struct {
	Text string
	Bad  bool
}

var done = map[string]string{
	"saved":    "Saved. The table uses these settings now.",
	"reset":    "The table uses the settings of its configuration file again.",
	"password": "The password is changed, and everybody else is signed out.",
}

// shown is what the templates are given.
type shown struct {
	Name   string
	Notice notice
	Action string     // of the sign-in form
	Form   url.Values // the settings, or what the sign-in form carries
	Token  string

	Faults     []hw.Fault
	Games      []*engine.Game
	Voice      bool // a program is configured
	Overridden bool
	Time       string // the table's, or empty if its clock is not set

	Counted bool
	Played  stats.Summary
	Busiest int
}

func (p *page) show(v visit) {
	p.render(v, http.StatusOK, notice{Text: done[v.request.URL.Query().Get("done")]}, nil)
}

// render shows the page, with a form as it was sent, or if that is nil as things are.
func (p *page) render(v visit, status int, n notice, form url.Values) {
	cfg := p.Settings.Current()
	s := shown{
		Name: cfg.Table.Name, Notice: n, Form: form, Token: v.token, Faults: p.Faults(), Games: cfg.Fitting(),
		Voice: cfg.Voice.Program != "", Overridden: len(p.Settings.Changed()) > 0, Busiest: 1,
	}
	if form == nil {
		s.Form = formOf(cfg)
	}
	if now, set := p.Clock(); set {
		s.Time = now.Format("15:04 MST")
	}
	ctx, cancel := context.WithTimeout(v.request.Context(), countTime)
	defer cancel()
	played, err := p.games.Count(ctx)
	s.Played, s.Counted = played, err == nil
	s.Played.Days = played.Days[:min(len(played.Days), daysShown)]
	for _, day := range s.Played.Days {
		s.Busiest = max(s.Busiest, day.Games)
	}
	safepage.WriteForm(v, status, pages().Lookup("page"), s)
}

// askPassword keeps any settings that were sent, but never a password.
func (p *page) askPassword(v visit, status int, why string) {
	s := shown{Name: p.Settings.Current().Table.Name, Notice: notice{why, true}, Action: home}
	switch r := v.request; {
	case r.Method != http.MethodPost:
	case r.URL.Path == home+"/password":
		s.Notice.Text += " The password is not changed."
	case r.URL.Path == home+"/settings", r.URL.Path == home+"/reset":
		s.Action, s.Form = r.URL.Path, r.PostForm
		s.Form.Del("password")
		s.Form.Del("token")
		s.Notice.Text += " Your changes will be saved when you sign in."
	}
	s.Notice.Text = strings.TrimSpace(s.Notice.Text)
	safepage.WriteForm(v, status, pages().Lookup("sign-in"), s)
}
