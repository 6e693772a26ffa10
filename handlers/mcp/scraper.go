package mcp

import (
	"cmp"
	"context"

	rest "shelfmap/handlers/scraperapi"
	"shelfmap/internal/app/harvest"
	"shelfmap/models"
)

type scraperID struct {
	ID string `json:"id" jsonschema:"The scraper's id"`
}

func (in scraperID) path() *rest.ScraperPath { return &rest.ScraperPath{ID: in.ID} }

// Paging asks for one page.
type Paging struct {
	Page int `json:"page,omitempty" jsonschema:"Counts from 0"`
	Size int `json:"size,omitempty" jsonschema:"Rows on a page, at most 1000"`
}

// EntryFilter picks stored sitemap entries.
type EntryFilter struct {
	ScraperID     string `json:"scraperId"`
	Search        string `json:"search,omitempty" jsonschema:"The address contains this text"`
	Exclude       string `json:"exclude,omitempty" jsonschema:"The address does not contain this text"`
	Restriction   string `json:"restriction,omitempty" jsonschema:"NONE, BASE_PATH or SLASH_COUNT, measured on the scraper's address"`
	Source        string `json:"source,omitempty" jsonschema:"The address of the sitemap file that listed it"`
	HasImage      *bool  `json:"hasImage,omitempty"`
	ModifiedSince string `json:"modifiedSince,omitempty" jsonschema:"A date such as 2026-12-31"`
	ProductsOnly  bool   `json:"productsOnly,omitempty" jsonschema:"Only the addresses judged to be product pages"`
}

type entryChoice struct {
	EntryFilter
	Groups []string `json:"groups,omitempty" jsonschema:"Only the address groups with these keys"`
}

func (f entryChoice) choice() *rest.SitemapChoice {
	return &rest.SitemapChoice{HasImage: f.HasImage, EntryFilter: rest.EntryFilter{
		Search: f.Search, Exclude: f.Exclude, Restriction: f.Restriction, Source: f.Source, ModifiedSince: f.ModifiedSince, ProductsOnly: f.ProductsOnly,
		Groups: f.Groups,
	}}
}

type scraperList struct {
	Scrapers []rest.Scraper `json:"scrapers"`
	Total    int            `json:"total"`
}

func (s Server) addScraperTools(box toolbox) {
	add(box, tool{name: "scrapewise_get_scraper_list", description: "List the account's scrapers, 100 to a page unless asked for more."},
		func(ctx context.Context, actor models.Actor, in Paging) (scraperList, error) {
			paging, err := models.Paging(in).Checked(100)
			if err != nil {
				return scraperList{}, err
			}
			all, err := s.REST.ListScrapers(ctx, actor, nil)
			return scraperList{all[min(paging.Offset(), len(all)):min(paging.Offset()+paging.Size, len(all))], len(all)}, err
		})
	add(box, tool{name: "scrapewise_get_scraper", description: "Get one scraper, with its group id and the state of its last run."},
		func(ctx context.Context, actor models.Actor, in scraperID) (rest.Scraper, error) {
			return s.REST.GetScraper(ctx, actor, in.path())
		})
	add(box, tool{
		name: "scrapewise_create_scraper", effect: destroys,
		description: "Create a scraper: body needs only name and config.sourceConfig.url. config.currency, such as EUR, serves pages that name no currency. With an id it replaces all of that scraper's settings, but keeps a currency that is left out. Free.",
	}, func(ctx context.Context, actor models.Actor, in struct {
		Body rest.Scraper `json:"body"`
	}) (rest.Scraper, error) {
		return s.REST.SaveScraper(ctx, actor, &struct{ Body rest.Scraper }{in.Body})
	})
	s.addSitemapTools(box)
	s.addLinkTools(box)
}

type harvestInput struct {
	ScraperID string `json:"scraperId"`
	Cap       int    `json:"cap,omitempty" jsonschema:"Keep only the first so many addresses"`
	Refresh   bool   `json:"refresh,omitempty" jsonschema:"Read anew, and pay, even though entries are stored"`
}

type harvested struct {
	Count        int            `json:"count"`
	Outcome      models.Outcome `json:"outcome" jsonschema:"read, stored, or why the count is 0: no_sitemap, empty, unreachable, blocked"`
	FilesFetched int            `json:"filesFetched"`
	FilesFailed  int            `json:"filesFailed"`
	LimitReached []string       `json:"limitReached,omitempty"`
	CostMicros   int64          `json:"costMicros"`
}

type entriesInput struct {
	entryChoice
	Paging
	Sort string `json:"sort,omitempty" jsonschema:"url, imageTitle, lastSeen or lastModified, then ,asc or ,desc"`
}

func (s Server) addSitemapTools(box toolbox) {
	add(box, tool{
		name: "scrapewise_run_scraper_sitemaps_harvest", effect: changes, fetches: true,
		description: "Read the shop's sitemap and store its addresses until 02:00 UTC. Each file costs one page; while entries are stored, calling again is free.",
	}, func(ctx context.Context, actor models.Actor, in harvestInput) (harvested, error) {
		a, err := s.REST.Harvests.Read(ctx, actor, harvest.Request{ScraperID: in.ScraperID, Cap: in.Cap, Refresh: in.Refresh})
		return harvested{a.Addresses, a.Outcome, a.FilesFetched, a.FilesFailed, a.Limits, int64(a.Cost)}, err
	})
	add(box, tool{
		name: "scrapewise_get_scraper_sitemaps", quotesShop: true,
		description: "List stored sitemap entries, a page at a time; totalElements counts all matches. It is empty until the sitemap has been harvested today.",
	}, func(ctx context.Context, actor models.Actor, in entriesInput) (rest.Page[rest.SitemapEntry], error) {
		query := rest.EntriesInput{ScraperPath: rest.ScraperPath{ID: in.ScraperID}, PageQuery: rest.PageQuery(in.Paging), EntryFilter: in.choice().EntryFilter, Sort: in.Sort}
		if in.HasImage != nil {
			query.HasImage = map[bool]string{true: "true", false: "false"}[*in.HasImage]
		}
		return s.REST.ListEntries(ctx, actor, &query)
	})
	add(box, tool{
		name: "add_links_from_sitemap", effect: changes,
		description: "Add every stored sitemap entry that the filters keep to the scraper's link list. Links already there stay. Free.",
	}, func(ctx context.Context, actor models.Actor, in entryChoice) (rest.Added, error) {
		return s.REST.AddFromSitemap(ctx, actor, &rest.FromSitemapInput{ScraperPath: rest.ScraperPath{ID: in.ScraperID}, Body: in.choice()})
	})
}

type linksInput struct {
	SiteID string `json:"siteId" jsonschema:"The link list's id, from scrapewise_get_scraper_site"`
	Paging
}

func (s Server) addLinkTools(box toolbox) {
	add(box, tool{name: "scrapewise_get_scraper_site", description: "Get the id and size of a scraper's link list."},
		func(ctx context.Context, actor models.Actor, in scraperID) (rest.Site, error) {
			return s.REST.GetSite(ctx, actor, in.path())
		})
	add(box, tool{name: "scrapewise_get_scraper_site_links", quotesShop: true, description: "List the links on a link list, a page at a time, each with its state from the last run."},
		func(ctx context.Context, actor models.Actor, in linksInput) (rest.Page[rest.Link], error) {
			return s.REST.ListLinks(ctx, actor, &rest.LinksInput{SiteID: in.SiteID, PageQuery: rest.PageQuery{Page: in.Page, Size: cmp.Or(in.Size, 100)}})
		})
	add(box, tool{
		name: "scrapewise_create_scraper_site", effect: destroys,
		description: "REPLACES the scraper's whole link list: links that are not given are removed. To add links instead, use add_links_from_sitemap.",
	}, func(ctx context.Context, actor models.Actor, in struct {
		Body rest.NewSite `json:"body"`
	}) (rest.Site, error) {
		return s.REST.ReplaceSite(ctx, actor, &struct{ Body rest.NewSite }{in.Body})
	})
}
