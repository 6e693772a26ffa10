package wire

import (
	"time"

	"shelfmap/internal/app/harvest"
	"shelfmap/internal/reader/entries"
)

// SitemapEntry is a stored address on the wire.
type SitemapEntry struct {
	URL          string     `json:"url"`
	Image        *string    `json:"image"`
	ImageTitle   *string    `json:"imageTitle"`
	LastSeen     time.Time  `json:"lastSeen" doc:"When Shelfmap read it"`
	LastModified *time.Time `json:"lastModified"`
	Source       string     `json:"source"`
}

// EntriesOf converts a listing that came without an error.
func EntriesOf(listing harvest.Listing) Page[SitemapEntry] {
	return PageOf(listing.Page, func(e entries.Entry) SitemapEntry {
		return SitemapEntry{
			URL: e.URL, Image: OrNull(e.Image), ImageTitle: OrNull(e.ImageTitle), Source: e.Source,
			LastSeen: Time(*listing.Stored.FinishedAt), LastModified: OrNull(e.Modified()),
		}
	})
}
