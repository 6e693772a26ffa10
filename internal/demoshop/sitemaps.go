package demoshop

import "net/http"

// sitemapFiles are the children of the sample shop's index, in its order.
var sitemapFiles = []struct {
	path    string
	entries func([]Product) []entry
}{
	{"/sitemaps/products-1.xml", func(all []Product) []entry { return productEntries(all[:len(all)/2]) }},
	{"/sitemaps/products-2.xml.gz", func(all []Product) []entry { return productEntries(all[len(all)/2:]) }},
	{"/sitemaps/categories.xml", categoryEntries},
	{"/sitemaps/pages.xml", func([]Product) []entry { return append([]entry{{path: "/"}}, articleEntries(infoPages)...) }},
	{"/sitemaps/blog.xml", func([]Product) []entry { return articleEntries(blogPosts) }},
}

func (s *Shop) serveIndex(w http.ResponseWriter, r *http.Request) {
	var paths []string
	for _, file := range sitemapFiles {
		paths = append(paths, file.path)
	}
	indexBody(baseOf(r), paths).ServeHTTP(w, r)
}

func productEntries(products []Product) []entry {
	var entries []entry
	for _, p := range products {
		entries = append(entries, entry{path: p.Path, picture: p.Picture(), title: p.Name, modified: p.Modified})
	}
	return entries
}

func categoryEntries(products []Product) []entry {
	var entries []entry
	for _, name := range categories(products) {
		entries = append(entries, entry{path: categoryPath(name), modified: lastUpdate})
	}
	return entries
}

func articleEntries(articles []article) []entry {
	var entries []entry
	for _, a := range articles {
		entries = append(entries, entry{path: a.Path, modified: lastUpdate.AddDate(0, 0, -a.daysOld)})
	}
	return entries
}
