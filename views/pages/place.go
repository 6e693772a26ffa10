package pages

import (
	"maps"
	"net/url"
	"strconv"

	"github.com/a-h/templ"

	"shelfmap/models"
	"shelfmap/views/ui"
)

// Place is a page's address. Filters, sort and page live in it, so that Back, reload and sharing work.
type Place struct {
	Path  string
	Query url.Values
}

// With returns the address with one value changed, back on its first page.
func (p Place) With(name, value string) string {
	query := url.Values{}
	maps.Copy(query, p.Query)
	query.Del("page")
	query.Set(name, value)
	return p.Path + "?" + query.Encode()
}

// At returns the same query on another path.
func (p Place) At(path string) Place { return Place{Path: path, Query: p.Query} }

// Field fills in a filter's value.
func (p Place) Field(field ui.FieldProps) ui.FieldProps { return Form{Values: p.Query}.Field(field) }

// Kept returns the named values, for a form's hidden fields.
func (p Place) Kept(names ...string) map[string]string {
	kept := map[string]string{}
	for _, name := range names {
		if p.Query.Has(name) {
			kept[name] = p.Query.Get(name)
		}
	}
	return kept
}

// Sortable is a column whose header steps through ascending, descending and unsorted.
func (p Place) Sortable(label, field string) ui.Column {
	switch p.Query.Get("sort") {
	case field + ",asc":
		return ui.Column{Label: label, Sort: ui.Ascending, Href: p.With("sort", field+",desc")}
	case field + ",desc":
		return ui.Column{Label: label, Sort: ui.Descending, Href: p.With("sort", "")}
	}
	return ui.Column{Label: label, Href: p.With("sort", field+",asc")}
}

// Pager steps through the pages of a listing.
func Pager[T any](place Place, page models.Page[T]) templ.Component {
	return ui.Pager(ui.PagerProps{Page: page.Page, Size: page.Size, Total: page.Total, Href: func(number int) string {
		return place.With("page", strconv.Itoa(number+1))
	}})
}

// ScraperPath is the address of one of a scraper's pages or actions.
func ScraperPath(id, rest string) string { return "/scrapers/" + url.PathEscape(id) + "/" + rest }
