package content

import (
	"strings"
	"testing"

	"shelfmap/internal/htmldoc"

	"github.com/stretchr/testify/require"
)

func parse(html string) *Page {
	return Parse(htmldoc.Page{URL: "https://shop.example/a/b", ContentType: "text/html", Body: []byte(html)})
}

func markdown(t *testing.T, page *Page, onlyMain bool) string {
	html, err := page.HTML(onlyMain)
	require.NoError(t, err)
	text, err := Markdown(html)
	require.NoError(t, err)
	return text
}

func TestAPageWithAMainPart(t *testing.T) {
	page := parse(`<html lang="fr"><title> Café </title><base href="/shop/"><meta property="og:image" content="i.jpg">
		<nav><a href="/">Home</a></nav><main><h1>Mug</h1><a href="care#wash">Care</a><a href="care#dry"></a><a href="javascript:x()">Buy</a>
		<table><tr><td>Size<td>Price<tr><td>S<td><s>9</s> 7</table><script>secret()</script></main><footer>Legal</footer>`)
	main := markdown(t, page, true)
	for _, want := range []string{"# Mug", "[Care](https://shop.example/shop/care#wash)", "| Size | Price |", "| S | ~~9~~ 7 |"} {
		require.Contains(t, main, want)
	}
	for _, unwanted := range []string{"Home", "Legal", "secret", "javascript"} {
		require.NotContains(t, main, unwanted)
	}
	require.Contains(t, markdown(t, page, false), "Legal")
	require.Equal(t, []Link{{"https://shop.example/", "Home"}, {"https://shop.example/shop/care", "Care"}}, page.Links())
	require.Equal(t, Metadata{Title: "Café", Language: "fr", OGImage: "https://shop.example/shop/i.jpg"}, page.Metadata())
}

func TestAnArticleIsFoundWithoutAMainPart(t *testing.T) {
	story := strings.Repeat("<p>The kiln is fired twice, slowly, and the café mugs cool in it overnight before they are glazed.</p>", 20)
	text := markdown(t, parse(`<div class="sidebar"><a href="/x">Offers</a></div><div class="post">`+story+`</div>`), true)
	require.Contains(t, text, "café mugs")
	require.NotContains(t, text, "Offers")
	require.Equal(t, "€5", markdown(t, parse(`<header>Shop</header><div>€5</div>`), true))
}
