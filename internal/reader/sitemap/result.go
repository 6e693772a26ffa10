package sitemap

import "time"

// Limit names what cut a walk short.
type Limit string

// A limit is reported only if something was left unread because of it.
const (
	MaxFiles     Limit = "MAX_FILES"
	MaxDepth     Limit = "MAX_DEPTH"
	MaxURLs      Limit = "MAX_URLS"
	MaxBytes     Limit = "MAX_BYTES"
	MaxNested    Limit = "MAX_NESTED"
	WalletBudget Limit = "WALLET_BUDGET"
	Deadline     Limit = "DEADLINE"
	Stopped      Limit = "STOPPED" // the context was cancelled
)

// Outcome sums up a walk.
type Outcome string

// Every outcome but Read means that no address was found.
const (
	Read        Outcome = "read"
	NoSitemap   Outcome = "no_sitemap"
	Empty       Outcome = "empty" // also when a limit came before the first address
	Unreachable Outcome = "unreachable"
	Blocked     Outcome = "blocked"
)

// The values of File.Kind.
const (
	KindRobots  = "robots"
	KindIndex   = "index"
	KindURLs    = "urls"
	KindProbe   = "probe"   // a usual path that held no sitemap
	KindUnknown = "unknown" // a listed file that was not read
)

// File records one fetch.
type File struct {
	URL, Parent string
	Depth       int // the number of indexes above it
	Kind        string
	Status      int
	Redirects   []string
	Bytes       int64 // after unpacking
	Duration    time.Duration
	// Entries are the new addresses it gave, or the sitemaps it lists.
	Entries, Duplicates, Skipped int
	Partial                      bool // it ended early or was too large; whole entries were kept
	Warnings                     []string
	Failure                      string // a plain sentence; "" if all went well
	Failed                       bool   // a known sitemap could not be read; never a probe or robots.txt
	Billable                     bool
}

// Result is what a walk found, whether or not it ran to the end.
type Result struct {
	Outcome Outcome
	Files   []File // a parent comes before its children

	Addresses, Billable, Failed, Partial, Skipped int

	Limits     []Limit
	SitemapURL string // the first sitemap known; "" if none
	// NamedUnreadable means that sitemaps were named, by the request, robots.txt
	// or an index, and none that could hold addresses was readable.
	NamedUnreadable bool
	Forbidden       bool // the guard refused the shop's own address
}
