package product

import (
	"cmp"
	"slices"
	"strings"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/pricetext"

	"golang.org/x/net/html"
)

// maxCardElements tells a card from a section that happens to hold one link.
const maxCardElements = 400

// card is an element that shows one product.
type card struct {
	node  *html.Node
	link  string
	shape string
	price *html.Node
}

// contents is what lies within an element.
type contents struct {
	elements int
	cards    int
	links    []link // At most maxCardLinks.
	price    *html.Node
	picture  bool
}

type link struct {
	addr   string
	weight int
}

const maxCardLinks = 30

type cardFinder struct {
	doc   *document
	cards []card
}

// cards finds the repeated elements with a link and a price, or failing that a picture.
func (d *document) cards() []Item {
	withPrice, withPicture := cardFinder{doc: d}, cardFinder{doc: d}
	withPrice.search(d.Tree(), true)
	cards := commonest(withPrice.cards)
	if len(cards) == 0 {
		withPicture.search(d.Tree(), false)
		cards = slices.DeleteFunc(withPicture.cards, func(c card) bool { return isSectionPath(c.link) })
		if cards = commonest(cards); len(cards) < 2 {
			return nil
		}
	}
	var list itemList
	for _, c := range cards {
		if list.wants(c.link) {
			list.add(c.link, d.describeCard(c), SourceCSS)
		}
	}
	return list.items
}

// search records the smallest elements that hold both a link and the evidence,
// and then their siblings of the same kind, which may show no price.
func (f *cardFinder) search(n *html.Node, needPrice bool) contents {
	c := contents{elements: 1, picture: n.Data == "img"}
	start := len(f.cards)
	var parts []part
	for child := range n.ChildNodes() {
		if child.Type == html.TextNode && c.price == nil && showsMoney(child.Data) {
			c.price = n
		}
		if child.Type == html.ElementNode && !isFurniture(child) {
			from := len(f.cards)
			inner := f.search(child, needPrice)
			c.absorb(inner)
			parts = append(parts, part{child, inner, from})
		}
	}
	if c.elements < 60 && len(c.links) == 0 && strings.Contains(strings.ToLower(htmldoc.Attr(n, "class")), "price") && n.FirstChild != nil {
		c.price = n
	}
	if n.Data == "a" && !actionClass.MatchString(htmldoc.Attr(n, "class")) {
		if addr := f.doc.productLink(htmldoc.Attr(n, "href")); addr != "" {
			c.links = append(c.links, link{addr, linkWeight(n, c.picture)})
		}
	}
	switch evidence := c.price != nil || !needPrice && c.picture; {
	case c.cards > 0:
		f.regroup(start, parts)
	case evidence && len(c.links) > 0 && c.elements <= maxCardElements && n.Data != "main" && n.Data != "body" && n.Parent != nil && n.Data != "html":
		f.cards = append(f.cards, card{n, mainLink(c.links), shapeOf(n), c.price})
		c.cards = 1
	}
	return c
}

// part is a child element, whose cards start at from.
type part struct {
	node *html.Node
	contents
	from int
}

// regroup widens each card to the child of the grid that holds it, and adds the grid's other children of that kind.
func (f *cardFinder) regroup(start int, parts []part) {
	kinds := map[string]int{}
	for _, p := range parts {
		if p.cards == 1 && p.elements <= maxCardElements {
			kinds[kindOf(p.node)]++
		}
	}
	if !slices.ContainsFunc(parts, func(p part) bool { return kinds[kindOf(p.node)] > 1 }) {
		return
	}
	found := slices.Clone(f.cards[start:])
	f.cards = f.cards[:start]
	for i, p := range parts {
		end := start + len(found)
		if i+1 < len(parts) {
			end = parts[i+1].from
		}
		sibling := kinds[kindOf(p.node)] > 1 && p.elements <= maxCardElements && len(p.links) > 0
		if sibling && (p.cards == 1 || p.cards == 0 && p.picture && !isSectionPath(mainLink(p.links))) {
			f.cards = append(f.cards, card{p.node, mainLink(p.links), shapeOf(p.node), p.price})
		} else {
			f.cards = append(f.cards, found[p.from-start:end-start]...)
		}
	}
}

func (c *contents) absorb(inner contents) {
	c.elements += inner.elements
	c.cards += inner.cards
	c.links = append(c.links, inner.links[:max(0, min(len(inner.links), maxCardLinks-len(c.links)))]...)
	c.price, c.picture = cmp.Or(c.price, inner.price), c.picture || inner.picture
}

func showsMoney(text string) bool {
	text = strings.TrimSpace(text)
	if len(text) > 30 || !strings.ContainsAny(text, "0123456789") {
		return false
	}
	return slices.ContainsFunc(pricetext.Figures(text, ""), func(f pricetext.Figure) bool { return f.Sign != nil && len(f.Before) < 8 })
}

// linkWeight favours the picture and the title over a card's brand or category.
func linkWeight(a *html.Node, picture bool) int {
	if picture || headingTags[a.Parent.Data] || nameClass.MatchString(htmldoc.Attr(a, "class")+htmldoc.Attr(a.Parent, "class")) {
		return 3
	}
	return 1
}

func mainLink(links []link) string {
	totals, best := map[string]int{}, links[0].addr
	for _, l := range links {
		if !isSectionPath(l.addr) {
			totals[l.addr] += l.weight
		}
		if totals[l.addr] > totals[best] {
			best = l.addr
		}
	}
	return best
}

// kindOf is a tag with its first class; later ones tell of stock, position and id.
func kindOf(n *html.Node) string {
	class, _ := htmldoc.CutBefore(strings.TrimSpace(htmldoc.Attr(n, "class")), htmldoc.Spaces+"0123456789")
	if n.Data == "li" {
		class = ""
	}
	return n.Data + "." + class
}

func shapeOf(n *html.Node) string { return kindOf(n.Parent) + ">" + kindOf(n) }

// commonest keeps the cards of the page's main grid, and of any laid out like it.
func commonest(cards []card) []card {
	counts, best := map[string]int{}, ""
	for _, c := range cards {
		if counts[c.shape]++; counts[c.shape] > counts[best] {
			best = c.shape
		}
	}
	return slices.DeleteFunc(cards, func(c card) bool { return c.shape != best })
}
