package door

import (
	"bytes"
	"net/netip"
	"slices"
	"strings"

	"github.com/gofiber/fiber/v2"
)

type clientKey struct{}

// NoteClient works out whose request this is. Fiber's own reading of X-Forwarded-For takes
// the first entry, which the client can write.
func NoteClient(c *fiber.Ctx, proxies []netip.Prefix) {
	peer, _ := netip.AddrFromSlice(c.Context().RemoteIP())
	forwarded := bytes.Join(c.Request().Header.PeekAll(fiber.HeaderXForwardedFor), []byte(","))
	c.Locals(clientKey{}, clientBehind(proxies, peer.Unmap(), string(forwarded)))
}

// clientBehind walks back along the hops for as long as each was reported by a trusted proxy.
func clientBehind(proxies []netip.Prefix, client netip.Addr, forwardedFor string) netip.Addr {
	for _, hop := range slices.Backward(strings.Split(forwardedFor, ",")) {
		hop = strings.TrimSpace(hop)
		before, err := netip.ParseAddr(hop)
		if withPort, portErr := netip.ParseAddrPort(hop); portErr == nil { // as Azure's gateway writes it
			before, err = withPort.Addr(), nil
		}
		if err != nil || !slices.ContainsFunc(proxies, func(proxy netip.Prefix) bool { return proxy.Contains(client) }) {
			break
		}
		client = before.Unmap().WithZone("")
	}
	return client
}

// ClientIP is what limits count a caller by: an IPv4 address, or the /64 that one IPv6 subscriber can roam in.
func ClientIP(c *fiber.Ctx) string {
	client, _ := c.Locals(clientKey{}).(netip.Addr)
	if client.Is6() {
		return netip.PrefixFrom(client, 64).Masked().String()
	}
	return client.String()
}
