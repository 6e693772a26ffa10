package models

import "time"

// CrawlStatus is where a crawl stands.
type CrawlStatus string

const (
	CrawlScraping  CrawlStatus = "scraping"
	CrawlCompleted CrawlStatus = "completed"
	CrawlFailed    CrawlStatus = "failed"
	CrawlCancelled CrawlStatus = "cancelled"
)

// Crawl follows a site's links from one page. With no account it is the operator's own.
type Crawl struct {
	ID        string
	AccountID *string
	Shop      string
	// Plan is what was asked for, as JSON.
	Plan   string
	Status CrawlStatus
	// Problem is why it failed; while it runs, the last page's failure.
	Problem string
	// Known numbers the addresses as they are found.
	Known, Pending, Completed, Failed int
	// Refusals counts the pages in a row that the site turned away.
	Refusals int
	// Batch is the number of the next batch to be stored, which makes its charge unique.
	Batch int
	// Deprecated: the page engine keeps its own leases, and these stay empty.
	Claims int `gorm:"-"`
	// Deprecated: see Claims.
	Worker    string `gorm:"-"`
	ExpiresAt time.Time
}

// CrawlPage is an address that a crawl knows. It has a number and a document once it has been read.
type CrawlPage struct {
	CrawlID  string `gorm:"primaryKey"`
	Key      []byte `gorm:"primaryKey"`
	Position int
	URL      string
	Depth    int
	Tries    int
	Pending  bool
	Number   *int
	Document []byte
}
