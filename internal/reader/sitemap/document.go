package sitemap

import (
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
	"strings"

	"golang.org/x/net/html/charset"
)

var (
	errTooLarge  = errors.New("the file is too large")
	errEndsEarly = errors.New("the file ends early")
	errDamaged   = errors.New("the zipped file is damaged")
)

var (
	markupSign       = regexp.MustCompile(`(?i)<(?:\?xml|!doctype|html|(?:[\w.-]+:)?(?:urlset|sitemapindex|rss|feed)\b)`)
	declaredEncoding = regexp.MustCompile(`^<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)`)
)

// acceptance says which formats a response's status allows.
type acceptance int

const (
	nothing acceptance = iota // only the start is read, to tell a bot challenge
	xmlSitemaps
	anyFormat
)

// maxLayers allows for a zipped file that is zipped again for transport, with room to spare.
const maxLayers = 4

// document reads one body, judging its packing and format by the bytes alone.
type document struct {
	out      *collector
	accepts  acceptance
	maxBytes int64

	inZip bool
	bytes int64            // after unpacking
	start []byte           // the first of those bytes, if they were no sitemap
	used  [maxLayers]int64 // each layer has the size limit, or empty gzip blocks could go on for ever
}

func (d *document) read(ctx context.Context, body io.Reader) error { return d.readLayer(ctx, body, 0) }

func (d *document) readLayer(ctx context.Context, packed io.Reader, layer int) error {
	if layer == maxLayers {
		return errDamaged
	}
	in := newWindow(&limited{cancelled: ctx.Err, source: packed, used: &d.used[layer], limit: d.maxBytes}, windowSize)
	switch start := trimStart(in.data); {
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		in.data = start
		return d.readLayer(ctx, newGzipMembers(in), layer+1)
	case bytes.HasPrefix(start, []byte("PK\x03\x04")) && d.accepts != nothing && !d.inZip:
		d.inZip = true
		return eachInZip(in, func(member io.Reader) error { return d.readLayer(ctx, member, layer+1) })
	}
	err := d.parse(decode(in))
	d.bytes = d.used[layer]
	return err
}

func (d *document) parse(in *window) error {
	in.data = trimStart(in.data)
	d.start = bytes.Clone(in.data[:min(len(in.data), 32<<10)])
	switch {
	case d.accepts == nothing:
		return nil
	case bytes.HasPrefix(in.data, []byte("<")), bytes.IndexByte(in.data, '<') >= 0 && markupSign.Match(in.data):
		return readMarkup(in, d.out, d.accepts == anyFormat)
	case d.accepts == anyFormat:
		return readTextList(in, d.out)
	}
	return nil
}

// decode converts to UTF-8 from the encoding that a byte order mark or the XML declaration names.
func decode(in *window) *window {
	encoding, name, _ := charset.DetermineEncoding(in.data, "text/xml; charset="+declaredLabel(in.data))
	if name == "utf-8" {
		return in
	}
	return newWindow(encoding.NewDecoder().Reader(in), windowSize)
}

// declaredLabel reads the declaration as appendix F of the XML standard says:
// one that is legible as ASCII is not UTF-16, whatever it claims.
func declaredLabel(start []byte) string {
	switch {
	case bytes.HasPrefix(start, []byte("<\x00?\x00")):
		return "utf-16le"
	case bytes.HasPrefix(start, []byte("\x00<\x00?")):
		return "utf-16be"
	}
	if at := bytes.Index(start, []byte("<?xml ")); at >= 0 {
		if match := declaredEncoding.FindSubmatch(start[at:min(at+256, len(start))]); match != nil {
			if _, name := charset.Lookup(string(match[1])); name != "" && !strings.HasPrefix(name, "utf-16") {
				return name
			}
		}
	}
	return "utf-8"
}

// limited fails with errTooLarge once there proves to be more than limit.
type limited struct {
	cancelled func() error // unpacking can go on long after the last byte has arrived
	source    io.Reader
	used      *int64
	limit     int64
}

func (l *limited) Read(p []byte) (int, error) {
	if err := l.cancelled(); err != nil {
		return 0, err
	}
	n, err := l.source.Read(p)
	if room := l.limit - *l.used; int64(n) > room {
		n, err = int(room), errTooLarge
	}
	*l.used += int64(n)
	return n, err
}
