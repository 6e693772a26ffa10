package htmldoc

import (
	"bytes"
	"errors"

	"golang.org/x/net/html"
)

var errUnaffordable = errors.New("the page's tree would be too large")

// Tree is parsed on the first call and then shared, so no reader may change it.
// It is empty for a page that the parser refuses, which Err then tells.
func (d *Document) Tree() *html.Node {
	if d.root != nil {
		return d.root
	}
	if d.err = errUnaffordable; affordable(d.Text) {
		d.root, d.err = parseTree(bytes.NewReader(d.Text))
	}
	if d.err != nil {
		d.root = &html.Node{Type: html.DocumentNode}
	}
	return d.root
}

// Parsed reports whether any reader has needed the tree.
func (d *Document) Parsed() bool { return d.root != nil }

// Err is why the tree that a reader asked for could not be built.
func (d *Document) Err() error { return d.err }
