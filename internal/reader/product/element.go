package product

import (
	"regexp"
	"strings"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/pricetext"

	"github.com/shopspring/decimal"
	"golang.org/x/net/html"
)

// maxTextNodes bounds the reading of one element's text.
const maxTextNodes = 2000

var (
	struckTags = htmldoc.SetOf("del s strike")
	inlineTags = htmldoc.SetOf("a abbr b bdi bdo em font i ins mark small span strong sub sup u")

	struckClass = regexp.MustCompile(`(?i)(?:^|[\s_-])(?:(?:old|was|list|original|rrp)[_-]*price(?:$|[\s_]|-price)|` +
		`price[_-]+(?:old|was|rrp|non-sale|compare)|compare[_-]?(?:at|price)|line-through|strike)`)
)

func isStruck(n *html.Node) bool {
	class := htmldoc.Attr(n, "class")
	// Shopware marks the price paid with "with-list-price".
	return struckTags[n.Data] || strings.Contains(htmldoc.Attr(n, "style"), "line-through") ||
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
	return htmldoc.Tidy(r.out.String(), htmldoc.MaxLongText)
}

func (r *textReader) children(parent *html.Node) {
	for n := parent.FirstChild; n != nil && r.nodes < maxTextNodes && r.out.Len() < 8*htmldoc.MaxLongText; n = n.NextSibling {
		r.nodes++
		switch {
		case n.Type == html.TextNode:
			r.out.WriteString(n.Data[:min(len(n.Data), 8*htmldoc.MaxLongText)])
		case n.Type != html.ElementNode:
		case r.skip(n) || n.Data == "noscript":
			r.out.WriteByte(' ')
		case r.cents && isCents(n):
			r.out.WriteString(pricetext.CentsMark)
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
	return n.FirstChild != nil && (n.Data == "sup" || centsClass.MatchString(htmldoc.Attr(n, "class"))) && centsText.MatchString(n.FirstChild.Data)
}

// startsAmount keeps neighbouring amounts, which only a style sheet sets apart, from running together.
func startsAmount(n *html.Node) bool {
	return n.FirstChild != nil && wholePrice.MatchString(n.FirstChild.Data)
}

func visibleText(n *html.Node) string { return (&textReader{skip: htmldoc.IsHidden}).read(n) }

// priceText leaves out struck-through parts, and the sentences for screen readers that repeat them.
func priceText(n *html.Node) string {
	skip := func(n *html.Node) bool {
		return htmldoc.IsHidden(n) || isStruck(n) || strings.Contains(htmldoc.Attr(n, "class"), "screen-reader-text")
	}
	return (&textReader{skip: skip, cents: true}).read(n)
}

func wholePriceText(n *html.Node) string {
	return (&textReader{skip: htmldoc.IsHidden, cents: true}).read(n)
}

// struckAmount is the first struck-through price inside box.
func struckAmount(box *html.Node, currency string) decimal.NullDecimal {
	seen := 0
	for n := range htmldoc.Elements(box, htmldoc.IsHidden) {
		if seen++; seen > 100 {
			break
		}
		if isStruck(n) {
			seen += 20
			if old := pricetext.Read(wholePriceText(n), currency).Former(); old.Valid {
				return old
			}
		}
	}
	return noPrice
}
