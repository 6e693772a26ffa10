package sitemap

import "bytes"

// entryReader gathers the fields of one url, sitemap or feed item. It tracks
// only the child that is open, not a stack, so nesting costs no memory.
type entryReader struct {
	kind      element // otherElement between entries
	prefix    []byte
	namesakes int // open elements inside a child that are named like the entry

	child      element
	childName  []byte
	childDepth int

	reading     *field // where text goes now, if anywhere
	readingName element
	hasImage    bool

	loc, permalink, modified, published, image, title field
}

func (e *entryReader) begin(kind element, t *tag) {
	e.kind, e.prefix = kind, append(e.prefix[:0], t.prefix...)
	e.namesakes, e.childDepth, e.hasImage = 0, 0, false
	for _, f := range [...]*field{&e.loc, &e.permalink, &e.modified, &e.published, &e.image, &e.title} {
		f.reset()
	}
}

func (e *entryReader) isOwnTag(name element, t *tag) bool {
	return name == e.kind && bytes.Equal(t.prefix, e.prefix)
}

func (e *entryReader) inChild() bool { return e.childDepth > 0 }

func (e *entryReader) open(name element, t *tag) {
	if e.reading == &e.title && name != locElement || name == breakElement {
		return // markup inside a title is dropped and its text kept
	}
	e.reading = nil
	switch {
	case e.inChild():
		e.openInChild(name, t)
	case e.kind == itemElement && e.openFeedField(name, t):
	case name == locElement && e.ownsPrefix(t):
		e.read(&e.loc, name)
	case name == locElement && string(t.prefix) == "image":
		e.read(&e.image, name)
	case name == lastmodElement:
		e.read(&e.modified, name)
	case name != linkElement: // an hreflang link holds nothing, and is often left unclosed
		e.child, e.childName, e.childDepth = name, append(e.childName[:0], t.name...), 1
	}
}

func (e *entryReader) ownsPrefix(t *tag) bool {
	return len(t.prefix) == 0 || bytes.Equal(t.prefix, e.prefix)
}

func (e *entryReader) openInChild(name element, t *tag) {
	switch {
	case bytes.Equal(t.name, e.childName):
		e.childDepth++
	case e.isOwnTag(name, t):
		e.namesakes++
	case e.child != imageElement || e.hasImage:
	case name == locElement:
		e.read(&e.image, name)
	case name == titleElement:
		e.read(&e.title, name)
	}
}

func (e *entryReader) openFeedField(name element, t *tag) bool {
	switch {
	case name == linkElement:
		e.openFeedLink(t)
	case name == guidElement && string(t.attribute("isPermaLink")) != "false":
		e.read(&e.permalink, name)
	case name == updatedElement:
		e.read(&e.modified, name)
	case name == publishedElement:
		e.read(&e.published, name)
	default:
		return false
	}
	return true
}

// openFeedLink takes an RSS link from its text and an Atom link from its href.
func (e *entryReader) openFeedLink(t *tag) {
	href, rel := t.attribute("href"), string(t.attribute("rel"))
	if href == nil {
		e.read(&e.loc, linkElement)
	} else if len(e.loc.text) == 0 && (rel == "" || rel == "alternate") {
		e.loc.addText(href)
	}
}

// read sends text to f, unless f is filled: the first of a kind counts.
func (e *entryReader) read(f *field, name element) {
	if len(f.text) == 0 {
		e.reading, e.readingName = f, name
	}
}

func (e *entryReader) close(name element, t *tag) {
	switch {
	case e.reading != nil && name == e.readingName:
		if e.reading == &e.permalink && !bytes.HasPrefix(e.permalink.text, []byte("http")) {
			e.permalink.reset()
		}
		e.reading = nil
	case !e.inChild():
	case bytes.Equal(t.name, e.childName):
		e.closeChild()
	case e.isOwnTag(name, t):
		e.namesakes--
	}
}

func (e *entryReader) closeChild() {
	e.reading = nil
	if e.childDepth--; e.childDepth > 0 {
		return
	}
	e.namesakes = 0
	if e.hasImage = len(e.image.text) > 0; !e.hasImage {
		e.title.reset() // a title belongs to its own picture only
	}
}
