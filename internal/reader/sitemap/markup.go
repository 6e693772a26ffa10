package sitemap

import (
	"errors"
	"io"
)

// maxTagsBeforeRoot leaves room for pages of PHP warnings.
const maxTagsBeforeRoot = 20_000

// markupReader finds the entries of an XML sitemap, an index or a feed. It
// goes by names and ignores namespaces, which shops often get wrong.
type markupReader struct {
	scanner
	out       *collector
	root      element
	openRoots int
	entry     entryReader
}

func readMarkup(in *window, out *collector, allowFeeds bool) error {
	m := markupReader{scanner: scanner{in: in}, out: out}
	if !m.findRoot(allowFeeds) {
		if len(in.data) > 0 || errors.Is(in.err, io.EOF) {
			return nil
		}
		return in.err
	}
	out.isSitemap, out.isIndex = true, out.isIndex || m.root == indexElement
	for m.handle(); m.next(); {
		m.handle()
	}
	whole := m.openRoots == 0 && m.entry.kind == otherElement
	switch {
	case errors.Is(in.err, errDamaged), !whole && !errors.Is(in.err, io.EOF):
		return in.err
	case !whole:
		return errEndsEarly
	}
	return nil
}

func (m *markupReader) findRoot(allowFeeds bool) bool {
	for tags := 0; tags < maxTagsBeforeRoot && m.next(); tags++ {
		switch name := elementOf(m.tag.name); {
		case name == htmlElement, name == feedElement && !allowFeeds:
			return false
		case name.isRoot() && !m.tag.closing:
			m.root = name
			return true
		}
	}
	return false
}

func (m *markupReader) handle() {
	t := &m.tag
	name := elementOf(t.name)
	if !t.closing {
		m.open(name, t)
		m.text = m.entry.reading
	}
	if t.closing || t.empty || m.takeLeaf() {
		m.close(name, t)
	}
	m.text = m.entry.reading
}

func (m *markupReader) isRoot(name element) bool {
	return name.isRoot() && (name == feedElement) == (m.root == feedElement)
}

func (m *markupReader) isEntry(name element) bool {
	if m.root == feedElement {
		return name == itemElement
	}
	return name == urlElement || name == sitemapElement
}

func (m *markupReader) open(name element, t *tag) {
	switch e := &m.entry; {
	case m.isRoot(name):
		m.finishEntry()
		m.openRoots++
	case e.kind == otherElement:
		if m.isEntry(name) {
			e.begin(name, t)
		} else if name == locElement && len(t.prefix) == 0 {
			m.out.skip() // an address outside any entry
		}
	case e.isOwnTag(name, t) && !e.inChild():
		m.finishEntry() // its end tag is missing
		e.begin(name, t)
	default:
		e.open(name, t)
	}
}

func (m *markupReader) close(name element, t *tag) {
	switch e := &m.entry; {
	case m.isRoot(name):
		m.finishEntry()
		m.openRoots = max(m.openRoots-1, 0)
	case e.kind == otherElement:
	case e.isOwnTag(name, t) && e.namesakes == 0:
		m.finishEntry()
	default:
		e.close(name, t)
	}
}

func (m *markupReader) finishEntry() {
	e := &m.entry
	switch {
	case e.kind == otherElement:
		return
	case e.loc.overflowed:
		m.out.skip()
	case e.kind == sitemapElement:
		m.out.addSitemap(e.loc.value())
	default:
		m.out.addPage(firstOf(&e.loc, &e.permalink), firstOf(&e.modified, &e.published), e.image.value(), e.title.value())
	}
	e.kind, e.reading = otherElement, nil
}

func firstOf(preferred, fallback *field) []byte {
	if len(preferred.text) > 0 {
		return preferred.value()
	}
	return fallback.value()
}
