package pointing

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"shelfmap/internal/reader/htmldoc"
)

const (
	// mostTried bounds the selectors that are run on a page, and mostRules those that are kept.
	mostTried, mostRules = 500, 60
	// mostLevels is how far above an element a name for its surroundings is looked for.
	mostLevels = 12
	// namesField is the least score of a name that says what the field is, with no word of a passing state.
	namesField = 2.5
)

// best sorts rules by score, and keeps the first of each selector, up to a limit.
func best(rules []Rule, limit int) []Rule {
	slices.SortStableFunc(rules, func(a, b Rule) int { return cmp.Compare(b.Score, a.Score) })
	seen := map[string]bool{}
	rules = slices.DeleteFunc(rules, func(r Rule) bool {
		again := seen[r.Selector]
		seen[r.Selector] = true
		return again
	})
	return rules[:min(len(rules), limit)]
}

// rulesFor gives the selectors that read the value on this page. None of them counts positions.
func (p page) rulesFor(target *html.Node, value string) (rules []Rule) {
	var guesses []Rule
	// An element around the target that gives the same value may be better named, and may hold a sale price just as well.
	for n, steps := target, 0; n != nil && n.Data != "body" && steps < 6 && p.Of(n) == p.Of(target); n, steps = n.Parent, steps+1 {
		for _, guess := range p.guessesFor(n, n == target) {
			guesses = append(guesses, Rule{guess.Selector, guess.Score - 0.2*float64(steps)})
		}
	}
	for _, guess := range best(append(guesses, p.statedPrices(value)...), mostTried) {
		values := p.Values(guess.Selector)
		if p.taken(values) != value {
			continue
		}
		// A rule that is right only because its match comes first leans on position after all.
		if !p.takesAll() && slices.ContainsFunc(values, func(other string) bool { return other != value }) {
			guess.Score -= 2.5
		}
		rules = append(rules, guess)
	}
	return best(append(rules, p.underEitherName(target, value)...), mostRules)
}

// underEitherName joins an element's class and one of its attributes, where each names the field and gives only this value.
// A shop's other layouts, and its next design, often keep just one of the two.
func (p page) underEitherName(target *html.Node, value string) []Rule {
	for n := target; n != nil && n.Data != "body" && p.Of(n) == value; n = n.Parent {
		names := slices.DeleteFunc(p.namesOf(n), func(name Rule) bool {
			return name.Score < namesField || !p.isFieldName(name.Selector) || !slices.Equal(slices.Compact(p.Values(name.Selector)), []string{value})
		})
		if other := slices.IndexFunc(names, func(name Rule) bool { return isClass(name) != isClass(names[0]) }); other > 0 {
			return []Rule{{names[0].Selector + ", " + names[other].Selector, names[0].Score + 0.01}}
		}
	}
	return nil
}

func isClass(name Rule) bool {
	return strings.HasPrefix(name.Selector, ".") || strings.HasPrefix(name.Selector, "[class")
}

// guessesFor names an element by itself, by its neighbour, and within each of the elements around it.
// One around the target must have a name of its own, or on another page it may hold any other amount too.
func (p page) guessesFor(n *html.Node, isTarget bool) []Rule {
	own := append(p.namesOf(n), p.labelsOf(n)...)
	if len(own) == 0 && !isTarget {
		return nil
	}
	guesses := slices.Concat(own, p.neighboursOf(n))
	guesses = append(guesses, Rule{tagOf(n), -3})
	path := tagOf(n)
	for up, level := n.Parent, 0; up != nil && up.Type == html.ElementNode && up.Data != "body" && level < mostLevels; up, level = up.Parent, level+1 {
		around := p.namesOf(up)
		if level < 2 {
			around = append(around, p.labelsOf(up)...)
		}
		// Below the anchors that follow, an exact path would be a position in all but name.
		named := len(around)
		if slices.ContainsFunc(slices.Collect(up.ChildNodes()), func(child *html.Node) bool { return child.Type == html.ElementNode && child.Data == "h1" }) {
			around = append(around, Rule{tagOf(up) + ":haschild(h1)", 1})
		}
		if level < 4 {
			around = append(around, p.neighboursOf(up)...)
		}
		for i, outer := range around {
			far := 0.05 * float64(level)
			for _, name := range own {
				// Each name is one more that must last, so surroundings only ever cost, and poor ones cost more.
				guesses = append(guesses, Rule{outer.Selector + " " + name.Selector, name.Score + min(0.5*(outer.Score-2), 0) - 0.015*float64(len(outer.Selector)) - far})
			}
			guesses = append(guesses, Rule{outer.Selector + " " + tagOf(n), outer.Score - 1.2 - 6*far})
			if level < 3 && i < named {
				guesses = append(guesses, Rule{outer.Selector + " > " + path, outer.Score - 1.3 - 8*far})
			}
		}
		path = tagOf(up) + " > " + path
	}
	return guesses
}

// neighboursOf names an element by the one before it. Where all classes are generated, the heading is all there is to go by.
func (p page) neighboursOf(n *html.Node) (names []Rule) {
	before := previousElement(n)
	if before == nil {
		return nil
	}
	for _, name := range p.namesOf(before) {
		names = append(names, Rule{name.Selector + " + " + tagOf(n), min(name.Score, 2.5) - 2})
	}
	if before.Data != "h1" && holdsHeading(before) {
		names = append(names, Rule{tagOf(before) + ":has(h1) + " + tagOf(n), 0.5})
	}
	return names
}

// statedPrices are the tags in which the page tells programs the same price.
// They come after a well-named element, since some shops leave the full price there during a sale.
func (p page) statedPrices(value string) (rules []Rule) {
	if !strings.EqualFold(p.field.Name, "price") {
		return nil
	}
	for _, n := range p.elements {
		if n.Data != "meta" || p.Of(n) != value {
			continue
		}
		if htmldoc.Attr(n, "itemprop") == "price" {
			rules = append(rules, Rule{`meta[itemprop="price"]`, 1})
		}
		if property := htmldoc.Attr(n, "property"); property == "product:price:amount" || property == "og:price:amount" {
			rules = append(rules, Rule{`meta[property="` + property + `"]`, 1})
		}
	}
	return rules
}
