package web

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
)

var errFarIsOff = errors.New("far play is off: the table's owner can switch it on")

// reach says from where a link can be opened.
type reach string

// The reaches.
const (
	anywhere    reach = "anywhere" // as far as the table knows
	ownNetwork  reach = "network"
	ownComputer reach = "computer"
)

// linkBase returns what links begin with, or why far players cannot reach the table. The request is the inviter's.
func (s Source) linkBase(r *http.Request) (base string, from reach, err error) {
	if !s.farIsOn() {
		return "", "", errFarIsOff
	}
	port, err := s.Far.Port.Status()
	switch {
	case err != nil:
		return "", "", err
	case port == nil:
		return "", "", errFarIsOff
	}
	if base = s.currentConfig().Far.Address; base != "" {
		return base, anywhere, nil
	}
	arrivedAt, _ := r.Context().Value(http.LocalAddrContextKey).(net.Addr)
	address := ReachableAddress(port, arrivedAt)
	from = ownNetwork
	if address.Addr().IsLoopback() {
		from = ownComputer
	}
	return "http://" + address.String(), from, nil
}

// ReachableAddress is the address by which another computer is likeliest to reach a listener. For one that listens on
// every address, it prefers the IP address of proven, which a visitor has reached, and may be nil. It is a loopback
// address if there is no other.
func ReachableAddress(listener, proven net.Addr) netip.AddrPort {
	listening, _ := netip.ParseAddrPort(listener.String())
	if !listening.Addr().IsUnspecified() {
		return listening
	}
	if visited, ok := proven.(*net.TCPAddr); ok && visited.IP.IsGlobalUnicast() {
		return netip.AddrPortFrom(visited.AddrPort().Addr().Unmap(), listening.Port())
	}
	own, _ := net.InterfaceAddrs() // the package's service may not ask, and its visitors prove an address
	return netip.AddrPortFrom(likeliestAddress(own), listening.Port())
}

// likeliestAddress picks the first of a machine's addresses that others could use, and prefers IPv4.
func likeliestAddress(own []net.Addr) netip.Addr {
	var usable []netip.Addr
	for _, address := range own {
		if prefix, err := netip.ParsePrefix(address.String()); err == nil && prefix.Addr().IsGlobalUnicast() {
			usable = append(usable, prefix.Addr())
		}
	}
	if i := slices.IndexFunc(usable, netip.Addr.Is4); i >= 0 {
		return usable[i]
	}
	return append(usable, netip.AddrFrom4([4]byte{127, 0, 0, 1}))[0]
}
