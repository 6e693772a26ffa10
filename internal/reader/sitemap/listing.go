package sitemap

import (
	"slices"
	"strings"
	"time"

	"shelfmap/internal/reader/weburl"
)

const maxRedirects = 10

// listing is a file's place in sitemap order.
type listing struct {
	url, parent string
	depth       int
	redirects   []string
	keys        []weburl.Key // of url, then of each redirect, less any round trip
	endless     bool         // the redirects ran past their limit
	answer      answer       // set when the file has been taken

	probe        bool
	once         bool          // a probe that is not worth retrying
	answerWithin time.Duration // if set, how soon the answer must begin
}

func newListing(addr, parent string, depth int) *listing {
	return &listing{url: addr, parent: parent, depth: depth, keys: []weburl.Key{weburl.KeyOf(addr)}}
}

// target is the address to fetch: the last that the listing was redirected to.
func (l *listing) target() string {
	if len(l.redirects) > 0 {
		return l.redirects[len(l.redirects)-1]
	}
	return l.url
}

func (l *listing) key() weburl.Key { return l.keys[len(l.keys)-1] }

// redirect moves the listing on. If that leads back to an address already passed,
// it returns the keys of the round trip, which start with that address.
func (l *listing) redirect(to string) (roundTrip []weburl.Key) {
	key := weburl.KeyOf(to)
	if at := slices.Index(l.keys, key); at >= 0 {
		roundTrip, l.keys = slices.Clone(l.keys[at:]), l.keys[:at]
	}
	l.redirects, l.keys = append(l.redirects, to), append(l.keys, key)
	return roundTrip
}

// children gathers the files that one file lists. It keeps no more than the
// walk could still read, so an index of any length takes little memory.
type children struct {
	parent   string
	depth    int
	room     int
	visited  map[weburl.Key]string
	keys     map[weburl.Key]bool
	kept     []*listing
	overflow bool
}

func (w *walk) newChildren(parent string, depth int) *children {
	return &children{
		parent: parent, depth: depth, room: w.Limits.Files - w.tally.files,
		visited: w.visited, keys: map[weburl.Key]bool{},
	}
}

func (c *children) add(addr string, parent *File) {
	key := weburl.KeyOf(addr)
	if _, visited := c.visited[key]; visited || c.keys[key] {
		parent.Duplicates++
		return
	}
	parent.Entries++
	if len(c.kept) >= c.room {
		c.overflow = true
		return
	}
	c.keys[key] = true
	c.kept = append(c.kept, newListing(strings.Clone(addr), c.parent, c.depth))
}

// follow puts the children next in line.
func (w *walk) follow(c *children) {
	if len(c.kept) > 0 && c.depth > w.Limits.Depth {
		w.reach(MaxDepth)
		return
	}
	if c.overflow {
		w.pending = append(w.pending, &listing{depth: c.depth}) // stands for all that were not kept
	}
	for _, child := range slices.Backward(c.kept) {
		w.pending = append(w.pending, child)
	}
}

func (l *listing) isOverflow() bool { return l.keys == nil }
