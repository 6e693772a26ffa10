package demoshop

import (
	"bytes"
	"fmt"
	"html"
	"iter"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"
)

const (
	xmlHeader        = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"
	sitemapNamespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
	imageNamespace   = "http://www.google.com/schemas/sitemap-image/1.1"
)

// entry is one page in a sitemap. Only its path is required.
type entry struct {
	path, picture, title string
	modified             time.Time
}

// body is a finished answer.
type body struct {
	contentType string
	content     []byte
}

func (b body) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", b.contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(b.content)))
	_, _ = w.Write(b.content) // A visitor may leave early.
}

func indexBody(base string, paths []string) body {
	xml := fmt.Appendf(nil, "%s<sitemapindex xmlns=%q>\n", xmlHeader, sitemapNamespace)
	for _, path := range paths {
		xml = fmt.Appendf(xml, "  <sitemap>\n    <loc>%s</loc>\n  </sitemap>\n", html.EscapeString(base+path))
	}
	return body{"application/xml", append(xml, "</sitemapindex>\n"...)}
}

// sitemapBody lists the entries, zipped if the file's path says so.
func sitemapBody(path, base string, entries iter.Seq[entry]) body {
	var xml bytes.Buffer
	fmt.Fprintf(&xml, "%s<urlset xmlns=%q xmlns:image=%q>\n", xmlHeader, sitemapNamespace, imageNamespace)
	for e := range entries {
		e.write(&xml, base)
	}
	xml.WriteString("</urlset>\n")
	if !strings.HasSuffix(path, ".gz") {
		return body{"application/xml", xml.Bytes()}
	}
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, _ = zipper.Write(xml.Bytes()) // Writing to memory cannot fail.
	zipper.Close()
	return body{"application/gzip", zipped.Bytes()}
}

func (e entry) write(xml *bytes.Buffer, base string) {
	element := func(indent, name, text string) {
		fmt.Fprintf(xml, "%s<%s>%s</%[2]s>\n", indent, name, html.EscapeString(text))
	}
	xml.WriteString("  <url>\n")
	element("    ", "loc", base+e.path)
	if !e.modified.IsZero() {
		element("    ", "lastmod", e.modified.Format("2006-01-02T15:04:05-07:00"))
	}
	element("    ", "changefreq", "weekly")
	if e.picture != "" {
		xml.WriteString("    <image:image>\n")
		element("      ", "image:loc", base+e.picture)
		element("      ", "image:title", e.title)
		xml.WriteString("    </image:image>\n")
	}
	xml.WriteString("  </url>\n")
}
