package visible

import (
	"path"
	"strings"

	"golang.org/x/net/html"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/shopwords"
)

// layout is a page's text in reading order, and the elements around it.
type layout struct {
	lines []*line
	boxes []*box
	// titles are where the product's name stands. Pages repeat it for narrow screens.
	titles []*line

	names marker
	// path is the page's own, and ownName the last part of it.
	path, ownName string
}

// box is an element. Its lines are those from first up to end.
type box struct {
	node       *html.Node
	parent     *box
	first, end int
	own        mark
	// marks adds those of the boxes around it, short of any that holds the title: a wrapper of the whole product says nothing of one part.
	marks mark

	holdsTitle, holdsLink, holdsPicture, holdsLinkedPicture, holdsAction bool
	// amountDepth is how far down its first amount is, or 0.
	amountDepth int
}

func (b *box) size() int { return b.end - b.first }

// line is one piece of text.
type line struct {
	text  string
	box   *box
	index int
	// place counts the lines that a shopper sees, and fromTitle is negative before the nearest title.
	place, fromTitle int

	said      shopwords.Found
	saidKnown bool
}

// shortLine is the most bytes of a label or a badge. A longer line is a sentence.
const shortLine = 90

func (l *line) words() shopwords.Found {
	if !l.saidKnown && len(l.text) <= 2*shortLine {
		l.said, l.saidKnown = shopwords.In(l.text), true
	}
	return l.said
}

func (l *line) says(anyOf shopwords.Meaning) bool { return l.words().Anywhere.Has(anyOf) }

func (l *line) has(anyOf mark) bool { return l.box.marks.has(anyOf) }

func (l *line) hasDigit() bool { return hasDigit(l.text) }

var unreadTags = htmldoc.SetOf("head script style template svg noscript iframe textarea")

func layoutOf(doc *htmldoc.Document) *layout {
	p := &layout{names: marker{}, path: doc.Address.Path, ownName: path.Base(doc.Address.Path)}
	root := &box{node: doc.Tree()}
	p.boxes = append(p.boxes, root)
	p.add(root)
	return p
}

// add lays out what b holds. Boxes without text are not kept.
func (p *layout) add(b *box) {
	for n := b.node.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			p.addLine(b, n.Data)
		case n.Type != html.ElementNode, unreadTags[n.Data]:
		case n.Data == "img":
			b.holdsPicture, b.holdsLinkedPicture = true, b.holdsLinkedPicture || b.marks.has(linkAway)
		case n.FirstChild != nil || n.Data == "input" || n.Data == "button":
			p.addBox(b, n)
		}
	}
	b.end = len(p.lines)
}

func (p *layout) addBox(parent *box, n *html.Node) {
	b := &box{node: n, parent: parent, first: len(p.lines)}
	if n.Data != "body" && n.Data != "html" && n.Data != "main" {
		b.own = p.names.marksOf(n)
	}
	if n.Data == "a" && p.leadsAway(htmldoc.Attr(n, "href")) {
		b.own, b.holdsLink = b.own|linkAway, true
	}
	b.marks, b.holdsAction = parent.marks|b.own, b.own.has(control|heading)
	kept := len(p.boxes)
	p.boxes = append(p.boxes, b)
	if kind := htmldoc.Attr(n, "type"); n.Data == "input" && (kind == "submit" || kind == "button" || kind == "image") {
		b.own |= control
		p.addLine(b, htmldoc.Attr(n, "value")+htmldoc.Attr(n, "alt"))
	}
	p.add(b)
	if b.size() == 0 && b.own.has(control) {
		p.addLine(b, htmldoc.Attr(n, "aria-label")+" "+htmldoc.Attr(n, "title")+" ·") // An icon.
		b.end = len(p.lines)
	}
	if b.size() == 0 {
		p.boxes = p.boxes[:kept]
	}
	parent.holdsLink, parent.holdsAction = parent.holdsLink || b.holdsLink, parent.holdsAction || b.holdsAction
	parent.holdsPicture, parent.holdsLinkedPicture = parent.holdsPicture || b.holdsPicture, parent.holdsLinkedPicture || b.holdsLinkedPicture
}

func (p *layout) addLine(b *box, text string) {
	if text = strings.TrimSpace(text); text == "" {
		return
	}
	if strings.Contains(text, "  ") || strings.Contains(text, "\t") {
		text = htmldoc.Tidy(text, htmldoc.MaxText)
	}
	p.lines = append(p.lines, &line{text: text, box: b, index: len(p.lines)})
}

func (p *layout) leadsAway(href string) bool {
	target, _ := htmldoc.CutBefore(strings.TrimSpace(href), "?#")
	return target != "" && !strings.HasPrefix(target, "javascript") && (len(p.ownName) < 8 || path.Base(target) != p.ownName)
}

// unseenPerLine is how many hidden lines or options keep two things as far apart as one line that is seen.
const unseenPerLine = 5

// anchor measures every line from the nearest title.
func (p *layout) anchor(titles []*line) {
	p.titles = titles
	for _, title := range titles {
		for b := title.box; b != nil; b = b.parent {
			b.holdsTitle = true
		}
	}
	p.markSuggestions()
	for _, b := range p.boxes {
		if b.marks = 0; !b.holdsTitle && b.parent != nil {
			b.marks = b.own | b.parent.marks
		}
	}
	place := 0
	for _, l := range p.lines {
		switch l.place = place / unseenPerLine; {
		case l.has(hidden | choice | forScreenReaders):
			place++
		case len(l.text) > 1:
			place += unseenPerLine
		}
	}
	for _, l := range p.lines {
		for i, title := range titles {
			distance := l.place - title.place
			if l.index < title.index {
				distance = min(distance, -1)
			} else if l != title {
				distance = max(distance, 1)
			}
			if i == 0 || remoteness(distance) < remoteness(l.fromTitle) {
				l.fromTitle = distance
			}
		}
	}
}

// remoteness knows that what belongs to a title mostly follows it.
func remoteness(fromTitle int) int { return max(fromTitle, -3*fromTitle) }

// at is nil beyond the page's ends.
func (p *layout) at(index int) *line {
	if index < 0 || index >= len(p.lines) {
		return nil
	}
	return p.lines[index]
}

// around is the smallest box that holds both lines.
func around(a, b *line) *box {
	outer := a.box
	for b.index < outer.first || b.index >= outer.end {
		outer = outer.parent
	}
	return outer
}

// textOf joins a box's first lines, but for those with any of the marks within it.
func (p *layout) textOf(b *box, without mark) string {
	var parts []string
	for _, l := range p.lines[b.first:min(b.end, b.first+12)] {
		var inside mark
		for inner := l.box; inner != b; inner = inner.parent {
			inside |= inner.own
		}
		if !inside.has(without) {
			parts = append(parts, l.text)
		}
	}
	return htmldoc.Tidy(strings.Join(parts, " "), htmldoc.MaxText)
}
