package markdown

import (
	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	unseen    = "script, style, noscript, template, iframe, svg, [hidden]"
	furniture = "nav, aside, dialog, [role=navigation], [role=banner], [role=contentinfo], [role=dialog]"
)

// Visible is a copy of what a page shows, whose links and pictures have absolute addresses.
type Visible struct{ body *html.Node }

// Visible returns all that the page shows, or only its main part.
func (p *Page) Visible(onlyMain bool) Visible {
	body := p.document.Find("body").First().Clone()
	if body.Length() == 0 {
		return Visible{element(atom.Body)}
	}
	// Readability would judge the whole page by its body's class or style, which scripts often change.
	body.Get(0).Attr = nil
	body.Find(unseen).Remove()
	p.resolveAddresses(body)
	if !onlyMain {
		return Visible{body.Get(0)}
	}
	body.Find(furniture).Remove()
	// The page's own word comes first: readability, made for articles, tends to drop a product's price and tables.
	if main := body.Find("main, [role=main]").First(); words(main.Text()) != "" {
		return Visible{element(atom.Body, main.Remove().Get(0))}
	}
	body.Find("header, footer").Not("article *").Remove()
	if article := p.article(body.Get(0)); article != nil {
		return Visible{element(atom.Body, copyOf(article))}
	}
	return Visible{body.Get(0)}
}

func (p *Page) resolveAddresses(body *goquery.Selection) {
	for _, name := range []string{"href", "src"} {
		for _, element := range body.Find("[" + name + "]").EachIter() {
			if target := p.resolve(element.AttrOr(name, "")); target != "" {
				element.SetAttr(name, target)
			} else {
				element.RemoveAttr(name)
			}
		}
	}
}

// HTML has no html or body tag.
func (v Visible) HTML() (string, error) { return goquery.NewDocumentFromNode(v.body).Html() }
