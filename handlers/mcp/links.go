package mcp

import (
	"cmp"
	"context"

	"shelfmap/handlers/wire"
	"shelfmap/internal/app/linklist"
	"shelfmap/models"
)

type linksInput struct {
	SiteID string `json:"siteId" jsonschema:"The link list's id, from scrapewise_get_scraper_site"`
	Paging
}

type newLinksInput struct {
	ofScraper
	wire.Links
}

func (s Server) addLinkTools(box toolbox) {
	add(box, tool{name: "scrapewise_get_scraper_site", description: "Get the id and size of a scraper's link list."},
		func(ctx context.Context, actor models.Actor, in scraperID) (wire.Site, error) {
			found, err := s.Scrapers.Get(ctx, actor, in.ID)
			return wire.SiteOf(found.List, nil), err
		})
	add(box, tool{name: "scrapewise_get_scraper_site_links", quotesShop: true, description: "List the links on a link list, a page at a time, each with its state from the last run."},
		func(ctx context.Context, actor models.Actor, in linksInput) (wire.Page[wire.Link], error) {
			page, err := s.Links.Links(ctx, actor, in.SiteID, linklist.Query{Paging: models.Paging{Page: in.Page, Size: cmp.Or(in.Size, 100)}})
			return wire.PageOf(page, wire.LinkOf), err
		})
	add(box, tool{name: "add_links", effect: changes, description: "Add addresses to a scraper's link list. It is free, and the next run reads them."},
		func(ctx context.Context, actor models.Actor, in newLinksInput) (wire.Added, error) {
			links, err := in.Checked()
			if err != nil {
				return wire.Added{}, err
			}
			added, err := s.Links.Add(ctx, actor, in.ScraperID, links)
			return wire.AddedOf(added), err
		})
	add(box, tool{
		name: "scrapewise_create_scraper_site", effect: destroys,
		description: "REPLACES the scraper's whole link list: links that are not given are removed. To add links instead, use add_links or add_links_from_sitemap.",
	}, func(ctx context.Context, actor models.Actor, in struct {
		Body wire.NewSite `json:"body"`
	}) (wire.Site, error) {
		links, err := in.Body.Checked()
		if err != nil {
			return wire.Site{}, err
		}
		replaced, err := s.Links.Replace(ctx, actor, in.Body.ScraperID, in.Body.ID, links)
		return wire.SiteOf(replaced.List, &replaced.Removed), err
	})
}
