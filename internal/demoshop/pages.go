package demoshop

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

const productsPerPage = 12

//go:embed pages.html
var pagesHTML string

var pages = template.Must(template.New("").Funcs(template.FuncMap{"categoryPath": categoryPath}).Parse(pagesHTML))

// listing is one page of a category.
type listing struct {
	Products           []Product
	Total, Page, Pages int
	Previous, Next     string
}

func (s *Shop) serveHome(w http.ResponseWriter, r *http.Request) {
	const featured = 8
	onSale := slices.DeleteFunc(s.Products(), func(p Product) bool { return p.OldPrice == "" })
	var picks []Product
	for group := range slices.Chunk(onSale, len(onSale)/featured+1) {
		picks = append(picks, group[0])
	}
	s.render(w, r, http.StatusOK, "home", "Goods for house and garden", picks)
}

func (s *Shop) serveProduct(w http.ResponseWriter, r *http.Request) {
	for _, p := range s.current() {
		if p.Path == r.URL.Path {
			s.render(w, r, http.StatusOK, "product", p.Name, map[string]any{"Product": p, "Data": p.structuredData(baseOf(r))})
			return
		}
	}
	s.serveNotFound(w, r)
}

func (s *Shop) serveCategory(w http.ResponseWriter, r *http.Request) {
	products := slices.DeleteFunc(s.Products(), func(p Product) bool { return p.CategoryPath() != r.URL.Path })
	chunks := slices.Collect(slices.Chunk(products, productsPerPage))
	page, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("page"), "1"))
	if err != nil || page < 1 || page > len(chunks) {
		s.serveNotFound(w, r)
		return
	}
	shown := listing{Products: chunks[page-1], Total: len(products), Page: page, Pages: len(chunks)}
	if page > 1 {
		shown.Previous = pagePath(r.URL.Path, page-1)
	}
	if page < len(chunks) {
		shown.Next = pagePath(r.URL.Path, page+1)
	}
	s.render(w, r, http.StatusOK, "category", products[0].Category, shown)
}

func pagePath(category string, page int) string {
	if page == 1 {
		return category
	}
	return fmt.Sprintf("%s?page=%d", category, page)
}

func (s *Shop) serveNotFound(w http.ResponseWriter, r *http.Request) {
	s.render(w, r, http.StatusNotFound, "article", "Page not found", article{Body: `<p>Try the <a href="/">home page</a>.</p>`})
}

func (s *Shop) render(w http.ResponseWriter, r *http.Request, status int, name, title string, content any) {
	var page strings.Builder
	err := pages.ExecuteTemplate(&page, name, map[string]any{
		"Title": title, "Canonical": baseOf(r) + r.URL.Path, "Content": content,
		"Categories": categories(s.current()), "Info": infoPages, "Blog": blogPosts,
	})
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", htmlText)
	w.WriteHeader(status)
	send(w, htmlText, page.String())
}
