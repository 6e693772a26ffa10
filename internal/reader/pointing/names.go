package pointing

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"shelfmap/internal/reader/htmldoc"
)

var (
	plainName  = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)
	plainValue = regexp.MustCompile(`^[\w:./ -]{1,60}$`)
	wordOfName = regexp.MustCompile(`[A-Z]+[a-z]*|[a-z]+`)
	// generated matches the prefixes of styling tools, and digits that are a hash or a record's number.
	generated = regexp.MustCompile(`^(?:css|sc|jsx|jss|svelte|emotion|astro|ng|data-v|tw)-|\d{3}|\d[A-Za-z]|[A-Za-z]{2}\d\d|^_+\d|^[A-Za-z]{1,3}\d+$`)
	// moduleName is a class that a bundler has given a hash, as in Product_price__3xYz1.
	moduleName = regexp.MustCompile(`^(.{4,}?(?:__|--|_|-))[A-Za-z0-9_-]{5,8}$`)
	// shortHash is a bundler's five characters of base64, which may hold a dash. A capital inside tells it from a word.
	shortHash = regexp.MustCompile(`(?:--|__)[\w-]([\w-]{4})$`)

	// passingWords say what state a product is in, so its neighbour may lack them.
	passingWords = htmldoc.SetOf(`sale special discount discounted reduced promo promotion deal offer new regular normal active selected
		open loaded is has with no not on in out instock outofstock available red green first last odd even simple variable configurable cat tag`)
	// layoutWords say how an element looks, which any other may too.
	layoutWords = htmldoc.SetOf(`col row grid flex clearfix clear container wrapper wrap inner outer left right center pull float block inline
		bold strong font text size color xs sm md lg xl small medium large big m mt mb ml mr mx my p pt pb pl pr px py w h d u align justify
		items relative absolute nowrap margin padding spacing border bg column columns cell span hidden visible mobile desktop`)
	productWords = htmldoc.SetOf("product pdp buy buybox main detail details summary info current final actual primary")
	otherWords   = htmldoc.SetOf("related similar upsell recommended recommendations carousel slider sticky cart basket")

	namingAttributes = htmldoc.SetOf(`itemprop property data-testid data-test data-test-id data-qa data-cy data-hook data-role
		data-auto data-automation data-automation-id data-component data-price-type data-ui-id data-name data-th data-label rel`)
	meaningfulTags = map[string]float64{"h1": 4, "main": 1.5, "article": 0.5, "form": 0.3, "h2": 0.3, "table": 0.3, "dl": 0.3}
)

// isLasting reports a name that a person wrote, and that is not one record's.
func isLasting(name string) bool {
	if end := shortHash.FindStringSubmatch(name); end != nil && end[1] != strings.ToLower(end[1]) {
		return false
	}
	return plainName.MatchString(name) && len(name) <= 60 && !generated.MatchString(name) &&
		!slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' }), isGibberish)
}

// isGibberish reports letters that change case too often, or lack vowels, to be words.
func isGibberish(part string) bool {
	words := wordOfName.FindAllString(part, -1)
	return len(words) > 1 && len(part) <= 3*len(words) && len(part) > 3 ||
		slices.ContainsFunc(words, func(word string) bool {
			return len(word) > 4 && !strings.ContainsAny(strings.ToLower(word), "aeiouy") ||
				len(words) > 1 && len(word) > 2 && word[1] < 'a' && word[len(word)-1] >= 'a' && len(part) < 9
		})
}

func wordsOf(name string) []string {
	words := wordOfName.FindAllString(name, -1)
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	return words
}

// subjects are the words that a shop's own name for the field is likely to hold.
func (p page) subjects() []string {
	switch name := strings.ToLower(p.field.Name); {
	case p.ReadsAmount():
		return []string{"price", "preis", "prix", "precio", "prezzo", "preco", "prijs", "pris", "cena", "cost"}
	case name == "name":
		return []string{"name", "title"}
	case name == "availability":
		return []string{"stock", "availab"}
	case name == "url":
		return []string{"link", "title", "name"}
	default:
		return strings.Fields(name)
	}
}

// worth scores a class, an id or an attribute's value.
func (p page) worth(name string) float64 {
	words, score := wordsOf(name), 1.0
	holds := func(set map[string]bool) bool {
		return slices.ContainsFunc(words, func(w string) bool { return set[w] })
	}
	if slices.ContainsFunc(p.subjects(), func(subject string) bool { return strings.Contains(strings.ToLower(name), subject) }) {
		score += 2
	} else if holds(layoutWords) {
		score -= 1.2
	}
	if holds(productWords) {
		score += 0.7
	}
	if holds(passingWords) {
		score -= 2
	}
	if holds(otherWords) {
		score--
	}
	if strings.ContainsAny(name, "0123456789") {
		score--
	}
	return score - 0.3*float64(max(len(words)-4, 0))
}

// namesOf lists the ways to name an element by itself, the best first.
func (p page) namesOf(n *html.Node) (names []Rule) {
	if score := meaningfulTags[n.Data]; score > 0 {
		names = append(names, Rule{n.Data, score})
	}
	for _, a := range n.Attr {
		switch {
		case a.Key == "id" && isLasting(a.Val):
			names = append(names, Rule{"#" + a.Val, p.worth(a.Val) + 0.4})
		case a.Key == "class":
			names = append(names, p.classNames(a.Val)...)
		case a.Key == "itemtype" && strings.HasSuffix(a.Val, "/Product"):
			names = append(names, Rule{`[itemtype$="/Product"]`, 2})
		case p.isNaming(a) && plainValue.MatchString(a.Val) && !generated.MatchString(a.Val):
			names = append(names, Rule{fmt.Sprintf("[%s=%q]", a.Key, a.Val), p.worth(a.Val) + 0.8})
		}
	}
	return best(names, 5)
}

// isNaming reports an attribute that says what an element is. Any other data attribute may hold this product's own values.
func (p page) isNaming(a html.Attribute) bool {
	return namingAttributes[a.Key] || strings.HasPrefix(a.Key, "data-") && plainName.MatchString(a.Key) && isLasting(a.Val) && p.isFieldName(a.Val)
}

func (p page) classNames(classes string) (names []Rule) {
	all := strings.Fields(classes)
	lasting := slices.DeleteFunc(slices.Clone(all), func(class string) bool { return !isLasting(class) })
	for _, class := range all {
		// Among classes that are mostly generated, one that looks like a word is probably chance.
		if isLasting(class) && (2*len(lasting) >= len(all) || p.isFieldName(class)) {
			names = append(names, Rule{"." + class, p.worth(class)})
		} else if match := moduleName.FindStringSubmatch(class); match != nil && !isLasting(class) && isLasting(match[1]) && len(wordOfName.FindString(match[1])) > 2 {
			names = append(names, Rule{fmt.Sprintf("[class*=%q]", match[1]), p.worth(match[1]) - 0.5})
		}
	}
	if names = best(names, 4); len(names) > 1 {
		names = append(names, Rule{names[0].Selector + names[1].Selector, names[1].Score - 0.3})
	}
	return names
}
