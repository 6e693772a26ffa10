package scraperapi

import (
	"time"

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

// Page is one page of a listing.
type Page[T any] struct {
	Content       []T  `json:"content"`
	Page          int  `json:"page"`
	Size          int  `json:"size"`
	TotalElements int  `json:"totalElements"`
	TotalPages    int  `json:"totalPages"`
	Last          bool `json:"last"`
}

func pageOf[From, To any](page models.Page[From], convert func(From) To) Page[To] {
	if page.Size == 0 {
		return Page[To]{} // beside an error
	}
	return Page[To]{
		Content: listOf(page.Items, convert), Page: page.Page, Size: page.Size,
		TotalElements: page.Total, TotalPages: page.Pages(), Last: page.Page+1 >= page.Pages(),
	}
}

// listOf never returns nil, which JSON would show as null.
func listOf[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

func wireTime(t time.Time) time.Time { return t.UTC().Truncate(time.Second) }

func optionalTime(t *time.Time) *time.Time {
	if t == nil {
		return nil
	}
	return new(wireTime(*t))
}
