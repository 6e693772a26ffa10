package pageread

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/demoshop"
	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/polite"
)

const shop = "https://shop.example"

func pageOf(body string) htmldoc.Page {
	return htmldoc.Page{URL: shop + "/mug", ContentType: "text/html", Body: []byte(body)}
}

func served(handler http.Handler, path string) htmldoc.Page {
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, shop+path, nil))
	return htmldoc.Page{URL: shop + path, ContentType: answer.Header().Get("Content-Type"), Body: answer.Body.Bytes()}
}

func inProcess(page htmldoc.Page, want Want) Result {
	return answerTo(request{URL: page.URL, ContentType: page.ContentType, Want: want}, page.Body).Result
}

func TestAResultCrossesWhole(t *testing.T) {
	sample := demoshop.New()
	everything := Want{
		Product: true, Listing: true, Fields: map[string]string{"heading": "h1"}, Currency: "SEK",
		Text: true, Links: true, Metadata: true, HTML: true, Markdown: true,
	}
	products, items := 0, 0
	for _, p := range sample.Products()[:20] {
		for _, page := range []htmldoc.Page{served(sample, p.Path), served(sample, p.CategoryPath())} {
			read, err := Read(t.Context(), page, everything)
			require.NoError(t, err)
			want, err := json.Marshal(inProcess(page, everything))
			require.NoError(t, err)
			got, err := json.Marshal(read)
			require.NoError(t, err)
			require.JSONEq(t, string(want), string(got), page.URL)
			if items += len(read.Items); read.Product.Price.Valid {
				products++
			}
		}
	}
	require.Positive(t, products)
	require.Positive(t, items)
}

func TestATableOfUnclosedLinksIsReadWithAMapping(t *testing.T) {
	page := pageOf(`<h1>Pump</h1><p class="price">49,90 €</p><table>` + numbered(`<tr><td><a href="/parts/number-#">Part</td></tr>`, 600) + `</table>`)
	read, err := Read(t.Context(), page, Want{Product: true, Links: true, Fields: map[string]string{"name": "h1", "price": ".price"}})
	require.NoError(t, err)
	require.Equal(t, "Pump 49.9 EUR", read.Product.Name+" "+read.Product.Price.Decimal.String()+" "+read.Product.Currency)
	require.Len(t, read.Links, 600)
}

func TestTheParsersRefusalMattersOnlyIfTheTreeIsNeeded(t *testing.T) {
	page := pageOf(repeat("<div>", 600))
	read, err := Read(t.Context(), page, Want{Text: true})
	require.NoError(t, err)
	require.Equal(t, string(page.Body), read.Text)
}

func TestThePageIsNotBlamedForTheCallersErrors(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, stopped := Read(cancelled, pageOf("<p>Mug"), Want{Links: true})
	require.ErrorIs(t, stopped, context.Canceled)
	_, mapped := Read(t.Context(), pageOf("<p>Mug"), Want{Product: true, Fields: map[string]string{"name": "//h1"}})
	require.ErrorContains(t, mapped, "XPath")
	_, blamed := errors.AsType[*polite.Failure](errors.Join(stopped, mapped))
	require.False(t, blamed)
}

// BenchmarkHandOver reads a page with good JSON-LD here and in a child. The difference is what the bounds cost.
func BenchmarkHandOver(b *testing.B) {
	page, want := served(demoshop.NewWorkload(demoshop.Workload{Products: 1}, shop), "/product/moss-mug-0"), Want{Product: true}
	for name, read := range map[string]func() Result{
		"in process": func() Result { return inProcess(page, want) },
		"in a child": func() Result { result, _ := Read(b.Context(), page, want); return result },
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(page.Body)))
			b.ReportAllocs()
			for b.Loop() {
				if !read().Product.Price.Valid {
					b.Fatal("no price")
				}
			}
		})
	}
}
