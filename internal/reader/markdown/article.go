package markdown

import (
	"strings"

	"codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
)

// A shorter extract is more likely a product page that has lost its price than an article.
const shortestArticle = 1000

// article is a copy of the article in body, or nil if it holds none.
func (p *Page) article(body *html.Node) *html.Node {
	var text strings.Builder
	parser := readability.NewParser()
	article, err := parser.ParseAndMutate(documentAround(copyOf(body)), p.base)
	if err != nil || article.RenderText(&text) != nil || text.Len() < shortestArticle {
		return nil
	}
	return article.Node
}
