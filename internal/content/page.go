// Package content turns a web page into Markdown, clean HTML, links and metadata.
package content

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"shelfmap/internal/address"
	"shelfmap/internal/product"
)

// Page is a parsed page whose links and pictures have absolute addresses.
type Page struct {
	document *goquery.Document
	base     *url.URL
}

// Parse never fails: a page that cannot be parsed is empty.
func Parse(page product.Page) *Page {
	root, base := product.Tree(page)
	p := &Page{document: goquery.NewDocumentFromNode(root), base: base}
	for _, attribute := range []string{"href", "src"} {
		p.document.Find("body [" + attribute + "]").Each(func(_ int, element *goquery.Selection) {
			if target := p.resolve(element.AttrOr(attribute, "")); target != "" {
				element.SetAttr(attribute, target)
			} else {
				element.RemoveAttr(attribute)
			}
		})
	}
	return p
}

// resolve gives "" for what cannot be followed, such as a script.
func (p *Page) resolve(ref string) string {
	target, err := p.base.Parse(strings.TrimSpace(ref))
	if err != nil || ref == "" {
		return ""
	}
	switch target.Scheme {
	case "http", "https", "mailto", "tel":
		target.RawQuery = strings.ReplaceAll(target.RawQuery, " ", "%20")
		return target.String()
	}
	return ""
}

// Link is a web address on a page, with the words that it shows.
type Link struct{ URL, Title string }

// Links returns each http or https link once, without its fragment, in page order.
func (p *Page) Links() (links []Link) {
	seen := map[address.Key]bool{}
	for _, anchor := range p.document.Find("a[href], area[href]").EachIter() {
		target, _, _ := strings.Cut(anchor.AttrOr("href", ""), "#")
		if address.Shop(target) == "" || address.TooLong(target) || seen[address.KeyOf(target)] {
			continue
		}
		seen[address.KeyOf(target)] = true
		links = append(links, Link{URL: target, Title: words(anchor.Text())})
	}
	return links
}

func words(text string) string { return strings.Join(strings.Fields(text), " ") }

// Metadata is what a page says about itself.
type Metadata struct {
	Title         string `json:"title"`
	Description   string `json:"description"`
	Language      string `json:"language"`
	OGTitle       string `json:"ogTitle"`
	OGDescription string `json:"ogDescription"`
	OGImage       string `json:"ogImage"`
}

// Metadata has "" for what the page leaves out.
func (p *Page) Metadata() Metadata {
	meta := map[string]string{}
	for _, tag := range p.document.Find("meta[content]").EachIter() {
		name := strings.ToLower(cmp.Or(tag.AttrOr("property", ""), tag.AttrOr("name", "")))
		meta[name] = cmp.Or(meta[name], words(tag.AttrOr("content", "")))
	}
	return Metadata{
		Title: words(p.document.Find("title").First().Text()), Description: meta["description"], Language: p.document.Find("html").AttrOr("lang", ""),
		OGTitle: meta["og:title"], OGDescription: meta["og:description"], OGImage: p.resolve(meta["og:image"]),
	}
}
