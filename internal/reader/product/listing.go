package product

import (
	"cmp"
	"slices"
	"strings"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/weburl"
)

const maxItems = 5000

// Item is a product as a category page shows it.
type Item struct {
	URL string
	Product
}

// Listing reads a category page: its products on the same shop, in page order,
// and the next page's address, or "". The fields "url" and "next" of m, which
// may be nil, replace the automatic search for each.
func Listing(page *htmldoc.Document, settings Settings) (items []Item, next string) {
	d, m := &document{Document: page}, settings.Mapping
	if s := m.selector("url"); s != nil {
		items = d.mappedItems(s)
	} else {
		items = merge(d.markedItems(), d.cards())
	}
	for i := range items {
		if p := &items[i].Product; !p.Price.Valid {
			p.NoPriceReason = "The category page gives no clear price for it."
		} else if p.Currency == "" {
			p.setCurrency(settings.Currency, SourceSetting)
		}
	}
	return items, d.nextPage(m.selector("next"))
}

func (d *document) markedItems() []Item {
	if items := d.jsonLD().items(SourceJSONLD); len(items) > 0 {
		return items
	}
	return d.inlineGraph(microdata).items(SourceMicrodata)
}

// merge prefers the cards where they show more: shops often mark up only their first few products.
func merge(marked, cards []Item) []Item {
	known := map[string]Item{}
	for _, item := range marked {
		known[lastSegment(item.URL)] = item
	}
	shared := slices.ContainsFunc(cards, func(card Item) bool { return known[lastSegment(card.URL)].URL != "" })
	if len(marked) > 0 && len(cards) <= len(marked) {
		shown := map[string]Item{}
		for _, card := range cards {
			shown[card.URL] = card
		}
		for i, item := range marked {
			marked[i].fill(shown[item.URL].Product, SourceCSS)
		}
		return marked
	}
	if !shared && len(marked) > 1 && !slices.ContainsFunc(cards, func(card Item) bool { return card.Price.Valid }) {
		return marked
	}
	for i, card := range cards {
		if item := known[lastSegment(card.URL)]; item.URL == card.URL {
			item.fill(card.Product, SourceCSS)
			cards[i] = item
		}
	}
	return cards
}

func lastSegment(addr string) string {
	addr = strings.TrimSuffix(addr, "/")
	return addr[strings.LastIndexByte(addr, '/')+1:]
}

// itemList keeps each address once.
type itemList struct {
	items []Item
	seen  map[string]bool
}

func (l *itemList) wants(addr string) bool {
	return addr != "" && !l.seen[addr] && len(l.items) < maxItems
}

func (l *itemList) add(addr string, p Product, source string) {
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	l.seen[addr] = true
	if p.Price.Decimal.IsZero() {
		p.Price = noPrice // A placeholder.
	}
	item := Item{URL: addr}
	item.fill(p, source)
	l.items = append(l.items, item)
}

// otherPage is ref as the address of another page of this shop, or "".
func (d *document) otherPage(ref string) string {
	addr := d.Absolute(ref)
	here, _, _ := strings.Cut(d.Address.String(), "#")
	if addr == here || !weburl.OnShop(addr, weburl.Shop(here)) {
		return ""
	}
	return addr
}

func (g *graph) items(source string) []Item {
	s := g.survey()
	var entries []*thing
	for _, list := range s.lists {
		entries = slices.Concat(entries, g.all(list, "itemlistelement"), g.all(list, nestedScopes))
	}
	var list itemList
	for _, entry := range slices.Concat(entries, s.products) {
		t := entry
		if inner := slices.Concat(g.all(entry, "item"), g.all(entry, "itemoffered")); len(inner) > 0 && inner[0].props != nil {
			t = inner[0]
		}
		ref := cmp.Or(g.raw(t, "url"), g.raw(entry, "url", "item"), g.nested(t, "offers", "url"), t.address(), entry.text)
		isProduct := g.is(t, productTypes)
		if addr := g.doc.productLink(ref); list.wants(addr) && (isProduct || g.mayBeProduct(t, addr)) {
			p := g.read(t).Product
			p.Name = cmp.Or(p.Name, g.text(entry, "name"))
			list.add(addr, p, source)
		}
	}
	return list.items
}

var plainEntryTypes = htmldoc.SetOf("listitem thing offer")

// mayBeProduct refuses the menus and articles that shops also write as lists.
func (g *graph) mayBeProduct(t *thing, addr string) bool {
	return (t.props["@type"] == nil || g.is(t, plainEntryTypes)) && !isSectionPath(addr)
}

func (d *document) mappedItems(s *selector) []Item {
	var list itemList
	for n := range s.all(d.Tree()) {
		if addr := d.otherPage(s.link(n)); list.wants(addr) {
			list.add(addr, Product{Name: cardName(n, nil)}, SourceCSS)
		}
	}
	return list.items
}
