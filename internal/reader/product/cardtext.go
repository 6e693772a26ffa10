package product

import (
	"cmp"
	"slices"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/pricetext"

	"golang.org/x/net/html"
)

func (d *document) describeCard(c card) Product {
	var links []*html.Node
	for _, n := range slices.AppendSeq([]*html.Node{c.node}, htmldoc.Elements(c.node, htmldoc.IsUnseen)) {
		if n.Data == "a" && d.Absolute(htmldoc.Attr(n, "href")) == c.link {
			links = append(links, n)
		}
	}
	p := Product{Name: cardName(c.node, links), Image: d.Absolute(firstPicture(c.node))}
	if c.price != nil {
		box := c.price
		if isStruck(box) || struckTags[box.Parent.Data] {
			box = box.Parent
		}
		// Two amounts with nothing to tell them apart are left to the product's page.
		if shown := paidPrice(box, ""); shown.High.Valid || amountsIn(priceText(box)) == 1 {
			p.Price, p.OldPrice, p.HighPrice, p.Currency = shown.Price, shown.Old, shown.High, shown.Sign.Code()
		}
	}
	return p
}

func amountsIn(text string) int {
	distinct := map[string]bool{}
	for _, f := range pricetext.Figures(text, "") {
		if !f.IsDiscount() {
			distinct[f.Amount.String()] = true
		}
	}
	return len(distinct)
}

// cardName tries the title, the links' own words, and the picture's description.
func cardName(card *html.Node, links []*html.Node) string {
	var heading, title, alt string
	seen := 0
	for n := range htmldoc.Elements(card, htmldoc.IsHidden) {
		if seen++; seen > maxCardElements {
			break
		}
		switch {
		case n.Data == "img":
			alt = cmp.Or(alt, htmldoc.Attr(n, "alt"))
		case headingTags[n.Data] && heading == "":
			heading = visibleText(n)
		case title == "" && nameClass.MatchString(htmldoc.Attr(n, "class")):
			title = visibleText(n)
		}
	}
	if links == nil {
		links = []*html.Node{card}
	}
	name := cmp.Or(heading, title)
	for _, a := range links {
		if name == "" {
			name = cmp.Or((&textReader{skip: isPriceOrHidden}).read(a), htmldoc.Attr(a, "title"), htmldoc.Attr(a, "aria-label"))
		}
	}
	return htmldoc.Tidy(cmp.Or(name, alt), htmldoc.MaxText)
}

func isPriceOrHidden(n *html.Node) bool {
	return htmldoc.IsHidden(n) || n.FirstChild != nil && n.FirstChild.Type == html.TextNode && showsMoney(n.FirstChild.Data)
}

func firstPicture(box *html.Node) string {
	for n := range htmldoc.Elements(box, htmldoc.IsUnseen) {
		if n.Data == "img" && htmldoc.PictureOf(n) != "" {
			return htmldoc.PictureOf(n)
		}
	}
	return ""
}
