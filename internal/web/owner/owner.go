// Package owner is the owner's page: settings, faults, games by day and downloads,
// behind a password. It is off while the data folder holds no password.
//
// The page is plain forms with no script. Whatever is asked for without a sign-in
// gets the sign-in form, which carries the request and makes it again.
package owner

import (
	"crypto/subtle"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"net/netip"
	"strconv"
	"syscall"
	"time"

	"parlour/hw"
	"parlour/internal/archive/stats"
	"parlour/internal/device/settings"
	"parlour/internal/web/safepage"
)

const (
	home       = "/owner"
	cookieName = "parlour-owner"
)

// Table is what the page shows and changes.
type Table struct {
	Settings *settings.Keeper
	Data     string // the folder
	Faults   func() []hw.Fault
	Clock    func() (t time.Time, set bool)
	Report   func() []File // what a bug report holds beside the settings and the newest games
	Log      *slog.Logger
}

type page struct {
	Table
	door  *door
	games *stats.Counter
	busy  chan struct{} // held during a download
}

// visit is a request by somebody who is signed in.
type visit struct {
	http.ResponseWriter
	request             *http.Request
	cookie, token, hash string
}

// Routes adds the page's routes.
func Routes(mux *http.ServeMux, t Table) {
	p := &page{t, newDoor(), stats.New(t.Data), make(chan struct{}, 1)}
	for route, serve := range map[string]func(visit){
		"GET " + home:                        p.show,
		"GET " + home + "/{$}":               func(v visit) { v.goHome("") },
		"POST " + home:                       func(v visit) { v.goHome("") },
		"POST " + home + "/settings":         p.save,
		"POST " + home + "/reset":            p.reset,
		"POST " + home + "/password":         p.changePassword,
		"POST " + home + "/leave":            p.leave,
		"GET " + home + "/backup.tar.gz":     p.backup,
		"GET " + home + "/bug-report.tar.gz": p.report,
	} {
		mux.Handle(route, p.guarded(serve))
	}
	for _, form := range []string{"/settings", "/reset", "/password", "/leave"} { // as when a browser reopens its tabs
		mux.Handle("GET "+home+form, http.RedirectHandler(home, http.StatusSeeOther))
	}
}

func (p *page) guarded(serve func(visit)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		const cure = "On the table's computer, run: sudo parlour owner password --data "
		hash, err := readHash(p.Data)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
			http.Error(w, "The owner's page is off. "+cure+"/var/lib/parlour", http.StatusNotFound)
			return
		} else if err != nil {
			http.Error(w, "The file with the owner's password cannot be used. "+cure+"/var/lib/parlour", http.StatusInternalServerError)
			return
		}
		if !safepage.ReadForm(w, r) {
			return
		}
		v := visit{ResponseWriter: w, request: r, hash: hash}
		if cookie, err := r.Cookie(cookieName); err == nil {
			v.cookie, v.token = cookie.Value, p.door.knows(cookie.Value, hash)
		}
		ownForm := subtle.ConstantTimeCompare([]byte(r.PostForm.Get("token")), []byte(v.token)) == 1
		switch {
		case r.PostForm.Has("password"):
			if status, why := p.signIn(&v, r.PostForm.Get("password")); why != "" {
				p.askPassword(v, status, why)
			} else {
				serve(v)
			}
		case v.token != "" && (ownForm || r.Method != http.MethodPost):
			serve(v)
		case r.URL.Path == home+"/leave":
			v.goHome("")
		case v.cookie != "" || r.Method == http.MethodPost:
			p.askPassword(v, http.StatusUnauthorized, "Your sign-in has expired.")
		default:
			p.askPassword(v, http.StatusUnauthorized, "")
		}
	}
}

func (v visit) from() netip.Addr {
	from, _ := netip.ParseAddrPort(v.request.RemoteAddr)
	return from.Addr().Unmap()
}

// signIn returns why not, if it fails.
func (p *page) signIn(v *visit, password string) (status int, why string) {
	if wait := p.door.guess(v.from()); wait > 0 {
		seconds := int(wait/time.Second) + 1
		v.Header().Set("Retry-After", strconv.Itoa(seconds))
		return http.StatusTooManyRequests, fmt.Sprintf("There have been too many wrong passwords. Try again in %d s.", seconds)
	}
	if !matches(v.hash, password) {
		return http.StatusUnauthorized, "That is not the password."
	}
	p.admit(v)
	return http.StatusOK, ""
}

func (p *page) admit(v *visit) {
	p.door.leave(v.cookie)
	v.cookie, v.token = p.door.admit(v.from(), v.hash)
	http.SetCookie(v, &http.Cookie{Name: cookieName, Value: v.cookie, Path: home, HttpOnly: true, SameSite: http.SameSiteStrictMode})
}

func (p *page) leave(v visit) {
	p.door.leave(v.cookie)
	http.SetCookie(v, &http.Cookie{Name: cookieName, Path: home, MaxAge: -1})
	v.goHome("")
}

// changePassword's form holds the present password, so it has just been checked.
func (p *page) changePassword(v visit) {
	form := v.request.PostForm
	var err error
	switch {
	case !form.Has("password") || !form.Has("new"):
		err = errors.New("give the present password too")
	case form.Get("new") != form.Get("again"):
		err = errors.New("the two new ones differ")
	default:
		err = SetPassword(p.Data, form.Get("new"))
	}
	if err == nil {
		v.hash, err = readHash(p.Data)
	}
	if err != nil {
		p.render(v, http.StatusBadRequest, notice{Text: "The password is not changed: " + err.Error() + ".", Bad: true}, nil)
		return
	}
	p.Log.Info("the owner's password is changed", "from", v.from())
	p.admit(&v)
	v.goHome("password")
}

// goHome shows the page afresh, so that reloading it repeats nothing.
func (v visit) goHome(done string) {
	to := home
	if done != "" {
		to += "?done=" + done
	}
	http.Redirect(v, v.request, to, http.StatusSeeOther)
}
