package entries

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/reader/weburl"
)

func randomText(random *rand.Rand, most int, pieces ...string) (text string) {
	for range random.IntN(most + 1) {
		text += pieces[random.IntN(len(pieces))]
	}
	return text
}

func TestQuickLoweringEqualsThePlainOne(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var shared strings.Builder
	var got, want []string
	for range 20_000 {
		text := randomText(random, 16, "a", "z", "@", "[", "`", "{", "\x7f", "blue-mug-with-a-lid", "/", "0", "A", "Z", "É")
		require.Equal(t, strings.ToLower(text), lowered(text))
		got, want = append(got, lowerInto(&shared, text)), append(want, strings.ToLower(text))
	}
	require.Equal(t, want, got)
}

func TestAScopeJudgesAnAddressAlikeWhateverCameBefore(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	origins := []string{"https://shop.example", "HTTP://www.shop.example", "https://shop.example.org", "https://shop.example:8443", "ftp://shop.example"}
	byBase := scopeMatcher{Scope: NewScope(RestrictBasePath, "https://shop.example/a/b")}
	byDepth := scopeMatcher{Scope: NewScope(RestrictSlashCount, "https://shop.example/a/b")}
	for range 20_000 {
		addr := origins[random.IntN(len(origins))] + randomText(random, 4, "/", "/a", "/b", "/%61", "b", "?", "#")
		path, onShop := weburl.Path(addr), weburl.OnShop(addr, "shop.example")
		require.Equal(t, onShop && strings.HasPrefix(decoded(path)+"/", "/a/"), byBase.keeps(addr), addr)
		require.Equal(t, onShop && len(strings.Fields(strings.ReplaceAll(path, "/", " "))) == 2, byDepth.keeps(addr), addr)
	}
}
