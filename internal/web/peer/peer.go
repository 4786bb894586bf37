// Package peer tells a visitor at the table's own computer from one whom a reverse proxy there passes on. Both connect
// from a loopback address, so that alone proves nothing.
package peer

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// proxyHeaders are those that proxies add. A visitor who forges one only loses trust by it.
var proxyHeaders = []string{"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip"}

// IsLocal reports whether a request was made on this machine, to localhost or a loopback address.
func IsLocal(r *http.Request) bool {
	return isLoopback(r.RemoteAddr) && isLoopback(r.Host) && !IsProxy(r)
}

// IsProxy reports whether a request shows signs of a proxy. Left to itself, Debian's nginx adds no header and
// rewrites the host name, but it speaks HTTP/1.0, as no browser does.
func IsProxy(r *http.Request) bool {
	isSet := func(name string) bool { return r.Header.Get(name) != "" }
	return slices.ContainsFunc(proxyHeaders, isSet) || !r.ProtoAtLeast(1, 1)
}

// IsEncrypted reports whether a request crossed the network encrypted: to this program, or to a proxy on this machine
// that says so.
func IsEncrypted(r *http.Request) bool {
	return r.TLS != nil || isLoopback(r.RemoteAddr) && strings.EqualFold(r.Header.Get("X-Forwarded-Proto"), "https")
}

// HostName is a host without its port, spelt as the configuration spells names.
func HostName(hostPort string) string {
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: hostPort}).Hostname()), ".")
}

func isLoopback(hostPort string) bool {
	host := HostName(hostPort)
	ip, _ := netip.ParseAddr(host)
	return host == "localhost" || ip.IsLoopback()
}
