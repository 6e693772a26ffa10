package visible

import (
	"slices"
	"strings"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/shopwords"
)

// largestCard is the most lines in a box that shows one of several products.
const largestCard = 70

// repeats counts the boxes that stand beside others of their kind, each with an amount.
type repeats map[repeat]int

// repeat is a kind of box within its parent. With a depth, it counts only those whose first amount lies that deep within them.
type repeat struct {
	parent     *box
	tag, class string
	depth      int
}

func repeatOf(b *box, depth int) repeat {
	// Classes after the first tell of stock, position and id.
	class, _ := htmldoc.CutBefore(strings.TrimSpace(htmldoc.Attr(b.node, "class")), htmldoc.Spaces+"0123456789")
	return repeat{b.parent, b.node.Data, class, depth}
}

func findRepeats(amounts []*amount) repeats {
	found := repeats{}
	for _, a := range amounts {
		for b, depth := a.first.box, 1; b != nil && b.amountDepth == 0 && !b.holdsTitle; b, depth = b.parent, depth+1 {
			if b.amountDepth = depth; b.size() <= largestCard {
				found[repeatOf(b, 0)]++
				found[repeatOf(b, depth)]++
			}
		}
	}
	return found
}

// company is what stands around a line, short of the title.
type company struct {
	// inCard is one of a list of products that each have a page, and inRow one of a list of plans, variants or services.
	inCard, inRow bool
	// besideLinkedPicture may be a lone suggestion.
	besideLinkedPicture bool
}

func (r repeats) companyOf(l *line) (c company) {
	for b := l.box; b != nil && !b.holdsTitle && b.size() <= largestCard; b = b.parent {
		if b.amountDepth == 0 {
			continue
		}
		alike, builtAlike := r[repeatOf(b, 0)], r[repeatOf(b, b.amountDepth)]
		c.inCard = c.inCard || b.size() > 1 && (b.holdsLinkedPicture && (builtAlike > 1 || alike > 2) || b.holdsLink && (builtAlike > 1 && b.holdsPicture && b.size() <= 30 || builtAlike > 2))
		c.inRow = c.inRow || b.size() > 1 && (builtAlike > 2 || builtAlike > 1 && b.holdsAction)
		c.besideLinkedPicture = c.besideLinkedPicture || b.holdsLinkedPicture && b.size() <= 12
	}
	return c
}

// headsList reports whether other products, or a category's sorting and filters, come between the title and any price of its own.
func (p *layout) headsList(amounts []*amount, lists repeats, hasButton bool) bool {
	listed, title := 0, p.titles[0].index
	for _, a := range amounts {
		switch c := lists.companyOf(a.first); {
		case a.first.index < title || a.marks.has(hidden|otherProducts):
		case c.inCard || c.inRow && (c.besideLinkedPicture || a.marks.has(linkAway)):
			listed++
		case a.score > 0 && (listed < 3 || hasButton):
			return slices.ContainsFunc(p.lines[title:a.first.index], func(l *line) bool {
				return l.fromTitle < 60 && !l.has(hidden|prose) && len(l.text) < shortLine/2 && l.says(shopwords.Listing)
			})
		}
	}
	return listed >= 3
}

// linksToModels reports a page that links to many others whose names start with its own.
func (p *layout) linksToModels(name string) bool {
	models := 0
	for _, l := range p.lines[p.titles[0].index:] {
		if name != "" && l.has(linkAway) && !l.has(furniture|otherProducts) && len(l.text) > len(name) && strings.HasPrefix(l.text, name) {
			models++
		}
	}
	return models >= 12
}

// markSuggestions marks the parts that start with a line such as "You may also like".
func (p *layout) markSuggestions() {
	for _, l := range p.lines {
		if len(l.text) > shortLine/2 || l.has(linkAway|control|furniture) || l.box.holdsTitle || !l.says(shopwords.OtherProducts) {
			continue
		}
		for b := l.box; !b.holdsTitle && b.first == l.index; b = b.parent {
			if b.own |= otherProducts; b.size() > 2 {
				break
			}
		}
	}
}
