package content

import (
	"github.com/PuerkitoBio/goquery"
)

const (
	unseen    = "script, style, noscript, template, iframe, svg, [hidden]"
	furniture = "nav, aside, dialog, [role=navigation], [role=banner], [role=contentinfo], [role=dialog]"
)

// HTML returns the page's visible content, or only its main part.
func (p *Page) HTML(onlyMain bool) (string, error) {
	if p.err != nil {
		return "", p.err
	}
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
	if err != nil || whole == "" {
		return "", err
	}
	if article := p.article(whole); article != "" {
		return article, nil
	}
	return whole, nil
}
