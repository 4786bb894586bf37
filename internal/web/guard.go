package web

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"parlour/internal/web/https"
	"parlour/internal/web/peer"
)

// guard keeps other sites' pages from reading or controlling the table through a visitor's browser.
type guard struct {
	next     http.Handler
	hostname string          // this machine's, in lower case
	loopback bool            // the listener is for this machine alone
	portal   bool            // as in Server
	hosts    func() []string // as in Server
}

func (g guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case !g.ownHost(r.Host) && g.portal:
		redirectToOwnAddress(w, r)
	case !g.ownHost(r.Host):
		http.Error(w, "Parlour does not answer to that host name: use the address that it listens on, "+
			"or have its owner add the name to hosts under [web] in the configuration.", http.StatusForbidden)
	case !g.ownOrigin(r):
		http.Error(w, "Parlour does not answer requests from other sites: open its own page.", http.StatusForbidden)
	default:
		g.next.ServeHTTP(w, r)
	}
}

// ownHost reports whether a request's Host is an IP address, one of this machine's own names or a listed one. It guards
// against DNS rebinding, in which a stranger points a name of theirs at this machine so that their page counts as its origin.
func (g guard) ownHost(hostPort string) bool {
	if g.isListed(hostPort) {
		return true
	}
	host := peer.HostName(hostPort)
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback() || !g.loopback
	}
	if g.loopback || g.hostname == "" {
		return host == "localhost"
	}
	short, _, _ := strings.Cut(g.hostname, ".")
	return slices.Contains([]string{"localhost", g.hostname, short, short + ".local"}, host)
}

func (g guard) isListed(hostPort string) bool {
	return g.hosts != nil && slices.Contains(g.hosts(), peer.HostName(hostPort))
}

// ownOrigin lets another site link to a page, and do no more. http.CrossOriginProtection would not do, because it
// allows every GET: another site's page could take all the event streams, or keep the computer reviewing games.
func (g guard) ownOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		// A proxy that ends TLS passes on in clear what the browser sent to https.
		behindTLS := g.isListed(r.Host) && strings.EqualFold(origin, "https://"+r.Host)
		return behindTLS || strings.EqualFold(origin, https.Origin(r))
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return true
	}
	followsLink := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
	return followsLink
}
