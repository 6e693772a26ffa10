package content

import (
	"strings"

	"codeberg.org/readeck/go-readability/v2"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"github.com/PuerkitoBio/goquery"
)

const (
	unseen    = "script, style, noscript, template, iframe, svg, [hidden]"
	furniture = "nav, aside, dialog, [role=navigation], [role=banner], [role=contentinfo], [role=dialog]"
	// A shorter extract is more likely a product page that has lost its price than an article.
	shortestArticle = 1000
)

// HTML returns the page's visible content, or only its main part.
func (p *Page) HTML(onlyMain bool) (string, error) {
	body := p.document.Find("body").Clone()
	body.Find(unseen).Remove()
	if !onlyMain {
		return body.Html()
	}
	body.Find(furniture).Remove()
	// The page's own word comes first: readability, made for articles, tends to drop a product's price and tables.
	if main := body.Find("main, [role=main]").First(); words(main.Text()) != "" {
		return goquery.OuterHtml(main)
	}
	body.Find("header, footer").Not("article *").Remove()
	whole, err := body.Html()
	if err != nil {
		return "", err
	}
	if article := p.article(whole); article != "" {
		return article, nil
	}
	return whole, nil
}

func (p *Page) article(html string) string {
	var text, extract strings.Builder
	article, err := readability.FromReader(strings.NewReader(`<meta charset="utf-8">`+html), p.base)
	if err != nil || article.RenderText(&text) != nil || text.Len() < shortestArticle || article.RenderHTML(&extract) != nil {
		return ""
	}
	return extract.String()
}

// Markdown converts what HTML returned, tables included.
func Markdown(html string) (string, error) {
	return converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), strikethrough.NewStrikethroughPlugin(),
		table.NewTablePlugin(table.WithHeaderPromotion(true), table.WithNewlineBehavior(table.NewlineBehaviorPreserve), table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal)),
	)).ConvertString(html)
}
