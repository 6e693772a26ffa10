package sitemap

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/reader/fetch"
)

// panicking stands in for a fault in the parser: the body of /bad.xml panics at its end.
type panicking struct{ fetcher }

func (p panicking) Do(ctx context.Context, request fetch.Request) (*fetch.Response, error) {
	response, err := p.fetcher.Do(ctx, request)
	if err == nil && strings.HasSuffix(request.URL, "/bad.xml") {
		response.Body = panickingBody{response.Body}
	}
	return response, err
}

type panickingBody struct{ io.ReadCloser }

func (b panickingBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err != nil {
		panic("out of range")
	}
	return n, nil
}

func TestAPanicFailsOnlyItsFile(t *testing.T) {
	for name, padding := range map[string]int{"before any entry": 0, "after an entry": 2 * windowSize} {
		t.Run(name, func(t *testing.T) {
			shop := newShop(t, files{
				"/index.xml": "<sitemapindex><sitemap><loc>@@/bad.xml</loc></sitemap><sitemap><loc>@@/good.xml</loc></sitemap></sitemapindex>",
				"/bad.xml":   "<urlset><url><loc>@@/hat</loc></url>" + strings.Repeat(" ", padding) + "</urlset>",
				"/good.xml":  "<urlset><url><loc>@@/boot</loc></url></urlset>",
			})
			walker, request := NewWalker(shop.client(), 1), shop.request()
			walker.client, request.SitemapURL = panicking{walker.client}, shop.URL+"/index.xml"
			got := shop.run(t.Context(), t, walker, request)

			require.Contains(t, got.paths, "/boot")
			require.Equal(t, padding > 0, len(got.paths) == 2, "what came before the panic is kept")
			bad := got.Files[1]
			require.True(t, bad.Failed)
			require.False(t, bad.Billable)
			require.Equal(t, "Shelfmap could not make sense of this file (out of range).", bad.Failure)
			require.Equal(t, 1, shop.hits["/bad.xml"])
		})
	}
}
