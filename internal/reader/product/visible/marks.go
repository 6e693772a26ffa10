package visible

import (
	"strings"

	"golang.org/x/net/html"

	"shelfmap/internal/reader/htmldoc"
)

// mark is a set of things that an element's tag and names say about what it holds.
type mark uint32

const (
	hidden mark = 1 << iota
	forScreenReaders
	struck
	furniture
	aside
	otherProducts
	prose
	choice
	control
	disabled
	linkAway
	topHeading
	heading
	namedTitle
	namedPrice
	namedCurrent
	namedOld
	namedRegular
	namedOtherAmount
	namedNet
	namedCents
	namedBuy
	namedStock
	namedSKU
	namedBrand
	namedProduct
)

func (m mark) has(anyOf mark) bool { return m&anyOf != 0 }

var (
	tagMarks = marksOfWords(map[mark]string{
		struck: "del s strike", namedCurrent: "ins", furniture: "nav header footer dialog", aside: "aside", choice: "option select label", control: "button",
		topHeading | heading: "h1", heading: "h2 h3 h4", namedCents: "sup",
	})
	roleMarks = marksOfWords(map[mark]string{
		furniture: "navigation banner contentinfo dialog menu menubar tooltip", control: "button", choice: "option radio listbox",
	})
	// wordMarks are for the words, and the pairs of words run together, in a class or another name.
	wordMarks = marksOfWords(map[mark]string{
		forScreenReaders: "sronly screenreader visuallyhidden offscreen",
		struck:           "strike strikethrough striked strikeout linethrough crossed crossedout slashed barre barred streichpreis",
		furniture: "header footer nav navbar navigation menu megamenu modal popup popover tooltip drawer dropdown minicart breadcrumb breadcrumbs " +
			"announcement newsletter cookie filter filters facet facets",
		otherProducts: "related upsell upsells crosssell crosssells xsell recommend recommended recommendation recommendations recs similar carousel " +
			"recently viewed accessory accessories addon addons complementary sponsored bestseller bestsellers suggestions together",
		aside:        "sidebar",
		prose:        "description review reviews comment comments faq",
		disabled:     "disabled",
		namedTitle:   "title name",
		namedPrice:   "price prices pricing prc preis prix precio preco prezzo prijs pris hinta hind cena pret fiyat money amount cost",
		namedCurrent: "current final now sale sales special new actual our main offer discounted reduced selling best active primary",
		namedOld:     "old was original rrp msrp mrp uvp previous prev before former compareat compareprice pricecompare listprice pricelist nonsale",
		namedRegular: "regular standard normal retail base",
		namedOtherAmount: "shipping delivery postage freight installment installments instalment parcel parcela parcelas cuotas monthly finance financing credit " +
			"klarna afterpay affirm saving savings save yousave unitprice priceunit perunit priceper ppu baseunit subtotal coupon voucher points bonus reward rewards " +
			"cashback loyalty member warranty insurance deposit ecotax tier subscription estimate",
		namedNet:     "excl excluding exvat exclvat extax notax novat net netto",
		namedCents:   "cents cent fraction decimal decimals",
		namedBuy:     "addtocart tocart addcart cartadd addtobasket tobasket addtobag tobag buybutton buybtn btnbuy buttonbuy buynow buttoncart atc",
		namedStock:   "stock availability",
		namedSKU:     "sku productcode productreference productref productnumber articlenumber itemnumber itemcode artnr",
		namedBrand:   "brand manufacturer vendor",
		namedProduct: "product pdp",
	})
)

func marksOfWords(lists map[mark]string) map[string]mark {
	marks := map[string]mark{}
	for m, words := range lists {
		for word := range strings.FieldsSeq(words) {
			marks[word] |= m
		}
	}
	return marks
}

// marker remembers names, since a page repeats them.
type marker map[string]mark

func (known marker) marksOf(n *html.Node) mark {
	m := tagMarks[n.Data]
	for _, a := range n.Attr {
		switch a.Key {
		case "class", "id", "itemprop", "name", "data-testid", "data-test", "data-test-id", "data-qa", "data-qa-qualifier", "data-cy", "data-automation", "data-price-type":
			named, seen := known[a.Val]
			if !seen {
				named = marksOfNames(a.Val)
				known[a.Val] = named
			}
			if a.Key != "class" {
				named &^= hidden
			}
			m |= named
		case "style":
			if strings.Contains(a.Val, "line-through") {
				m |= struck
			}
			if htmldoc.StyleHides(a.Val) {
				m |= hidden
			}
		case "hidden":
			if !htmldoc.IsStreamed(n) {
				m |= hidden
			}
		case "disabled":
			m |= disabled
		case "role":
			m |= roleMarks[a.Val]
		}
	}
	return m
}

// marksOfNames reads a list of classes, or one name.
func marksOfNames(names string) (m mark) {
	if htmldoc.ClassHides(names) {
		m = hidden
	}
	for name := range strings.FieldsSeq(names) {
		// Such classes hold only in some state, or tell what else the element has in it.
		if !strings.Contains(name, ":") && !strings.Contains(name, "has-") && !strings.Contains(name, "with-") && !strings.HasPrefix(name, "text-") && !strings.HasPrefix(name, "font-") {
			m |= marksOfName(name)
		}
	}
	return m
}

// marksOfName splits "priceBox__old-price" into words.
func marksOfName(name string) (m mark) {
	var room [48]byte
	pair, second := room[:0], 0 // The word before and this one, and where this one starts.
	for i := 0; i <= len(name); i++ {
		isLetter := i < len(name) && name[i]|0x20 >= 'a' && name[i]|0x20 <= 'z'
		if ends := !isLetter || i > 0 && name[i] <= 'Z' && name[i-1] >= 'a'; ends && len(pair) > second {
			m |= marksOfWord(pair[second:])
			if second > 0 {
				m |= wordMarks[string(pair)]
			}
			pair = pair[:copy(pair, pair[second:])]
			second = len(pair)
		}
		if isLetter {
			pair = append(pair, name[i]|0x20)
		}
	}
	return m
}

// marksOfWord also takes "oldprice" and "pricenew" apart.
func marksOfWord(word []byte) mark {
	m := wordMarks[string(word)]
	if rest := len(word) - len("price"); rest > 1 && string(word[rest:]) == "price" {
		m |= namedPrice | wordMarks[string(word[:rest])]
	} else if rest > 1 && string(word[:len("price")]) == "price" {
		m |= namedPrice | wordMarks[string(word[len("price"):])]
	}
	return m
}
