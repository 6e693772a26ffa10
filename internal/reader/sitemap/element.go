package sitemap

// element is a tag name that means something in a sitemap or a feed.
type element uint8

const (
	otherElement element = iota
	htmlElement
	breakElement
	urlsetElement
	indexElement
	feedElement
	urlElement
	sitemapElement
	itemElement
	locElement
	lastmodElement
	imageElement
	titleElement
	linkElement
	guidElement
	updatedElement
	publishedElement
)

func elementOf(name []byte) element {
	if known := lowerCaseElement(name); known != otherElement || len(name) > len("sitemapindex") {
		return known
	}
	var buffer [len("sitemapindex")]byte
	for i, c := range name {
		buffer[i] = c | 0x20
	}
	return lowerCaseElement(buffer[:len(name)])
}

func lowerCaseElement(name []byte) element {
	switch string(name) {
	case "url":
		return urlElement
	case "loc":
		return locElement
	case "lastmod":
		return lastmodElement
	case "image":
		return imageElement
	case "title":
		return titleElement
	case "link":
		return linkElement
	case "sitemap":
		return sitemapElement
	case "urlset":
		return urlsetElement
	case "sitemapindex":
		return indexElement
	case "rss", "feed", "rdf":
		return feedElement
	case "item", "entry":
		return itemElement
	case "guid":
		return guidElement
	case "updated":
		return updatedElement
	case "pubdate", "published", "date":
		return publishedElement
	case "html", "body":
		return htmlElement
	case "br":
		return breakElement
	}
	return otherElement
}

func (e element) isRoot() bool { return e == urlsetElement || e == indexElement || e == feedElement }
