package crawl

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/reader/polite"
)

func rendered(t *testing.T, body string, formats ...string) map[string]any {
	page := polite.Page{URL: "https://shop.example/mug", ContentType: "text/html", Body: []byte(body)}
	document, _, err := render(t.Context(), page.URL, page, Options{Formats: formats})
	require.NoError(t, err)
	sent, err := json.Marshal(document)
	require.NoError(t, err)
	var fields map[string]any
	require.NoError(t, json.Unmarshal(sent, &fields))
	delete(fields, "metadata")
	return fields
}

func TestAFormatThatWasAskedForIsThereEvenIfEmpty(t *testing.T) {
	const blank = "<title>Blank</title>"
	require.Equal(t, map[string]any{"markdown": "", "html": "", "rawHtml": blank, "links": []any{}, "product": nil}, rendered(t, blank, formats...))
	require.Equal(t, map[string]any{"markdown": ""}, rendered(t, blank, "markdown"))
}

func TestAProductWithoutAPriceSaysWhy(t *testing.T) {
	const mug = `<script type="application/ld+json">{"@type":"Product","name":"Mug","sku":"M-1"}</script><h1>Mug</h1>`
	found := rendered(t, mug, "product")["product"].(map[string]any)
	require.Subset(t, found, map[string]any{"name": "Mug", "sku": "M-1", "price": nil, "mpn": nil})
	require.NotEmpty(t, found["noPriceReason"])
}
