package product

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"
	"golang.org/x/net/html"
)

// maxTextNodes bounds the reading of one element's text.
const maxTextNodes = 2000

var (
	unseenTags    = setOf("script style template svg")
	hiddenClasses = setOf("hidden hide d-none is-hidden u-hidden invisible")
	struckTags    = setOf("del s strike")
	inlineTags    = setOf("a abbr b bdi bdo em font i ins mark small span strong sub sup u")

	hiddenStyle = regexp.MustCompile(`(?i)display\s*:\s*none|visibility\s*:\s*hidden`)
	shownAgain  = regexp.MustCompile(`\b(?:(?:sm|md|lg|xl):|d-(?:sm|md|lg|xl)-)(?:block|flex|inline|grid)`)
	struckClass = regexp.MustCompile(`(?i)(?:^|[\s_-])(?:(?:old|was|list|original|rrp)[_-]*price(?:$|[\s_]|-price)|` +
		`price[_-]+(?:old|was|rrp|non-sale|compare)|compare[_-]?(?:at|price)|line-through|strike)`)
)

func attr(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func hasAttr(n *html.Node, key string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
}

// elements walks below root in page order, leaving out whole any that skip refuses.
func elements(root *html.Node, skip func(*html.Node) bool) iter.Seq[*html.Node] {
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

func isUnseen(n *html.Node) bool { return unseenTags[n.Data] }

// isHidden knows no style sheet, only attributes and the usual class names.
func isHidden(n *html.Node) bool {
	if isUnseen(n) || hasAttr(n, "hidden") || hiddenStyle.MatchString(attr(n, "style")) {
		return true
	}
	for class := range strings.FieldsSeq(attr(n, "class")) {
		if hiddenClasses[class] {
			return !shownAgain.MatchString(attr(n, "class"))
		}
	}
	return false
}

// isHiddenWithin overlooks the body, which some shops hide until their scripts have run.
func isHiddenWithin(n *html.Node) bool {
	for ; n != nil && n.Data != "body"; n = n.Parent {
		if isHidden(n) {
			return true
		}
	}
	return false
}

func isStruck(n *html.Node) bool {
	class := attr(n, "class")
	// Shopware marks the price paid with "with-list-price".
	return struckTags[n.Data] || strings.Contains(attr(n, "style"), "line-through") ||
		class != "" && struckClass.MatchString(class) && !strings.Contains(class, "with-") && !strings.Contains(class, "has-")
}

// textReader gathers an element's text as it would be laid out.
type textReader struct {
	out   strings.Builder
	skip  func(*html.Node) bool
	cents bool
	nodes int
}

func (r *textReader) read(parent *html.Node) string {
	r.children(parent)
	return tidy(r.out.String(), maxExtraText)
}

func (r *textReader) children(parent *html.Node) {
	for n := parent.FirstChild; n != nil && r.nodes < maxTextNodes && r.out.Len() < 8*maxExtraText; n = n.NextSibling {
		r.nodes++
		switch {
		case n.Type == html.TextNode:
			r.out.WriteString(n.Data[:min(len(n.Data), 8*maxExtraText)])
		case n.Type != html.ElementNode:
		case r.skip(n) || n.Data == "noscript":
			r.out.WriteByte(' ')
		case r.cents && isCents(n):
			r.out.WriteString(centsMark)
			r.children(n)
		case inlineTags[n.Data] && (!r.cents || !startsAmount(n)):
			r.children(n)
		default:
			r.out.WriteByte(' ')
			r.children(n)
			r.out.WriteByte(' ')
		}
	}
}

var (
	centsClass = regexp.MustCompile(`(?i)cents|fraction|decimals?\b`)
	centsText  = regexp.MustCompile(`^\s*[.,]?\d\d(?:\D|$)`)
	wholePrice = regexp.MustCompile(`^\s*(?:\p{Sc}\s*\d|-?\d+\s*%|\d+[.,]\d\d\b)`)
)

func isCents(n *html.Node) bool {
	return n.FirstChild != nil && (n.Data == "sup" || centsClass.MatchString(attr(n, "class"))) && centsText.MatchString(n.FirstChild.Data)
}

// startsAmount keeps neighbouring amounts, which only a style sheet sets apart, from running together.
func startsAmount(n *html.Node) bool {
	return n.FirstChild != nil && wholePrice.MatchString(n.FirstChild.Data)
}

func visibleText(n *html.Node) string { return (&textReader{skip: isHidden}).read(n) }

// priceText leaves out struck-through parts, and the sentences for screen readers that repeat them.
func priceText(n *html.Node) string {
	skip := func(n *html.Node) bool {
		return isHidden(n) || isStruck(n) || strings.Contains(attr(n, "class"), "screen-reader-text")
	}
	return (&textReader{skip: skip, cents: true}).read(n)
}

func wholePriceText(n *html.Node) string { return (&textReader{skip: isHidden, cents: true}).read(n) }

// struckAmount is the first struck-through price inside box.
func struckAmount(box *html.Node, currency string) decimal.NullDecimal {
	seen := 0
	for n := range elements(box, isHidden) {
		if seen++; seen > 100 {
			break
		}
		if isStruck(n) {
			seen += 20
			if old := readDisplay(wholePriceText(n), currency).former(); old.Valid {
				return old
			}
		}
	}
	return noPrice
}

// pictureOf prefers what a lazy loader would put in place of its placeholder.
func pictureOf(img *html.Node) string {
	for _, key := range []string{"data-src", "data-lazy-src", "data-original", "src", "data-srcset", "srcset"} {
		value := strings.TrimSpace(attr(img, key))
		if strings.HasSuffix(key, "srcset") {
			value, _ = cutBefore(value, spaces)
			value = strings.TrimSuffix(value, ",")
		}
		if value != "" && !strings.HasPrefix(value, "data:") && !strings.Contains(value, "{width}") {
			return value
		}
	}
	return ""
}
