// Package static holds the portal's styles, scripts, font and icons.
// Rebuild the generated ones with `npm run --prefix tools build`.
package static

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"sync"
)

// Files is served under /static/.
//
//go:embed *.css *.js *.svg *.woff2 licences.txt
var Files embed.FS

// Icons is the SVG sprite of the icons named in tools/icons.txt.
//
//go:embed icons.svg
var Icons string

var urls sync.Map

// URL gives a file's address. It changes with the content, so browsers may cache it for good.
func URL(name string) string {
	if url, ok := urls.Load(name); ok {
		return url.(string)
	}
	url := "/static/" + name
	if content, err := Files.ReadFile(name); err == nil {
		sum := sha256.Sum256(content)
		url += "?v=" + hex.EncodeToString(sum[:6])
		urls.Store(name, url)
	}
	return url
}
