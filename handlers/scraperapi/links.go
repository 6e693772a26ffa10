package scraperapi

import (
	"context"
	"encoding/json"
	"time"

	"shelfmap/handlers/door"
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

// Site is a link list on the wire.
type Site struct {
	ID        string `json:"id"`
	ScraperID string `json:"scraperId"`
	LinkCount int    `json:"linkCount"`
	Removed   *int   `json:"removed,omitempty" doc:"After a change: links that it took off the list"`
}

func wireSite(list models.LinkList, removed *int) Site {
	return Site{ID: list.ID, ScraperID: list.ScraperID, LinkCount: list.LinkCount, Removed: removed}
}

// NewLink is a page to put on a list.
type NewLink struct {
	URL   string `json:"url"`
	Title string `json:"title,omitempty"`
}

// UnmarshalJSON also takes a bare address, which is what scripts have at hand.
func (l *NewLink) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &l.URL)
	}
	type link NewLink
	return json.Unmarshal(data, (*link)(l))
}

// Links is a body that lists links.
type Links struct {
	Links []NewLink `json:"links"`
}

// checked tells a forgotten field from an empty list, which would clear a list on replace.
func (l Links) checked() ([]linklist.Link, error) {
	if l.Links == nil {
		return nil, models.Invalid("links", "Send the links as an array of {url, title}.")
	}
	return listOf(l.Links, func(link NewLink) linklist.Link { return linklist.Link{URL: link.URL, Title: link.Title} }), nil
}

func (a *API) GetSite(ctx context.Context, actor models.Actor, in *ScraperPath) (Site, error) {
	found, err := a.Scrapers.Get(ctx, actor, in.ID)
	return wireSite(found.List, nil), err
}

// NewSite is the whole of a link list.
type NewSite struct {
	ID        string `json:"id,omitempty"`
	ScraperID string `json:"scraperId"`
	Links
}

func (a *API) ReplaceSite(ctx context.Context, actor models.Actor, in *struct{ Body NewSite }) (Site, error) {
	links, err := in.Body.checked()
	if err != nil {
		return Site{}, err
	}
	replaced, err := a.Links.Replace(ctx, actor, in.Body.ScraperID, in.Body.ID, links)
	return wireSite(replaced.List, &replaced.Removed), err
}

// LinksInput asks for a page of links.
type LinksInput struct {
	SiteID string `path:"siteId" doc:"The link list's id"`
	PageQuery
	Search        string `query:"search" doc:"The address or title contains this text"`
	SortField     string `query:"sortField" doc:"url, title, state or lastSeen. The order of adding by default."`
	SortDirection string `query:"sortDirection" doc:"asc or desc"`
}

// Link is a listed page on the wire.
type Link struct {
	URL      string           `json:"url"`
	Title    *string          `json:"title"`
	State    models.LinkState `json:"state"`
	LastSeen time.Time        `json:"lastSeen"`
}

func (a *API) ListLinks(ctx context.Context, actor models.Actor, in *LinksInput) (Page[Link], error) {
	page, err := a.Links.Links(ctx, actor, in.SiteID, linklist.Query{
		Filter: linklist.Filter{Search: in.Search}, SortField: in.SortField, SortDirection: in.SortDirection, Paging: in.paging(),
	})
	return pageOf(page, func(l models.Link) Link { return Link{l.URL, orNull(l.Title), l.State, wireTime(l.LastSeen)} }), err
}

// Added counts what became of the links offered to a list.
type Added struct {
	Added            int `json:"added"`
	AlreadyListed    int `json:"alreadyListed"`
	SkippedOtherHost int `json:"skippedOtherHost"`
	LinkCount        int `json:"linkCount"`
}

type linksChange struct {
	ScraperPath
	Body Links
}

func (a *API) addLinks(ctx context.Context, actor models.Actor, in *linksChange) (Added, error) {
	links, err := in.Body.checked()
	if err != nil {
		return Added{}, err
	}
	added, err := a.Links.Add(ctx, actor, in.ID, links)
	return Added(added), err
}

func (a *API) removeLinks(ctx context.Context, actor models.Actor, in *linksChange) (Site, error) {
	links, err := in.Body.checked()
	if err != nil {
		return Site{}, err
	}
	removed, err := a.Links.Remove(ctx, actor, in.ID, listOf(links, func(l linklist.Link) string { return l.URL }))
	return wireSite(removed.List, &removed.Removed), err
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
func (a *API) addFromSitemapByBody(ctx context.Context, actor models.Actor, in *FromSitemapInput) (Added, error) {
	for name := range door.Fiber(ctx).Queries() {
		return Added{}, models.Invalid(name, "Send the filters in the JSON body, not in the query.")
	}
	return a.AddFromSitemap(ctx, actor, in)
}

func (a *API) AddFromSitemap(ctx context.Context, actor models.Actor, in *FromSitemapInput) (Added, error) {
	input := linklist.FromSitemap{ScraperID: in.ID}
	if in.Body != nil {
		input.HarvestID, input.Filter = in.Body.HarvestID, in.Body.filter(in.Body.HasImage)
	}
	added, err := a.Links.AddFromSitemap(ctx, actor, input)
	return Added(added), err
}

type fromScraperInput struct {
	ScraperPath
	Body struct {
		SourceScraperID string `json:"sourceScraperId"`
		URLFieldName    string `json:"urlFieldName,omitempty" doc:"The field that holds each link; url by default"`
	}
}

func (a *API) addFromScraper(ctx context.Context, actor models.Actor, in *fromScraperInput) (Added, error) {
	added, err := a.Links.AddFromScraper(ctx, actor, linklist.FromScraper{ScraperID: in.ID, SourceScraperID: in.Body.SourceScraperID, URLField: in.Body.URLFieldName})
	return Added(added), err
}
