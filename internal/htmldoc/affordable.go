package htmldoc

import (
	"bytes"
	"crypto/rand"
	"io"
	"strings"

	"golang.org/x/net/html"
)

const (
	maxElements         = 1_000_000
	maxCopiedAttributes = 4_000_000
	maxProbeEffort      = 32 << 20 // In bytes parsed.
	effortPerElement    = 16
	// The tokenizer clears a table as large as the widest tag so far, this much faster than attributes are copied.
	clearingSpeed = 64
)

// affordable estimates the size of a page's tree. The parser copies every
// formatting tag left open into each later paragraph, so a small page can grow
// into gigabytes.
func affordable(body []byte) bool { return estimateTree(body).withinLimits() }

type treeEstimate struct {
	elements, attributes, probeEffort int

	open               openTags
	widest, merged     int // Attributes of the widest tag, and of all <html> and <body> tags.
	template, skipping bool
}

func (e *treeEstimate) withinLimits() bool {
	return e.elements <= maxElements && e.attributes <= maxCopiedAttributes && e.probeEffort <= maxProbeEffort
}

// estimateTree stops at the first limit that the page passes.
func estimateTree(body []byte) *treeEstimate {
	e := &treeEstimate{open: openTags{twins: map[string]int{}, doubted: map[string]bool{}}}
	z := html.NewTokenizer(bytes.NewReader(body))
	for at := 0; e.withinLimits(); {
		token := z.Next()
		from := at
		at += len(z.Raw())
		switch token {
		case html.ErrorToken:
			return e
		case html.StartTagToken, html.SelfClosingTagToken:
			name, attributes := readTag(z)
			if tagKinds[name]&rawText != 0 && e.holdsMarkup(name, body[:at], body[at:]) {
				z.NextIsNotRawText()
			}
			e.start(name, attributes)
			e.open.start(name, body[from:at], attributes, token == html.SelfClosingTagToken)
		case html.EndTagToken:
			name, _ := readTag(z)
			e.end(name)
			e.open.end(name)
		case html.CommentToken:
			e.elements++
		case html.TextToken, html.DoctypeToken:
		}
		z.AllowCDATA(e.open.foreign > 0 && bytes.HasPrefix(body[at:], []byte("<![CDATA[")) && !e.readsComment(body[:at], "<![CDATA["))
	}
	return e
}

func readTag(z *html.Tokenizer) (name string, attributes int) {
	text, more := z.TagName()
	for ; more; attributes++ {
		_, _, more = z.TagAttr()
	}
	return string(text), attributes
}

func (e *treeEstimate) start(name string, attributes int) {
	e.widest = max(e.widest, attributes)
	e.elements += 1 + e.open.copies
	e.attributes += attributes + e.open.attributes + e.widest/clearingSpeed
	switch name {
	case "html", "body": // The parser reads the earlier ones' attributes again to merge them.
		e.merged += attributes
		e.attributes += e.merged
	case "template":
		e.template = true
	case "col", "frameset": // Among frames, or a template's columns, the parser skips most tags.
		e.skipping = e.skipping || e.template || name == "frameset"
	}
}

func (e *treeEstimate) end(name string) {
	if name != e.open.justOpened && (name == "p" || name == "br") {
		e.elements++ // Without a start tag, these make an element too.
	}
	e.elements += e.open.copies
	e.attributes += e.open.attributes
}

// holdsMarkup reports whether the parser reads tags in an element that is raw text to the tokenizer.
func (e *treeEstimate) holdsMarkup(name string, before, after []byte) bool {
	if !e.skipping && (name == "noscript" || e.open.justOpened == "svg") {
		return true
	}
	if name != "noscript" && e.open.foreign == 0 {
		return false
	}
	_, next, _ := bytes.Cut(after, []byte("<"))
	sameEitherWay := name != "plaintext" && bytes.HasPrefix(next, []byte("/"+name+">"))
	return !sameEitherWay && e.readsComment(before, "<!--")
}

// readsComment asks the parser itself what an opening means after the part of
// the page that is known to be affordable. In SVG, only the whole tree can tell.
func (e *treeEstimate) readsComment(before []byte, opening string) bool {
	if e.probeEffort += len(before) + effortPerElement*e.elements + e.attributes; !e.withinLimits() {
		return false
	}
	mark := rand.Text()
	root, err := parseTree(io.MultiReader(bytes.NewReader(before), strings.NewReader(opening+mark)))
	if err != nil {
		return false
	}
	for n := range root.Descendants() {
		if n.Type == html.CommentNode && strings.HasSuffix(n.Data, mark) {
			return true
		}
	}
	return false
}

func parseTree(page io.Reader) (*html.Node, error) {
	// Without scripting, the pictures that lazy loaders keep in <noscript> are elements.
	return html.ParseWithOptions(page, html.ParseOptionEnableScripting(false))
}
