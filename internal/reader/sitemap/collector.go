package sitemap

import (
	"strings"
	"sync"
)

const (
	batchItems     = 512
	batchTextBytes = 64 << 10
	bytesPerItem   = 64
	// itemTextBytes is ample for an ordinary entry; a larger one makes the text grow.
	itemTextBytes = 2 << 10
)

// batch carries parsed items from a download to the walk.
type batch struct {
	entries  []Entry
	hashes   []uint64 // one for each entry
	sitemaps []string
	skipped  int
	size     int // the memory it holds
}

var batches = sync.Pool{New: func() any {
	return &batch{entries: make([]Entry, 0, batchItems), hashes: make([]uint64, 0, batchItems)}
}}

func (b *batch) release() {
	clear(b.entries)
	*b = batch{entries: b.entries[:0], hashes: b.hashes[:0]}
	batches.Put(b)
}

// content is what a file has turned out to be.
type content struct {
	isSitemap, isIndex bool
	items              int // entries of any kind, skipped ones too
}

// collector turns the raw text of entries into batches. The strings of a
// batch share one allocation, so an ordinary entry needs none of its own.
type collector struct {
	content
	deliver  func(*batch)
	resolver resolver
	dates    dateParser

	position int // items seen in this attempt
	batch    *batch
	text     strings.Builder
}

func newCollector(fileURL string, deliver func(*batch)) *collector {
	return &collector{deliver: deliver, resolver: newResolver(fileURL)}
}

// rewind prepares for a retry, which passes over the items already delivered.
func (c *collector) rewind() {
	c.position = 0
	if c.items == 0 {
		c.content = content{}
	}
}

func (c *collector) caughtUp() bool { return c.position == c.items }

// advance makes room for the next item, or reports false if it is not new.
func (c *collector) advance() bool {
	if c.position++; c.position <= c.items {
		return false
	}
	c.items++
	if b := c.batch; b != nil && (len(b.entries)+len(b.sitemaps) == batchItems || c.text.Len() > batchTextBytes-itemTextBytes) {
		c.flush()
	}
	if c.batch == nil {
		c.batch, _ = batches.Get().(*batch)
		c.text.Grow(batchTextBytes)
	}
	return true
}

func (c *collector) flush() {
	if b := c.batch; b != nil {
		b.size = c.text.Cap() + batchItems*bytesPerItem
		c.batch = nil
		c.text.Reset()
		c.deliver(b)
	}
}

func (c *collector) skip() {
	if c.advance() {
		c.batch.skipped++
	}
}

func (c *collector) addSitemap(loc []byte) {
	if !c.advance() {
		return
	}
	if addr := c.keepAddress(loc); addr != "" {
		c.batch.sitemaps, c.isIndex = append(c.batch.sitemaps, addr), true
	} else {
		c.batch.skipped++
	}
}

func (c *collector) addPage(loc, date, image, title []byte) {
	if !c.advance() {
		return
	}
	entry := Entry{URL: c.keepAddress(loc)}
	if entry.URL == "" {
		c.batch.skipped++
		return
	}
	entry.LastModified = c.dates.parse(date)
	if entry.Image = c.keepAddress(image); entry.Image != "" {
		entry.ImageTitle = c.keep(cleanTitle(title))
	}
	c.batch.entries = append(c.batch.entries, entry)
	c.batch.hashes = append(c.batch.hashes, hashOf(entry.URL))
}

// keepAddress returns "" for what is no usable address.
func (c *collector) keepAddress(raw []byte) string {
	if len(raw) == 0 {
		return ""
	}
	written := c.keep(cleanAddress(raw))
	addr := c.resolver.resolve(written)
	if addr == written {
		return written
	}
	return c.keep([]byte(addr))
}

func (c *collector) keep(text []byte) string {
	start := c.text.Len()
	c.text.Write(text)
	return c.text.String()[start:]
}
