package models

import "time"

// Group holds scrapers whose results are read together.
type Group struct {
	ID        string
	AccountID string
	Name      string
	IsDefault bool
}

// ScraperType says how a scraper reads a page.
type ScraperType string

const (
	TypeAutomatic     ScraperType = "APPLICATION_LD_JSON"
	TypeSingleProduct ScraperType = "SINGLE_PRODUCT"
	TypeCategory      ScraperType = "MULTIPLE_PRODUCTS"
)

// StartType says when a scraper runs by itself.
type StartType string

const (
	StartNone   StartType = "NONE"
	StartManual StartType = "MANUAL"
)

// Scraper is a shop's address and how to read it.
type Scraper struct {
	ID          string
	AccountID   string
	GroupID     string
	Name        string
	Description string
	Type        ScraperType
	Mapping     map[string]string `gorm:"serializer:json"`
	Disabled    bool
	URL         string
	SitemapURL  string
	StartType   StartType
	// MaxPages is how many pages of each category a category scraper reads.
	MaxPages     int
	LastRunAt    *time.Time
	LastRunState RunState
	CreatedAt    time.Time
	List         LinkList
}
