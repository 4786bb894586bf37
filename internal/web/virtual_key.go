package web

import (
	"crypto/subtle"
	"net/http"

	"parlour/internal/web/peer"
)

// A far player knows the address of the virtual table's computer, and may be able to reach its other ports. So during
// far play the table's pieces and buttons are only for its owner: a browser on that computer, or one that has the key.

const keyField = "key"

// KeyPath is the path that gives a browser the virtual table's key.
func KeyPath(key string) string { return "/?" + keyField + "=" + key }

// ownersOnly refuses a request during far play, unless it is the owner's.
func (v *virtual) ownersOnly(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/" && v.isKey(r.URL.Query().Get(keyField)):
			http.SetCookie(w, privateCookie(r, v.keyCookie(), v.Key))
			http.Redirect(w, r, "/", http.StatusSeeOther)
		case v.isInFarPlay() && !v.isOwner(r):
			v.turnAway(w, r, http.StatusForbidden, "During far play, only its owner may work this virtual table. "+
				"If that is you, use its own computer, or the address with a key that parlour sim printed.")
		default:
			next.ServeHTTP(w, r)
		}
	}
}

// isInFarPlay reports whether far play is on, or has been switched off with a far game unfinished.
func (v *virtual) isInFarPlay() bool {
	current := situationOf(v.View())
	return v.farIsOn() || current.AgainstFar || len(current.FarWaiting) > 0
}

func (v *virtual) isOwner(r *http.Request) bool {
	cookie, err := r.Cookie(v.keyCookie())
	return peer.IsLocal(r) || err == nil && v.isKey(cookie.Value)
}

func (v *virtual) isKey(text string) bool {
	return v.Key != "" && subtle.ConstantTimeCompare([]byte(text), []byte(v.Key)) == 1
}

// keyCookie names the cookie after the start of its key, because two virtual tables on one computer share their cookies.
func (v *virtual) keyCookie() string { return "parlour-table-" + v.Key[:min(len(v.Key), 4)] }

// privateCookie is one that no script can read, and that lasts until the browser closes.
func privateCookie(r *http.Request, name, value string) *http.Cookie {
	return &http.Cookie{Name: name, Value: value, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: peer.IsEncrypted(r)}
}
