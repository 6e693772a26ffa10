package weburl

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// hostNames maps as browsers do, which allows the underscores that real hosts have.
var hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false))

// Shop names the shop that addr is on: its host and any non-default port, in
// lower case and punycode, without a leading "www.". It is "" unless addr is
// an http or https address.
func Shop(addr string) string {
	scheme, authority, _ := split(addr)
	return strings.TrimPrefix(canonicalAuthority(scheme, authority), "www.")
}

// OnShop reports whether addr is on shop, a value from Shop.
func OnShop(addr, shop string) bool {
	return shop != "" && Shop(addr) == shop
}

// Path is the path of addr as written, without query or fragment.
func Path(addr string) string {
	_, _, rest := split(addr)
	rest, _, _ = strings.Cut(rest, "#")
	rest, _, _ = strings.Cut(rest, "?")
	return rest
}

// split cuts an address without allocating. Unless it is http or https, every part is "".
func split(addr string) (scheme, authority, rest string) {
	switch {
	case hasPrefixFold(addr, "https://"):
		scheme = "https"
	case hasPrefixFold(addr, "http://"):
		scheme = "http"
	default:
		return "", "", ""
	}
	addr = addr[len(scheme)+len("://"):]
	for i := range len(addr) {
		if c := addr[i]; c == '/' || c == '?' || c == '#' {
			return scheme, addr[:i], addr[i:]
		}
	}
	return scheme, addr, ""
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && (s[:len(prefix)] == prefix || strings.EqualFold(s[:len(prefix)], prefix))
}

// plainHostBytes are the bytes of a host and port that need no rewriting.
var plainHostBytes = byteSet("abcdefghijklmnopqrstuvwxyz0123456789.-_:")

// canonicalAuthority is the one spelling of a host and port, or "" if they cannot be one.
func canonicalAuthority(scheme, authority string) string {
	plain := allIn(authority, plainHostBytes)
	if !plain {
		if strings.ContainsAny(authority, " \\<>\"{}|^") {
			return ""
		}
		authority = authority[strings.LastIndexByte(authority, '@')+1:]
	}
	host, port := cutPort(authority)
	name := strings.TrimSuffix(host, ".")
	if !plain {
		name = canonicalHost(host)
	}
	switch {
	case name == "", strings.ContainsFunc(port, func(r rune) bool { return r < '0' || r > '9' }):
		return ""
	case port == "", port == defaultPort(scheme):
		return name
	case name == host:
		return authority
	}
	return name + ":" + port
}

func cutPort(authority string) (host, port string) {
	colon := strings.LastIndexByte(authority, ':')
	if colon < 0 || strings.HasSuffix(authority, "]") {
		return authority, ""
	}
	return authority[:colon], authority[colon+1:]
}

func canonicalHost(host string) string {
	if strings.ContainsFunc(host, func(r rune) bool { return r >= utf8.RuneSelf }) {
		ascii, err := hostNames.ToASCII(host)
		if err != nil {
			return ""
		}
		host = ascii
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}

func defaultPort(scheme string) string {
	if scheme == "https" {
		return "443"
	}
	return "80"
}

func byteSet(members string) *[256]bool {
	var set [256]bool
	for i := range len(members) {
		set[members[i]] = true
	}
	return &set
}

func allIn(s string, set *[256]bool) bool {
	for i := range len(s) {
		if !set[s[i]] {
			return false
		}
	}
	return true
}
