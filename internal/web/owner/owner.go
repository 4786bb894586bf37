// Package owner is the owner's page: settings, faults, games by day and downloads,
// behind a password. It is off while the data folder holds no password.
//
// The page is plain forms with no script. A visitor who is not signed in gets the sign-in form. It carries any settings
// that they had sent, and sends them again with the password.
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
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"parlour/hw"
	"parlour/internal/archive/backup"
	"parlour/internal/archive/stats"
	"parlour/internal/card"
	"parlour/internal/device/settings"
	"parlour/internal/web/peer"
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
	Card     *card.Card // nil unless the table runs from a flashed card

	Version  string
	Restart  func()         // starts the table again, which restores any backup that has been received
	Restored *backup.Report // of the backup that this start restored, or nil
}

type page struct {
	Table
	signIns     *signIns
	games       *stats.Counter
	downloading chan struct{} // held during a download
	saving      sync.Mutex    // held while a form is compared with the settings and saved
	restoring   atomic.Bool   // a backup is arriving, or waits for the restart
	startedAt   time.Time
}

// visit is a request, with its response and its session.
type visit struct {
	http.ResponseWriter
	request *http.Request
	cookie  string
	token   string // that the session's forms carry; empty unless the visitor is signed in
	hash    string // of the password in force
}

// Routes adds the page's routes.
func Routes(mux *http.ServeMux, t Table) {
	p := &page{Table: t, signIns: newSignIns(), games: stats.New(t.Data), downloading: make(chan struct{}, 1), startedAt: time.Now()}
	for route, serve := range map[string]func(visit){
		"GET " + home:                        p.show,
		"GET " + home + "/{$}":               func(v visit) { v.goHome("") },
		"POST " + home:                       func(v visit) { v.goTo(p.wantedPage(v.request)) },
		"POST " + home + "/settings":         p.save,
		"POST " + home + "/reset":            p.reset,
		"POST " + home + "/password":         p.changePassword,
		"POST " + home + "/leave":            p.signOut,
		"GET " + home + "/backup.tar.gz":     p.backup,
		"GET " + home + "/bug-report.tar.gz": p.bugReport,
	} {
		mux.Handle(route, p.requireSignIn(serve))
	}
	mux.Handle("POST "+restorePath, p.requireSignInToUpload(backup.MaxSize, p.takeBackup))
	if t.Card != nil {
		p.cardRoutes(mux)
	}
	// A browser that reopens its tabs may GET the address of a form.
	for _, form := range []string{"/settings", "/reset", "/password", "/leave", "/restore"} {
		mux.Handle("GET "+home+form, http.RedirectHandler(home, http.StatusSeeOther))
	}
}

// requireSignIn calls serve only if the request carries the right password, or belongs to a session. A POST in a
// session must also carry its token.
func (p *page) requireSignIn(serve func(visit)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		cure := "On the table's computer, run: sudo parlour owner password --data /var/lib/parlour"
		if p.Card != nil {
			cure = "Put a new one in parlour.txt on the card."
			if !p.Card.Claimed() {
				http.Redirect(w, r, claimPath, http.StatusSeeOther)
				return
			}
		}
		hash, err := readHash(p.Data)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
			http.Error(w, "The owner's page is off. "+cure, http.StatusNotFound)
			return
		} else if err != nil {
			http.Error(w, "The file with the owner's password cannot be used. "+cure, http.StatusInternalServerError)
			return
		}
		if !safepage.ReadForm(w, r) {
			return
		}
		v := visit{ResponseWriter: w, request: r, hash: hash}
		if cookie, err := r.Cookie(cookieName); err == nil {
			v.cookie = cookie.Value
			v.token = p.signIns.renew(cookie.Value, hash)
		}
		signedIn := v.token != ""
		hasToken := subtle.ConstantTimeCompare([]byte(r.PostForm.Get("token")), []byte(v.token)) == 1
		switch {
		case r.PostForm.Has("password"):
			if status, why := p.signIn(&v, r.PostForm.Get("password")); why == "" {
				serve(v)
			} else if signedIn && r.URL.Path == home+"/password" {
				p.refusePresentPassword(v, status, why)
			} else {
				p.askPassword(v, status, why)
			}
		case signedIn && (hasToken || r.Method != http.MethodPost):
			serve(v)
		case r.URL.Path == home+"/leave": // nobody needs a password to sign out
			v.goHome("")
		case v.cookie != "" || r.Method == http.MethodPost:
			p.askPassword(v, http.StatusUnauthorized, "Your sign-in has expired.")
		default:
			p.askPassword(v, http.StatusUnauthorized, "")
		}
	}
}

// address is the visitor's IP address.
func (v visit) address() netip.Addr {
	from, _ := netip.ParseAddrPort(v.request.RemoteAddr)
	return from.Addr().Unmap()
}

// signIn checks a password and begins a session. If it cannot, it returns the reason and its HTTP status.
func (p *page) signIn(v *visit, password string) (status int, why string) {
	if wait := p.signIns.useGuess(v.address()); wait > 0 {
		seconds := int(wait/time.Second) + 1
		v.Header().Set("Retry-After", strconv.Itoa(seconds))
		return http.StatusTooManyRequests, fmt.Sprintf("There have been too many wrong passwords. Try again in %d s.", seconds)
	}
	if !matches(v.hash, password) {
		return http.StatusUnauthorized, "That is not the password."
	}
	p.beginSession(v)
	return http.StatusOK, ""
}

// beginSession replaces any session that the visitor had with a new one.
func (p *page) beginSession(v *visit) {
	p.signIns.end(v.cookie)
	v.cookie, v.token = p.signIns.begin(v.address(), v.hash)
	http.SetCookie(v, &http.Cookie{
		Name: cookieName, Value: v.cookie, Path: home, HttpOnly: true, SameSite: http.SameSiteStrictMode,
		Secure: peer.IsEncrypted(v.request),
	})
}

func (p *page) signOut(v visit) {
	p.signIns.end(v.cookie)
	http.SetCookie(v, &http.Cookie{Name: cookieName, Path: home, MaxAge: -1})
	v.goHome("")
}

// changePassword needs the present password in its form. If that is there, requireSignIn has already checked it.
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
		p.render(v, http.StatusBadRequest, warning("The password is not changed", err), nil)
		return
	}
	p.Log.Info("the owner's password is changed", "from", v.address())
	p.beginSession(&v)
	v.goHome("password")
}

// refusePresentPassword answers a wrong password on the form that changes it. The visitor stays signed in.
func (p *page) refusePresentPassword(v visit, status int, why string) {
	if status == http.StatusUnauthorized {
		status, why = http.StatusForbidden, "That is not the present password."
	}
	p.render(v, status, notice{Text: why + " The password is not changed.", Bad: true}, nil)
}

// goHome redirects to the page, so that reloading it repeats nothing. Done is a key of confirmations, or "".
func (v visit) goHome(done string) {
	to := home
	if done != "" {
		to += "?done=" + done
	}
	http.Redirect(v, v.request, to, http.StatusSeeOther)
}
