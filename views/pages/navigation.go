package pages

import (
	"shelfmap/models"
	"shelfmap/views/layout"
)

// Navigation is the side bar, with only what the actor may open.
func Navigation(actor models.Actor) []layout.NavGroup {
	work := layout.NavGroup{Items: []layout.NavItem{
		{Key: "scrapers", Label: "Scrapers", Href: "/scrapers", Icon: "layout-grid"},
		{Key: "link-lists", Label: "Link lists", Href: "/link-lists", Icon: "list"},
	}}
	account := layout.NavGroup{Label: "Account", Items: []layout.NavItem{
		{Key: "wallet", Label: "Wallet", Href: "/wallet", Icon: "wallet"},
	}}
	if actor.MayAdminister() == nil {
		account.Items = append(account.Items, layout.NavItem{Key: "keys", Label: "API keys", Href: "/keys", Icon: "key-round"})
	}
	return []layout.NavGroup{work, account}
}
