package product

import (
	"bytes"
	"cmp"
	"strings"

	"shelfmap/internal/htmldoc"

	"golang.org/x/net/html"
)

// Properties of our own making. No key from a page has capitals.
const (
	nestedScopes = "Nested"
	struckPrice  = "Struck"
)

var (
	addressProperties = htmldoc.SetOf("url image contenturl item availability mainentityofpage")
	textProperties    = htmldoc.SetOf(`name sku brand manufacturer price lowprice highprice minprice maxprice pricecurrency pricetype
		availability gtin gtin8 gtin12 gtin13 gtin14 isbn`)
)

// hasMicrodata looks for a product's itemtype without building the tree.
func (d *document) hasMicrodata() bool {
	for rest := d.Text; ; {
		before, after, found := bytes.Cut(rest, []byte("Product"))
		if !found {
			return false
		}
		if bytes.Contains(bytes.ToLower(before[max(0, len(before)-80):]), []byte("itemtype")) {
			return true
		}
		rest = after
	}
}

func (d *document) microdata() *graph {
	g, page := newGraph(d), &thing{props: map[string][]*thing{}}
	g.collect(d.Tree(), page)
	g.roots = page.props[nestedScopes]
	return g
}

func (g *graph) collect(parent *html.Node, scope *thing) {
	for n := range parent.ChildNodes() {
		if n.Type != html.ElementNode || n.Data == "template" || g.steps > maxGraphSteps {
			continue
		}
		names := strings.Fields(htmldoc.Attr(n, "itemprop"))
		if !htmldoc.HasAttr(n, "itemscope") && !htmldoc.HasAttr(n, "itemtype") {
			for _, name := range names {
				g.addProperty(scope, term(name), n)
			}
			g.collect(n, scope)
			continue
		}
		item := &thing{props: map[string][]*thing{}}
		for kind := range strings.FieldsSeq(htmldoc.Attr(n, "itemtype")) {
			item.add("@type", kind)
		}
		for _, name := range names {
			scope.props[term(name)] = append(scope.props[term(name)], item)
		}
		if len(names) == 0 || scope.props["@type"] == nil {
			scope.props[nestedScopes] = append(scope.props[nestedScopes], item)
		}
		g.collect(n, item)
	}
}

func (t *thing) add(key, text string) {
	if text != "" {
		t.props[key] = append(t.props[key], &thing{text: text})
	}
}

func (g *graph) addProperty(scope *thing, name string, n *html.Node) {
	if scope.props[name] != nil || !addressProperties[name] && !textProperties[name] {
		return
	}
	value := cmp.Or(htmldoc.Attr(n, "content"), htmldoc.Attr(n, "value"))
	if value == "" && addressProperties[name] {
		value = cmp.Or(htmldoc.Attr(n, "href"), htmldoc.PictureOf(n))
	}
	if name == "price" {
		g.addPrice(scope, n, value)
		return
	}
	if value == "" && textProperties[name] && (name != "availability" || !htmldoc.IsHiddenWithin(n)) {
		g.steps += 20
		value = visibleText(n)
		if strings.HasSuffix(name, "price") {
			scope.add(name, amountText(readDisplay(value, "").price))
			return
		}
	}
	scope.add(name, value)
}

// addPrice tells the price paid from a struck-through one, marked up or not.
func (g *graph) addPrice(scope *thing, n *html.Node, value string) {
	g.steps += 500
	currency := CurrencyCode(g.text(scope, "pricecurrency"))
	if value == "" {
		value = priceText(n)
		// Text is for shoppers, so a dot before three digits groups them.
		if shown := readDisplay(value, currency); shown.price.Valid {
			value = strings.TrimSpace(amountText(shown.price) + " " + shown.currency)
		}
	}
	if isStruck(n) || n.Parent != nil && isStruck(n.Parent) {
		scope.add(struckPrice, value)
		return
	}
	scope.add("price", value)
	box := n
	for i, up := 0, n.Parent; i < 3 && up != nil && !strings.HasSuffix(htmldoc.Attr(up, "itemtype"), "Product"); i, up = i+1, up.Parent {
		if strings.Contains(htmldoc.Attr(up, "class"), "price") || htmldoc.Attr(up, "itemprop") == "offers" {
			box = up
		}
	}
	scope.add(struckPrice, amountText(struckAmount(box, currency)))
}
