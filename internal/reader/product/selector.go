package product

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"shelfmap/internal/reader/htmldoc"
)

const maxSelector = 500

// SelectorError says why a field's selector cannot be used.
type SelectorError struct{ Field, Reason string }

func (e *SelectorError) Error() string { return fmt.Sprintf("Field %q: %s", e.Field, e.Reason) }

// selector picks elements, and optionally one of their attributes.
type selector struct {
	group     cascadia.SelectorGroup
	attribute string
}

var attributeSuffix = regexp.MustCompile(`\s*@([A-Za-z_][\w:.-]*)$`)

func compileSelector(field, text string) (*selector, error) {
	s := new(selector)
	text = strings.TrimSpace(text)
	if match := attributeSuffix.FindStringSubmatch(text); match != nil {
		text, s.attribute = strings.TrimSuffix(text, match[0]), strings.ToLower(match[1])
	}
	switch {
	case text == "":
		return nil, &SelectorError{field, "The selector is empty. Type one such as .price or h1."}
	case len(text) > maxSelector:
		return nil, &SelectorError{field, fmt.Sprintf("The selector is longer than %d characters. Use a shorter one.", maxSelector)}
	case strings.HasPrefix(text, "/"):
		return nil, &SelectorError{field, "This looks like XPath. Use a CSS selector, such as .price or h1."}
	}
	var err error
	if s.group, err = cascadia.ParseGroup(text); err != nil {
		return nil, &SelectorError{field, "This is not a CSS selector. Check its brackets and quotes; it should look like .price or img.main@src."}
	}
	return s, nil
}

// maxMatches bounds the elements tried for one field's value.
const maxMatches = 50

// all looks no further than its caller does, and not into templates, which a page does not show.
func (s *selector) all(root *html.Node) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		for n := range htmldoc.Elements(root, func(n *html.Node) bool { return n.Data == "template" }) {
			if s.group.Match(n) && !yield(n) {
				return
			}
		}
	}
}

// candidates lists the first matches that can give a value: text must be visible.
func (s *selector) candidates(root *html.Node) []*html.Node {
	var found []*html.Node
	tried := 0
	for n := range s.all(root) {
		if s.readsAttribute(n) || !htmldoc.IsHiddenWithin(n) {
			found = append(found, n)
		}
		if tried++; tried == maxMatches {
			break
		}
	}
	return found
}

func (s *selector) readsAttribute(n *html.Node) bool {
	return s.attribute != "" || n.Data == "meta" || n.Data == "img"
}

func (s *selector) value(d *document, n *html.Node) string {
	switch {
	case s.attribute == "href", s.attribute == "src":
		return d.Absolute(htmldoc.Attr(n, s.attribute))
	case s.attribute != "", n.Data == "meta":
		return htmldoc.Tidy(htmldoc.Attr(n, cmp.Or(s.attribute, "content")), htmldoc.MaxLongText)
	case n.Data == "img":
		return d.Absolute(htmldoc.PictureOf(n))
	}
	return visibleText(n)
}

// link reads an address from n, or from the first link in or around it.
func (s *selector) link(n *html.Node) string {
	if s.attribute != "" {
		return htmldoc.Attr(n, s.attribute)
	}
	if htmldoc.HasAttr(n, "href") {
		return htmldoc.Attr(n, "href")
	}
	for inner := range htmldoc.Elements(n, htmldoc.IsUnseen) {
		if inner.Data == "a" {
			return htmldoc.Attr(inner, "href")
		}
	}
	for outer := range n.Ancestors() {
		if outer.Data == "a" {
			return htmldoc.Attr(outer, "href")
		}
	}
	return ""
}
