// Package markdown turns a web page into Markdown, clean HTML, links and metadata.
// Its libraries can take any amount of time and memory, so a shop's page comes here only through pageread.
package markdown

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/weburl"
)

// Page reads a document's shared tree, and never changes it.
type Page struct {
	document *goquery.Document
	base     *url.URL
}

// Of is an empty page if the parser refuses the document.
func Of(doc *htmldoc.Document) *Page {
	return &Page{document: goquery.NewDocumentFromNode(doc.Tree()), base: doc.Base}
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
	seen := map[weburl.Key]bool{}
	for _, anchor := range p.document.Find("a[href], area[href]").EachIter() {
		target, _, _ := strings.Cut(p.resolve(anchor.AttrOr("href", "")), "#")
		if weburl.Shop(target) == "" || weburl.TooLong(target) || seen[weburl.KeyOf(target)] {
			continue
		}
		seen[weburl.KeyOf(target)] = true
		var title strings.Builder
		writeLinkText(&title, anchor.Get(0))
		links = append(links, Link{URL: target, Title: words(title.String())})
	}
	return links
}

// writeLinkText leaves out the links inside a link, or each would repeat the text of all the others.
func writeLinkText(text *strings.Builder, parent *html.Node) {
	for n := range parent.ChildNodes() {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		} else if n.Data != "a" && n.Data != "area" || htmldoc.Attr(n, "href") == "" {
			writeLinkText(text, n)
		}
	}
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
