// Package scrape holds the use cases that turn any page, or a crawl of a site, into Markdown and other formats, at one page's price each.
package scrape

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/shopspring/decimal"

	"shelfmap/internal/content"
	"shelfmap/internal/htmldoc"
	"shelfmap/internal/polite"
	"shelfmap/internal/product"
	"shelfmap/models"
)

// Options say what to make of a page. Crawls store them as JSON, so the tags must stay.
type Options struct {
	Formats   []string `json:"formats"`
	WholePage bool     `json:"wholePage"`
}

var formats = []string{"markdown", "html", "rawHtml", "links", "product"}

func (o Options) checked() (Options, error) {
	for _, format := range o.Formats {
		if !slices.Contains(formats, format) {
			return o, models.Invalid("formats", "Shelfmap cannot give %q. It has markdown, html, rawHtml, links and product.", models.Shortened(format, 40))
		}
	}
	if len(o.Formats) == 0 {
		o.Formats = formats[:1]
	}
	return o, nil
}

// Document is a page in the formats that were asked for. It is both stored and sent as this JSON.
type Document struct {
	Markdown *string  `json:"markdown,omitempty"`
	HTML     *string  `json:"html,omitempty"`
	RawHTML  *string  `json:"rawHtml,omitempty"`
	Links    []string `json:"links,omitzero"`
	Product  any      `json:"product,omitempty" doc:"Name, price, stock and codes; null when the page holds no product"`
	Metadata Metadata `json:"metadata"`
}

// Metadata is what a page says about itself, and how it was fetched.
type Metadata struct {
	content.Metadata
	SourceURL  string `json:"sourceURL"`
	URL        string `json:"url" doc:"The address after redirects"`
	StatusCode int    `json:"statusCode"`
}

// render also returns the page's links, which a crawl follows.
func render(asked string, page polite.Page, options Options) (Document, []string, error) {
	source := htmldoc.Page{URL: page.URL, ContentType: page.ContentType, Body: page.Body}
	parsed, links := content.Parse(source), []string{}
	if err := parsed.Err(); err != nil {
		return Document{}, nil, refusal(err)
	}
	for _, link := range parsed.Links() {
		links = append(links, link.URL)
	}
	document := Document{Metadata: Metadata{parsed.Metadata(), asked, page.URL, page.Status}}
	wants := func(format string) bool { return slices.Contains(options.Formats, format) }
	if wants("links") {
		document.Links = links
	}
	if wants("rawHtml") {
		document.RawHTML = new(string(htmldoc.Open(source).Text))
	}
	if wants("product") {
		document.Product = productOn(source)
	}
	if !wants("html") && !wants("markdown") {
		return document, links, nil
	}
	html, err := parsed.HTML(!options.WholePage)
	if wants("html") {
		document.HTML = &html
	}
	if err == nil && wants("markdown") {
		document.Markdown = new(string)
		*document.Markdown, err = content.Markdown(html)
	}
	return document, links, refusal(err)
}

// refusal answers for a page past a limit as for one too large to fetch.
func refusal(err error) error {
	if limit, ok := errors.AsType[content.LimitError](err); ok {
		return (&polite.Failure{Code: polite.TooLarge, Message: limit.Error()}).Refusal()
	}
	return err
}

func productOn(page htmldoc.Page) any {
	found, ok := product.Extract(htmldoc.Open(page), product.Settings{})
	if !ok {
		return json.RawMessage("null")
	}
	fields := map[string]any{}
	for name, text := range map[string]string{
		"name": found.Name, "currency": found.Currency, "availability": found.Availability, "brand": found.Brand, "sku": found.SKU, "gtin": found.GTIN, "image": found.Image,
	} {
		if fields[name] = nil; text != "" {
			fields[name] = text
		}
	}
	for name, price := range map[string]decimal.NullDecimal{"price": found.Price, "oldPrice": found.OldPrice, "highPrice": found.HighPrice} {
		if fields[name] = nil; price.Valid {
			fields[name] = json.Number(price.Decimal.String())
		}
	}
	return fields
}
