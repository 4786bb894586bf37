// Package https keeps the owner's secrets off the air. It adds TLS to the port that serves the public pages, so that
// there is no second port to choose or to open, and it turns away unencrypted visits to the private pages.
package https

import (
	"cmp"
	"net"
	"net/http"
	"net/url"

	"parlour/internal/web/peer"
)

// Private reports whether nobody on the network can read a request: it is encrypted, or comes from this machine.
func Private(r *http.Request) bool { return peer.IsEncrypted(r) || peer.IsLocal(r) }

// Only serves private requests, and sends a visitor who comes in clear to the encrypted address. A form that comes in
// clear is refused, and not redirected, so that whatever sent it does not go on working and leaking.
func Only(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case Private(r):
			next.ServeHTTP(w, r)
		case peer.IsProxy(r): // a proxy's port does not speak both, so there is no address to go to
			http.Error(w, "That came through a proxy in clear, so it is refused: change any password that it held. Reach the proxy by "+
				"https, and have it send X-Forwarded-Proto if it is on the table's computer, or else call the table by https.",
				http.StatusForbidden)
		case r.Method == http.MethodGet || r.Method == http.MethodHead:
			http.Redirect(w, r, Address(r, r.URL.RequestURI()), http.StatusTemporaryRedirect)
		default:
			http.Error(w, "That was not encrypted, so it is refused. Use "+Address(r, r.URL.EscapedPath())+
				", and change any password that it held.", http.StatusForbidden)
		}
	})
}

// Address is the encrypted address of a path, on the host and port that a request came to.
func Address(r *http.Request, path string) string {
	host := url.URL{Host: r.Host}
	return "https://" + net.JoinHostPort(host.Hostname(), cmp.Or(host.Port(), "80")) + path
}

// Origin is the origin of the page that a request asks for.
func Origin(r *http.Request) string {
	if r.TLS != nil {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}
