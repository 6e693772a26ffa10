package scraperapi

import "shelfmap/handlers/wire"

// These types live in wire. Programs that name them here keep compiling.
type (
	Page[T any]     = wire.Page[T]
	Scraper         = wire.Scraper
	ScraperConfig   = wire.ScraperConfig
	SourceConfig    = wire.SourceConfig
	ScheduleDetails = wire.ScheduleDetails
	Site            = wire.Site
	NewLink         = wire.NewLink
	Links           = wire.Links
	NewSite         = wire.NewSite
	Link            = wire.Link
	Added           = wire.Added
	SitemapEntry    = wire.SitemapEntry
	RunID           = wire.RunID
	Run             = wire.Run
	LinkError       = wire.LinkError
	Wallet          = wire.Wallet
)
