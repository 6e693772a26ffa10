package scraperapi

import (
	"shelfmap/models"
)

// ScraperPath names a scraper in the address.
type ScraperPath struct {
	ID string `path:"id" doc:"The scraper's id"`
}

// PageQuery asks for one page.
type PageQuery struct {
	Page int `query:"page" doc:"Counts from 0"`
	Size int `query:"size" doc:"Rows on a page, at most 1,000"`
}

func (q PageQuery) paging() models.Paging { return models.Paging{Page: q.Page, Size: q.Size} }
