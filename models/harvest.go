package models

import "time"

// Outcome is how a harvest ended.
type Outcome string

const (
	OutcomeRead        Outcome = "read"
	OutcomeStored      Outcome = "stored"
	OutcomeNoSitemap   Outcome = "no_sitemap"
	OutcomeEmpty       Outcome = "empty"
	OutcomeUnreachable Outcome = "unreachable"
	OutcomeBlocked     Outcome = "blocked"
	// OutcomeRefused means that the shop's name led to a network that fetches may not reach.
	OutcomeRefused Outcome = "refused"
	// OutcomeInterrupted means that the server stopped or failed. Nothing is kept or charged.
	OutcomeInterrupted Outcome = "interrupted"
)

// Harvest is the lasting record of one reading of a shop's sitemaps. Until it is finished, its counts are progress.
type Harvest struct {
	ID            string
	AccountID     string
	ScraperID     string
	CorrelationID string
	Shop          string
	URL           string
	SitemapURL    string
	MaxURLs       int `gorm:"column:max_urls"`
	// MaxFiles is the number of files that the hold pays for.
	MaxFiles      int
	HoldID        string
	PagePrice     Money
	Claimed       bool
	StopRequested bool
	Outcome       Outcome
	// NamedUnreadable means that sitemaps were named and none could be read.
	NamedUnreadable bool
	// KeptOld means that this was a worse reading than the stored one, which stayed.
	KeptOld      bool
	Limits       []string `gorm:"serializer:json"`
	Addresses    int
	Skipped      int
	FilesFetched int
	FilesFailed  int
	FilesPartial int
	Cost         Money
	CreatedAt    time.Time
	FinishedAt   *time.Time
}

// Running reports whether the harvest has yet to end.
func (h Harvest) Running() bool { return h.FinishedAt == nil }

// Incomplete reports whether the shop may list addresses that this harvest lacks.
func (h Harvest) Incomplete() bool { return len(h.Limits)+h.FilesFailed+h.FilesPartial > 0 }

// HarvestFile is one file that a harvest asked for.
type HarvestFile struct {
	HarvestID string `gorm:"primaryKey"`
	Position  int    `gorm:"primaryKey"`
	URL       string
	// Level is how many files lie above it in the tree.
	Level      int
	Kind       string
	Status     int
	Redirects  []string `gorm:"serializer:json"`
	Bytes      int64
	Duration   time.Duration
	Entries    int
	Duplicates int
	Skipped    int
	Partial    bool
	Failed     bool
	Warnings   []string `gorm:"serializer:json"`
	Failure    string
	Charge     Money
}

// EntrySet is the addresses that one harvest stored. It has that harvest's id.
type EntrySet struct {
	ID         string
	AccountID  string
	Shop       string
	SitemapURL string
	// ExpiresAt is nil while the set is being written.
	ExpiresAt *time.Time
}

// EntryBlock is a run of entries from one file, stored as compressed columns.
type EntryBlock struct {
	SetID     string `gorm:"primaryKey"`
	Position  int    `gorm:"primaryKey"`
	Format    int
	Count     int
	Source    string
	Addresses []byte
	Images    []byte
	Titles    []byte
	Facts     []byte
}
