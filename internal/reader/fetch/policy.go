package fetch

import (
	"crypto/x509"
	"errors"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"code.dny.dev/ssrf"
)

// ErrForbiddenAddress means that the policy does not let a fetch reach an address.
var ErrForbiddenAddress = errors.New("the address is on a private network")

var publicAddresses = ssrf.New()

// Policy says what may be reached besides the public internet.
type Policy struct {
	Networks  []netip.Prefix   // on any port
	Endpoints []netip.AddrPort // on exactly that port
	Roots     *x509.CertPool   // the authorities to trust; nil means the system's
}

// Allows reports whether a connection to target may be opened. Public
// addresses are allowed on any port, since a shop may have one.
func (p Policy) Allows(target netip.AddrPort) bool {
	ip := target.Addr().Unmap()
	if !ip.IsValid() {
		return false
	}
	return slices.Contains(p.Endpoints, netip.AddrPortFrom(ip, target.Port())) ||
		slices.ContainsFunc(p.Networks, func(network netip.Prefix) bool { return network.Contains(ip) }) ||
		publicAddresses.SafeAddr(ip) == nil
}

// guardDial sees the resolved address just before the connection is made, so
// neither a redirect nor a changing DNS answer gets past it.
func (p Policy) guardDial(_, resolved string, _ syscall.RawConn) error {
	if target, err := netip.ParseAddrPort(resolved); err != nil || !p.Allows(target) {
		return ErrForbiddenAddress
	}
	return nil
}

// forbids judges the hosts that need no name lookup.
func (p Policy) forbids(u *url.URL) bool {
	host, port := strings.TrimSuffix(strings.ToLower(u.Hostname()), "."), portOf(u)
	if host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return !p.Allows(netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), port)) &&
			!p.Allows(netip.AddrPortFrom(netip.IPv6Loopback(), port))
	}
	ip, err := netip.ParseAddr(host)
	return err == nil && !p.Allows(netip.AddrPortFrom(ip, port))
}

func portOf(u *url.URL) uint16 {
	if port, err := strconv.ParseUint(u.Port(), 10, 16); err == nil {
		return uint16(port)
	}
	if u.Scheme == "https" {
		return 443
	}
	return 80
}
