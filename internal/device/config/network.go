package config

import (
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// Far is how players who are not at the table reach it.
type Far struct {
	Enabled bool
	Listen  string // as net.Listen takes it
	Address string // what links begin with, with no slash at its end; empty for this machine's own address
}

// Web is how the table's ordinary pages are reached.
type Web struct {
	Hosts []string // names that they answer to beside this machine's own, in lower case
}

func (c *Config) describeFar(v *visitor) {
	v.section("far", nil, func() {
		key(v, "enabled", &c.Far.Enabled, boolean)
		key(v, "listen", &c.Far.Listen, listenAddress)
		key(v, "address", &c.Far.Address, webAddress)
	})
}

func (c *Config) describeWeb(v *visitor) {
	v.section("web", nil, func() { listKey(v, "hosts", &c.Web.Hosts, hostName) })
}

const maxAddress = 253 // bytes, as for a name in the DNS

var (
	dnsName    = regexp.MustCompile(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)
	pathPrefix = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)
)

// parseHost reads a name or an IP address, with no port, and spells it as a browser would.
func parseHost(s string) (string, bool) {
	if ip, err := netip.ParseAddr(s); err == nil {
		return ip.String(), ip.Zone() == ""
	}
	name := strings.TrimSuffix(strings.ToLower(s), ".")
	return name, len(name) <= maxAddress && dnsName.MatchString(name)
}

var hostName = valueType[string]{`a name such as "table.example.org", with no http:// and no port`, func(s string) (string, bool) {
	return parseHost(strings.TrimSpace(s))
}, strconv.Quote}

// listenAddress is a port, after any one address of this machine. A bare number is a port.
var listenAddress = valueType[string]{`a port such as ":8156", or "127.0.0.1:8156" for this machine alone`, func(s string) (string, bool) {
	s = strings.TrimSpace(s)
	if !strings.Contains(s, ":") {
		s = ":" + s
	}
	host, port, err := net.SplitHostPort(s)
	number, portOK := wholeNumber(port, 0, 65535)
	_, notIP := netip.ParseAddr(host)
	hostOK := host == "" || host == "localhost" || notIP == nil
	return net.JoinHostPort(host, strconv.Itoa(number)), err == nil && portOK && hostOK
}, strconv.Quote}

// webAddress is a site, with any path that a proxy puts before the table's own. The letter case of that path counts.
var webAddress = valueType[string]{
	`an address such as "https://table.example.org" or "http://100.64.0.7:8156", or nothing`,
	parseWebAddress, strconv.Quote,
}

func parseWebAddress(s string) (string, bool) {
	s = strings.TrimSpace(s)
	if s == "" {
		return "", true
	}
	u, err := url.Parse(s)
	if err != nil || len(s) > maxAddress || strings.ContainsAny(s, "@?#%") {
		return "", false
	}
	_, hostOK := parseHost(u.Hostname())
	_, portOK := wholeNumber(u.Port(), 1, 65535)
	siteOK := hostOK && (portOK || !strings.Contains(strings.TrimPrefix(u.Host, "["+u.Hostname()+"]"), ":"))
	isWeb := u.Scheme == "http" || u.Scheme == "https"
	prefix := strings.TrimRight(u.Path, "/")
	return u.Scheme + "://" + strings.ToLower(u.Host) + prefix, isWeb && siteOK && pathPrefix.MatchString(prefix)
}
