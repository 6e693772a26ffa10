package weburl

import (
	"strings"

	"github.com/zeebo/xxh3"
)

// Key stands for an address however it is spelled. Keys are stored, so the
// way they are computed must never change.
type Key [16]byte

// KeyOf gives the same key to spellings that differ only in the case of scheme
// and host, a default port, a fragment, an empty path, or percent-encoding
// that does not change the meaning.
func KeyOf(addr string) Key {
	scheme, authority, rest := split(addr)
	host := canonicalAuthority(scheme, authority)
	if host == "" || host == authority && strings.HasPrefix(addr, scheme) && isCanonicalPath(rest) {
		return xxh3.HashString128(addr).Bytes()
	}
	spelling := make([]byte, 0, 512)
	spelling = append(append(append(spelling, scheme...), "://"...), host...)
	if !strings.HasPrefix(rest, "/") {
		spelling = append(spelling, '/')
	}
	rest, _, _ = strings.Cut(rest, "#")
	return xxh3.Hash128(AppendUnescaped(spelling, rest)).Bytes()
}

func isCanonicalPath(rest string) bool {
	return strings.HasPrefix(rest, "/") && strings.IndexByte(rest, '%') < 0 && strings.IndexByte(rest, '#') < 0
}
