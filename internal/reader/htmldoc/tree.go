package htmldoc

import (
	"bytes"

	"golang.org/x/net/html"
)

// Tree is parsed on the first call and then shared, so no reader may change it.
// It is empty for a page that the parser refuses, which Err then tells.
// A small page can parse to gigabytes, so a shop's page is opened only through pageread.
func (d *Document) Tree() *html.Node {
	if d.root != nil {
		return d.root
	}
	// Without scripting, the pictures that lazy loaders keep in <noscript> are elements.
	d.root, d.err = html.ParseWithOptions(bytes.NewReader(d.Text), html.ParseOptionEnableScripting(false))
	if d.err != nil {
		d.root = &html.Node{Type: html.DocumentNode}
	}
	return d.root
}

// Parsed reports whether any reader has needed the tree.
func (d *Document) Parsed() bool { return d.root != nil }

// Err is why the tree that a reader asked for could not be built.
func (d *Document) Err() error { return d.err }
