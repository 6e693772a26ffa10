package content

import (
	"strings"

	"golang.org/x/net/html"
)

// The converter cannot be stopped, so its effort is foreseen, in bytes that it writes again.
const (
	freeEffort    = 16 << 20
	effortPerByte = 16 // Allowed for each byte of HTML.
	effortPerLine = 16
	// A plain copy or search is this much cheaper than writing Markdown.
	copiesPerEffort = 16
)

var (
	dropped  = setOf("head script style link meta iframe noscript input textarea")
	endsLine = setOf("br div p pre")
	headings = setOf("h1 h2 h3 h4 h5 h6")
	inline   = setOf("a b code del em font i img s small span strike strong sub sup td th u")
)

func setOf(names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		set[name] = true
	}
	return set
}

// tidyingEffort is for the converter's first passes. They look up and down the tree
// from each node, and join one by one the texts on either side of what they drop.
func tidyingEffort(parent *html.Node, depth int) (effort int) {
	joined := 0
	for n := range parent.ChildNodes() {
		effort += depth + tidyingEffort(n, depth+1)
		switch {
		case n.Type == html.TextNode:
			effort += joined / copiesPerEffort
			joined += len(n.Data)
		case n.Type == html.ElementNode && !dropped[n.Data]:
			joined = 0
		}
	}
	return effort
}

// writable refuses a tidied tree whose Markdown would pass a limit.
func writable(root *html.Node, allowed int) error {
	var e estimate
	e.add(root)
	switch {
	case e.columns > maxColumns:
		return errColumns
	case e.emptyCells > maxEmptyCells:
		return errCells
	case e.effort > allowed:
		return errEffort
	case new(bracketSearch).add(root, false)/copiesPerEffort > allowed:
		return errBrackets
	}
	return nil
}

type estimate struct{ effort, emptyCells, columns int }

// extent is the size of a part's Markdown.
type extent struct {
	bytes, lines int
	// A table that holds such a part is written as paragraphs.
	unfitForCell bool
}

func (e *estimate) add(n *html.Node) (whole extent) {
	if n.Type == html.TextNode {
		return extent{bytes: len(n.Data), lines: strings.Count(n.Data, "\n")}
	}
	for child := range n.ChildNodes() {
		part := e.add(child)
		whole = extent{whole.bytes + part.bytes, whole.lines + part.lines, whole.unfitForCell || part.unfitForCell}
	}
	switch n.Data {
	case "blockquote", "ul":
		e.rewrite(&whole, len("> "))
		whole.unfitForCell = true
	case "ol":
		e.rewrite(&whole, len("100. ")+min(len(attribute(n, "start")), len("-9223372036854775808")))
		whole.unfitForCell = true
	case "b", "strong", "i", "em", "s", "del", "strike":
		e.rewrite(&whole, len("****"))
	case "h1", "h2", "h3", "h4", "h5", "h6", "hr":
		e.rewrite(&whole, 0)
		whole.unfitForCell = true
	case "a", "img":
		whole.bytes += ownBytes(n)
	case "table":
		if !whole.unfitForCell && attribute(n, "role") != "presentation" {
			whole.bytes += len("|  ") * e.addTable(n)
		}
		whole.unfitForCell = true
	}
	if !inline[n.Data] {
		whole.lines += 2
	}
	return whole
}

// rewrite counts a part, such as a quote or list, that writes all it holds again with marks on each line.
func (e *estimate) rewrite(part *extent, marks int) {
	part.bytes += marks * part.lines
	e.effort += part.bytes + effortPerLine*part.lines
}
