package wire

import (
	"encoding/json"
	"time"

	"shelfmap/internal/app/linklist"
	"shelfmap/models"
)

// Site is a link list on the wire.
type Site struct {
	ID        string `json:"id"`
	ScraperID string `json:"scraperId"`
	LinkCount int    `json:"linkCount"`
	Removed   *int   `json:"removed,omitempty" doc:"After a change: links that it took off the list"`
}

func SiteOf(list models.LinkList, removed *int) Site {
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

// Checked tells a forgotten field from an empty list, which would clear a list on replace.
func (l Links) Checked() ([]linklist.Link, error) {
	if l.Links == nil {
		return nil, models.Invalid("links", "Send the links as an array of {url, title}.")
	}
	return ListOf(l.Links, func(link NewLink) linklist.Link { return linklist.Link{URL: link.URL, Title: link.Title} }), nil
}

// NewSite is the whole of a link list.
type NewSite struct {
	ID        string `json:"id,omitempty"`
	ScraperID string `json:"scraperId"`
	Links
}

// Link is a listed page on the wire.
type Link struct {
	URL      string           `json:"url"`
	Title    *string          `json:"title"`
	State    models.LinkState `json:"state"`
	LastSeen time.Time        `json:"lastSeen"`
}

func LinkOf(l models.Link) Link { return Link{l.URL, OrNull(l.Title), l.State, Time(l.LastSeen)} }

// Added counts what became of the links offered to a list.
type Added struct {
	Added            int  `json:"added"`
	AlreadyListed    int  `json:"alreadyListed"`
	SkippedOtherHost int  `json:"skippedOtherHost"`
	LinkCount        int  `json:"linkCount"`
	PartialSource    bool `json:"partialSource,omitempty" doc:"The links came from a run that did not read its whole category"`
}

func AddedOf(a linklist.Added) Added {
	return Added{Added: a.Added, AlreadyListed: a.AlreadyListed, SkippedOtherHost: a.SkippedOtherHost, LinkCount: a.LinkCount, PartialSource: a.PartialSource}
}
