package sitemap

import (
	"math"
	"net/url"
	"time"
)

// Request describes one walk.
type Request struct {
	Start      *url.URL // any address in the shop
	SitemapURL string   // if set, this file is read and nothing is looked up
	Limits     Limits
	Budget     int // the most billable files; negative means no limit

	// Emit receives unique entries in sitemap order, with the address of their
	// file, on the goroutine that called Walk. The slice is valid only during
	// the call. The strings stay valid, but those of one call share their
	// memory: clone any that outlive the rest.
	Emit func(source string, entries []Entry) error
	// Progress, if set, is called often on the same goroutine.
	Progress func(Progress)
}

// Entry is one page. Its text is valid UTF-8 without control characters.
type Entry struct {
	URL, Image, ImageTitle string
	LastModified           int64 // Unix seconds; 0 if unknown
}

// Progress counts the billable files and the addresses so far.
type Progress struct{ Files, Addresses int }

// Limits bound a walk. A field left at zero takes its default.
type Limits struct {
	Files int // billable and failed files together
	Depth int // levels of index files
	URLs  int
	// Sizes are counted after unpacking.
	FileBytes, TotalBytes int64
	Deadline, FileTimeout time.Duration
	Nested                int // the most child sitemaps followed; 0 means no limit
}

// DefaultLimits are the limits of a harvest unless the operator changes them.
func DefaultLimits() Limits {
	return Limits{
		Files: 500, Depth: 5, URLs: 500_000,
		FileBytes: 50 << 20, TotalBytes: 2 << 30,
		Deadline: 10 * time.Minute, FileTimeout: time.Minute,
	}
}

func (l Limits) withDefaults() Limits {
	d := DefaultLimits()
	return Limits{
		Files: positiveOr(l.Files, d.Files), Depth: positiveOr(l.Depth, d.Depth), URLs: positiveOr(l.URLs, d.URLs),
		FileBytes: positiveOr(l.FileBytes, d.FileBytes), TotalBytes: positiveOr(l.TotalBytes, d.TotalBytes),
		Deadline: positiveOr(l.Deadline, d.Deadline), FileTimeout: positiveOr(l.FileTimeout, d.FileTimeout),
		Nested: positiveOr(l.Nested, math.MaxInt),
	}
}

func positiveOr[N ~int | ~int64](value, fallback N) N {
	if value > 0 {
		return value
	}
	return fallback
}
