// Package htmldoc is a fetched page as every reader sees it: decoded once, and parsed at most once.
package htmldoc

import (
	"net/url"
	"strings"

	"golang.org/x/net/html"
)

// MaxAddress is the longest address that is read from a page.
const MaxAddress = 2048

// Page is one fetched page.
type Page struct {
	URL         string // The final address, which may name a variant.
	ContentType string
	Body        []byte
}

// Document is a page being read, by one goroutine.
type Document struct {
	Outline
	// Text is the page in UTF-8. It may share the page's body.
	Text []byte
	// Base is what the page's links are relative to. Canonical is nil if the page names none.
	Address, Base, Canonical *url.URL

	root *html.Node
	err  error
}

// Open scans the page's bytes, and builds no tree yet.
func Open(page Page) *Document {
	d := &Document{Text: decode(page)}
	d.Outline = scan(d.Text)
	var err error
	if d.Address, err = url.Parse(page.URL); err != nil {
		d.Address = new(url.URL)
	}
	d.Base = d.Address
	if base := d.Resolve(d.baseHref); base != nil {
		d.Base = base
	}
	d.Canonical = d.Resolve(d.canonicalHref)
	return d
}

// Resolve is nil unless ref leads to an http or https address.
func (d *Document) Resolve(ref string) *url.URL {
	ref = strings.TrimSpace(ref)
	if ref == "" || len(ref) > MaxAddress {
		return nil
	}
	u, err := d.Base.Parse(Tidy(strings.ReplaceAll(ref, "&amp;", "&"), MaxAddress))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil
	}
	u.User = nil
	u.RawQuery = strings.ReplaceAll(u.RawQuery, " ", "%20")
	return u
}

// Absolute is ref as a whole address without its fragment, or "".
func (d *Document) Absolute(ref string) string {
	u := d.Resolve(ref)
	if u == nil || strings.HasPrefix(strings.TrimSpace(ref), "#") {
		return ""
	}
	u.Fragment = ""
	if whole := u.String(); len(whole) <= MaxAddress {
		return whole
	}
	return ""
}
