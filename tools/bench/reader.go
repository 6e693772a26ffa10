package main

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"runtime"
	"time"

	"golang.org/x/net/html"

	"shelfmap/internal/demoshop"
	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/product"
)

var markup = regexp.MustCompile(`(?s)<script.*?</script>`)

// reader times the visible reader in this process, on a page of the pages workload that has lost its JSON-LD.
func (b *bench) reader() {
	const address = "http://shop.example/product/moss-mug-0"
	served := httptest.NewRecorder()
	demoshop.NewWorkload(demoshop.Pages, "http://shop.example").ServeHTTP(served, httptest.NewRequest(http.MethodGet, address, nil))
	page := htmldoc.Page{URL: address, Body: markup.ReplaceAll(must(io.ReadAll(served.Body)), []byte("<button>Add to cart</button>"))}
	hundred := func(work func()) time.Duration {
		runtime.GC()
		return timed(func() {
			for range 100 {
				work()
			}
		}) / 100
	}
	var parsing, reading []time.Duration
	for range 15 {
		parsing = append(parsing, hundred(func() { must(html.Parse(bytes.NewReader(page.Body))) }))
		reading = append(reading, hundred(func() {
			read, _ := product.Extract(htmldoc.Open(page), product.Settings{})
			expect("the price's source", read.Sources["price"], product.SourceVisible)
		}))
	}
	b.note("reader: a plain parse of 100 KB", show(middle(parsing)))
	b.within("reader: the price from the visible page", middle(reading), 2, middle(parsing), "a plain parse")
}
