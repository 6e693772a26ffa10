package product

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"shelfmap/internal/demoshop"
	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/pricetext"
)

const shop = "https://shop.example"

func served(handler http.Handler, addr string) htmldoc.Page {
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, addr, nil))
	return htmldoc.Page{URL: addr, ContentType: answer.Header().Get("Content-Type"), Body: answer.Body.Bytes()}
}

func TestEverySampleProductIsRead(t *testing.T) {
	sample := demoshop.New()
	shown := compiled(t, map[string]string{"name": "h1", "price": ".price", "availability": ".stock", "gtin": ".gtin"})
	for _, want := range sample.Products() {
		stock := map[bool]string{true: "InStock", false: "OutOfStock"}[want.InStock]
		for _, m := range []*Mapping{nil, shown} {
			p, ok := extract(served(sample, shop+want.Path), m)
			got := []string{p.Name, p.Currency, p.Availability, p.Brand, p.SKU, p.GTIN, p.Image}
			if !ok || !slices.Equal(got, []string{want.Name, "EUR", stock, want.Brand, want.SKU, want.GTIN, shop + want.Picture()}) ||
				!samePrices(p, want) || p.HighPrice.Valid {
				t.Fatalf("got %+v, want %+v", p, want)
			}
		}
	}
}

func samePrices(p Product, want demoshop.Product) bool {
	return amountText(p.Price) == amountText(pricetext.Machine(want.Price, "")) && amountText(p.OldPrice) == amountText(pricetext.Machine(want.OldPrice, ""))
}

func TestSampleCategoriesListEveryProduct(t *testing.T) {
	sample := demoshop.New()
	byCategory := map[string][]demoshop.Product{}
	for _, p := range sample.Products() {
		byCategory[p.CategoryPath()] = append(byCategory[p.CategoryPath()], p)
	}
	for path, want := range byCategory {
		var items []Item
		for next := shop + path; next != "" && len(items) <= len(want); {
			page := served(sample, next)
			if p, ok := extract(page, nil); ok {
				t.Errorf("%s holds the product %+v", next, p)
			}
			var more []Item
			more, next = listing(page, nil)
			items = append(items, more...)
		}
		if !slices.EqualFunc(items, want, func(item Item, p demoshop.Product) bool {
			return item.URL == shop+p.Path && item.Name == p.Name && item.Image == shop+p.Picture() && samePrices(item.Product, p)
		}) {
			t.Fatalf("%s: got %+v", path, items)
		}
	}
}

func workloadPage() htmldoc.Page {
	return served(demoshop.NewWorkload(demoshop.Workload{Products: 1}, shop), shop+"/product/moss-mug-0")
}

func BenchmarkExtract(b *testing.B) {
	page := workloadPage()
	mapped, err := Compile(map[string]string{"price": ".price"})
	if err != nil {
		b.Fatal(err)
	}
	for name, m := range map[string]*Mapping{"automatic": nil, "mapped": mapped} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(page.Body)))
			b.ReportAllocs()
			for b.Loop() {
				if p, _ := extract(page, m); !p.Price.Valid {
					b.Fatal("no price")
				}
			}
		})
	}
}
