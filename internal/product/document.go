package product

import (
	"bytes"
	"net/url"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
)

const maxAddress = 2048

// document is a page being read. Its tree is built only on demand.
type document struct {
	outline
	body               []byte
	address, base, own *url.URL // own is the canonical address, or nil.
	root               *html.Node
}

func open(page Page) *document {
	d := &document{body: Text(page)}
	d.outline = scan(d.body)
	var err error
	if d.address, err = url.Parse(page.URL); err != nil {
		d.address = new(url.URL)
	}
	d.base = d.address
	if base := d.resolve(d.baseHref); base != nil {
		d.base = base
	}
	d.own = d.resolve(d.canonical)
	return d
}

// Text is the page in UTF-8.
func Text(page Page) []byte {
	encoding, name, certain := charset.DetermineEncoding(page.Body, page.ContentType)
	// windows-1252 is also the library's guess when the first kilobyte is ASCII.
	if name == "utf-8" || name == "windows-1252" && !certain && utf8.Valid(page.Body) {
		return page.Body
	}
	text, err := encoding.NewDecoder().Bytes(page.Body)
	if err != nil {
		return page.Body
	}
	return text
}

// tree is empty for a page that the parser refuses or that would exhaust it.
func (d *document) tree() *html.Node {
	if d.root != nil {
		return d.root
	}
	d.root = &html.Node{Type: html.DocumentNode}
	if affordable(d.body) {
		if root, err := parseTree(bytes.NewReader(d.body)); err == nil {
			d.root = root
		}
	}
	return d.root
}

// resolve is nil unless ref leads to an http or https address.
func (d *document) resolve(ref string) *url.URL {
	ref = strings.TrimSpace(ref)
	if ref == "" || len(ref) > maxAddress {
		return nil
	}
	u, err := d.base.Parse(tidy(strings.ReplaceAll(ref, "&amp;", "&"), maxAddress))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil
	}
	u.User = nil
	u.RawQuery = strings.ReplaceAll(u.RawQuery, " ", "%20")
	return u
}

// absolute is ref as a whole address without its fragment, or "".
func (d *document) absolute(ref string) string {
	u := d.resolve(ref)
	if u == nil || strings.HasPrefix(strings.TrimSpace(ref), "#") {
		return ""
	}
	u.Fragment = ""
	if whole := u.String(); len(whole) <= maxAddress {
		return whole
	}
	return ""
}

func (d *document) isHeading(name string) bool {
	return name != "" && strings.EqualFold(name, d.heading)
}

// isTitle allows for the shop's name after the product's.
func (d *document) isTitle(name string) bool {
	name = strings.ToLower(name)
	for _, title := range []string{d.title, clean(d.meta["og:title"])} {
		rest, ok := strings.CutPrefix(strings.ToLower(title), name)
		next, _ := utf8.DecodeRuneInString(strings.TrimSpace(rest))
		if ok && name != "" && (rest == "" || strings.ContainsRune("|-–—:·•", next)) {
			return true
		}
	}
	return false
}

// Tree parses a page for other readers, with the same decoding and bounds, and returns the address that its links are relative to.
func Tree(page Page) (*html.Node, *url.URL) {
	d := open(page)
	return d.tree(), d.base
}
