package web

import (
	"context"
	"net"
	"net/http"
	"strings"

	"parlour/internal/web/https"
)

// Server says how pages are served. The zero Server speaks plain HTTP, and answers only to this machine's names.
type Server struct {
	// Certificate adds HTTPS, on the same port.
	Certificate *https.Certificate

	// Portal sends a request for any other site to the table's own address. That is how a phone that joins the table's
	// hotspot finds its page.
	Portal bool

	// Hosts lists the other names that the pages answer to, such as a VPN's or a reverse proxy's. It may be nil.
	Hosts func() []string
}

// Serve is the Serve of the zero Server.
func Serve(ctx context.Context, l net.Listener, h http.Handler) error {
	return Server{}.Serve(ctx, l, h)
}

func (s Server) withTLS(l net.Listener) net.Listener {
	if s.Certificate == nil {
		return l
	}
	return https.Listener(l, s.Certificate)
}

// redirectToOwnAddress sends a visitor to the front page, at the IP address that his request reached.
func redirectToOwnAddress(w http.ResponseWriter, r *http.Request) {
	local := r.Context().Value(http.LocalAddrContextKey).(net.Addr)
	http.Redirect(w, r, "http://"+strings.TrimSuffix(local.String(), ":80")+"/", http.StatusFound)
}
