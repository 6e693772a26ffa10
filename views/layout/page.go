// Package layout holds the frames around the portal's pages.
package layout

import (
	"github.com/a-h/templ"

	"shelfmap/views/ui"
)

// Page is what a frame shows around its content.
type Page struct {
	Title   string
	Section string // Key of the current NavItem
	Email   string
	CSRF    string // defaults to the token in the context
	Balance string // formatted; empty hides it
	Nav     []NavGroup
	Toast   *ui.Toast
	Banners []templ.Component
	NoHelp  bool // of a Plain page, when the help would fail as well
}

// NavGroup is a part of the side bar. Its label is optional.
type NavGroup struct {
	Label string
	Items []NavItem
}

// NavItem is a link in the side bar.
type NavItem struct{ Key, Label, Href, Icon string }

// htmxConfig keeps htmx within the content security policy and pages out of
// browser storage. A 422 is a form redrawn with its errors, so it is swapped.
const htmxConfig = `{"allowEval":false,"allowScriptTags":false,"includeIndicatorStyles":false,` +
	`"attributesToSettle":[],"historyCacheSize":0,"refreshOnHistoryMiss":true,"responseHandling":[` +
	`{"code":"204","swap":false},{"code":"[23]..|422","swap":true},{"code":"...","swap":false,"error":true}]}`
