package htmldoc

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	unseenTags    = SetOf("script style template svg")
	hiddenClasses = SetOf("hidden hide d-none is-hidden u-hidden invisible ng-hide aok-hidden a-hidden")

	hiddenStyle = regexp.MustCompile(`(?i)display\s*:\s*none|visibility\s*:\s*hidden`)
	shownAgain  = regexp.MustCompile(`\b(?:(?:sm|md|lg|xl):|d-(?:sm|md|lg|xl)-)(?:block|flex|inline|grid)`)
)

func Attr(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func HasAttr(n *html.Node, key string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
}

// Elements walks below root in page order, leaving out whole any that skip refuses.
func Elements(root *html.Node, skip func(*html.Node) bool) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) { walk(root, skip, yield) }
}

func walk(parent *html.Node, skip, yield func(*html.Node) bool) bool {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if n.Type == html.ElementNode && !skip(n) && (!yield(n) || !walk(n, skip, yield)) {
			return false
		}
	}
	return true
}

func IsUnseen(n *html.Node) bool { return unseenTags[n.Data] }

// IsHidden knows no style sheet, only attributes and the usual class names.
func IsHidden(n *html.Node) bool {
	return IsUnseen(n) || HasAttr(n, "hidden") && !IsStreamed(n) || StyleHides(Attr(n, "style")) || ClassHides(Attr(n, "class"))
}

// IsStreamed reports a part that React sends hidden, and shows as soon as it has arrived.
func IsStreamed(n *html.Node) bool { return strings.HasPrefix(Attr(n, "id"), "S:") }

// StyleHides reads a style attribute.
func StyleHides(style string) bool {
	return (strings.Contains(style, "none") || strings.Contains(style, "hidden")) && hiddenStyle.MatchString(style)
}

// ClassHides reads a class attribute. What wider screens show again is not hidden.
func ClassHides(classes string) bool {
	for class := range strings.FieldsSeq(classes) {
		if hiddenClasses[class] {
			return !shownAgain.MatchString(classes)
		}
	}
	return false
}

// IsHiddenWithin overlooks the body, which some shops hide until their scripts have run.
func IsHiddenWithin(n *html.Node) bool {
	for ; n != nil && n.Data != "body"; n = n.Parent {
		if IsHidden(n) {
			return true
		}
	}
	return false
}

// PictureOf prefers what a lazy loader would put in place of its placeholder.
func PictureOf(img *html.Node) string {
	for _, key := range []string{"data-src", "data-lazy-src", "data-original", "src", "data-srcset", "srcset"} {
		value := strings.TrimSpace(Attr(img, key))
		if strings.HasSuffix(key, "srcset") {
			value, _ = CutBefore(value, Spaces)
			value = strings.TrimSuffix(value, ",")
		}
		if value != "" && !strings.HasPrefix(value, "data:") && !strings.Contains(value, "{width}") {
			return value
		}
	}
	return ""
}
