package visible

import (
	"strings"
	"unicode"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/shopwords"
)

const (
	maxTitles        = 4
	maxTitleHeadings = 200
	// manyTopHeadings is the number of h1s beyond which the tag says little.
	manyTopHeadings = 6
	// leastTitleScore is reached by an h1, or by a line that is the page's name.
	leastTitleScore = 1
)

// findTitles picks the headings, or else the lines, that say what the page's markup and its tab call it.
func (p *layout) findTitles(names []string) (titles []*line, text string) {
	var known []map[string]bool
	for _, name := range names {
		if words := wordsOf(name); len(words) > 0 {
			known = append(known, words)
		}
	}
	best, headings := 0.0, 0
	consider := func(l *line, title string, score float64) {
		switch score += 3 * resemblance(wordsOf(title), known); {
		case score < leastTitleScore, title == "":
		case strings.EqualFold(title, text) && score > best-1.2 && len(titles) < maxTitles && titles[len(titles)-1] != l:
			titles, best = append(titles, l), max(best, score)
		case score > best:
			titles, text, best = []*line{l}, title, score
		}
	}
	tops := 0
	for _, b := range p.boxes {
		tops += int(when(b.own.has(topHeading), 1))
	}
	for _, b := range p.boxes {
		if (b.own.has(topHeading) || (b.own.has(heading) || b.isProductName()) && headings < maxTitleHeadings) && b.size() > 0 {
			headings++
			consider(p.lines[b.first], p.textOf(b, hidden|namedSKU|namedPrice), titleScore(b)+when(b.own.has(topHeading) && tops > manyTopHeadings, -1.3))
		}
	}
	for _, l := range p.lines {
		if len(l.text) > 3 && !l.has(heading|linkAway) && l.box.node.Data != "li" && isMostOfAny(names, l.text) {
			consider(l, l.text, titleScore(l.box))
		}
	}
	return titles, text
}

func (b *box) isProductName() bool {
	return b.own.has(namedTitle) && b.own.has(namedProduct) && b.size() <= 3
}

// firstButton stands in for the title of a page that has none.
func (p *layout) firstButton() []*line {
	for _, l := range p.lines {
		if len(l.text) <= shortLine/2 && !l.has(hidden|furniture|otherProducts) && l.says(shopwords.Buy) {
			return []*line{l}
		}
	}
	return nil
}

// callsItselfProduct reports whether the title, or a box close around it, is named as a product's.
func (p *layout) callsItselfProduct() bool {
	for b, depth := p.titles[0].box, 0; b != nil && depth < 4; b, depth = b.parent, depth+1 {
		if b.own.has(namedProduct) {
			return true
		}
	}
	return false
}

func titleScore(b *box) (score float64) {
	switch {
	case b.own.has(topHeading):
		score = 1.6
	case b.isProductName():
		score = -0.3
	case b.own.has(heading | namedTitle):
		score = -0.7
	default:
		score = -1.5
	}
	if b.marks.has(linkAway) || b.holdsLink && b.size() == 1 {
		score -= 0.7
	}
	if b.marks.has(hidden | furniture | otherProducts) {
		score -= 0.3
	}
	return score
}

func isMostOfAny(names []string, text string) bool {
	for _, name := range names {
		if len(text) <= len(name) && 3*len(text) > len(name) && (strings.EqualFold(name[:len(text)], text) || strings.Contains(name, text)) {
			return true
		}
	}
	return false
}

func wordsOf(text string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		words[word] = true
	}
	return words
}

// resemblance runs from 0 to 1. A tab's title adds the shop's name and slogan, so words missing from a heading count less than words added.
func resemblance(words map[string]bool, names []map[string]bool) (best float64) {
	for _, name := range names {
		shared := 0.0
		for word := range words {
			if name[word] {
				shared++
			}
		}
		best = max(best, shared/(0.65*float64(len(words))+0.35*float64(len(name))))
	}
	return best
}

// namesOf lists what a page is called outside its body.
func namesOf(doc *htmldoc.Document, marked string) []string {
	return []string{marked, htmldoc.Clean(doc.Meta["og:title"]), doc.Title}
}
