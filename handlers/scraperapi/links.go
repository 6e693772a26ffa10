package scraperapi

import (
	"context"

	"shelfmap/handlers/door"
	"shelfmap/handlers/wire"
	"shelfmap/internal/app/linklist"
	"shelfmap/models"
)

func (a *API) mountLinks(group door.Group) {
	route := door.Tagged("Link lists")
	door.Handle(group, route("GET /scraper/{id}/site", "Get the scraper's link list"), a.GetSite)
	door.Handle(group, route("PUT /scraper/site", "Replace the whole link list"), a.ReplaceSite)
	door.Handle(group, route("GET /scraper/site/{siteId}/links", "List the links"), a.ListLinks)
	door.Handle(group, route("POST /scraper/{id}/site/links", "Add links"), a.addLinks)
	door.Handle(group, route("DELETE /scraper/{id}/site/links", "Remove links"), a.removeLinks)
	door.Handle(group, route("POST /scraper/{id}/site/links/from-sitemap", "Add the sitemap entries that a filter keeps"), a.addFromSitemapByBody)
	door.Handle(group, route("POST /scraper/{id}/site/links/from-scraper", "Add the links of a category scraper's last run"), a.addFromScraper)
}

func (a *API) GetSite(ctx context.Context, actor models.Actor, in *ScraperPath) (wire.Site, error) {
	found, err := a.Scrapers.Get(ctx, actor, in.ID)
	return wire.SiteOf(found.List, nil), err
}

func (a *API) ReplaceSite(ctx context.Context, actor models.Actor, in *struct{ Body wire.NewSite }) (wire.Site, error) {
	links, err := in.Body.Checked()
	if err != nil {
		return wire.Site{}, err
	}
	replaced, err := a.Links.Replace(ctx, actor, in.Body.ScraperID, in.Body.ID, links)
	return wire.SiteOf(replaced.List, &replaced.Removed), err
}

// LinksInput asks for a page of links.
type LinksInput struct {
	SiteID string `path:"siteId" doc:"The link list's id"`
	PageQuery
	Search        string `query:"search" doc:"The address or title contains this text"`
	SortField     string `query:"sortField" doc:"url, title, state or lastSeen. The order of adding by default."`
	SortDirection string `query:"sortDirection" doc:"asc or desc"`
}

func (a *API) ListLinks(ctx context.Context, actor models.Actor, in *LinksInput) (wire.Page[wire.Link], error) {
	page, err := a.Links.Links(ctx, actor, in.SiteID, linklist.Query{
		Filter: linklist.Filter{Search: in.Search}, SortField: in.SortField, SortDirection: in.SortDirection, Paging: in.paging(),
	})
	return wire.PageOf(page, wire.LinkOf), err
}

type linksChange struct {
	ScraperPath
	Body wire.Links
}

func (a *API) addLinks(ctx context.Context, actor models.Actor, in *linksChange) (wire.Added, error) {
	links, err := in.Body.Checked()
	if err != nil {
		return wire.Added{}, err
	}
	added, err := a.Links.Add(ctx, actor, in.ID, links)
	return wire.AddedOf(added), err
}

func (a *API) removeLinks(ctx context.Context, actor models.Actor, in *linksChange) (wire.Site, error) {
	links, err := in.Body.Checked()
	if err != nil {
		return wire.Site{}, err
	}
	removed, err := a.Links.Remove(ctx, actor, in.ID, wire.ListOf(links, func(l linklist.Link) string { return l.URL }))
	return wire.SiteOf(removed.List, &removed.Removed), err
}

// SitemapChoice picks stored entries.
type SitemapChoice struct {
	EntryFilter
	HasImage  *bool  `json:"hasImage,omitempty"`
	HarvestID string `json:"harvestId,omitempty" doc:"From X-Harvest-Id. Refuses the call if the entries have been replaced since."`
}

// FromSitemapInput adds entries to a scraper's list. With no body it adds them all.
type FromSitemapInput struct {
	ScraperPath
	Body *SitemapChoice
}

// addFromSitemapByBody refuses filters in the query, where the listing takes them: ignored, they would add everything.
func (a *API) addFromSitemapByBody(ctx context.Context, actor models.Actor, in *FromSitemapInput) (wire.Added, error) {
	for name := range door.Fiber(ctx).Queries() {
		return wire.Added{}, models.Invalid(name, "Send the filters in the JSON body, not in the query.")
	}
	return a.AddFromSitemap(ctx, actor, in)
}

func (a *API) AddFromSitemap(ctx context.Context, actor models.Actor, in *FromSitemapInput) (wire.Added, error) {
	input := linklist.FromSitemap{ScraperID: in.ID}
	if in.Body != nil {
		input.HarvestID, input.Filter = in.Body.HarvestID, in.Body.filter(in.Body.HasImage)
	}
	added, err := a.Links.AddFromSitemap(ctx, actor, input)
	return wire.AddedOf(added), err
}

type fromScraperInput struct {
	ScraperPath
	Body struct {
		SourceScraperID string `json:"sourceScraperId"`
		URLFieldName    string `json:"urlFieldName,omitempty" doc:"The field that holds each link; url by default"`
	}
}

func (a *API) addFromScraper(ctx context.Context, actor models.Actor, in *fromScraperInput) (wire.Added, error) {
	added, err := a.Links.AddFromScraper(ctx, actor, linklist.FromScraper{ScraperID: in.ID, SourceScraperID: in.Body.SourceScraperID, URLField: in.Body.URLFieldName})
	return wire.AddedOf(added), err
}
