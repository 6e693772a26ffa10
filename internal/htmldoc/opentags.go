package htmldoc

import (
	"slices"
	"strings"
)

const (
	maxTwins = 3 // The parser copies no more tags that are exactly alike.
	endReach = 8 // It gives up on an end tag that has this many blocks to cross.
)

type tagKind uint8

const (
	formatting tagKind = 1 << iota
	block
	barrier // End tags inside it do not reach what is outside.
	strict  // Its end tag is certain only when nothing inside is open.
	sealed  // Its end tag is certain only when it holds no tags.
	foreign
	island // HTML inside SVG or MathML.
	rawText
)

var tagKinds = func() map[string]tagKind {
	kinds := map[string]tagKind{}
	for kind, names := range map[tagKind]string{
		formatting: "a b big code em font i nobr s small strike strong tt u",
		block: "address article aside blockquote button center dd details dialog dir div dl dt fieldset figcaption figure " +
			"footer h1 h2 h3 h4 h5 h6 header hgroup listing main menu nav ol pre search section summary ul",
		block | strict:            "li noscript p",
		block | sealed:            "form",
		barrier:                   "caption select table td th",
		barrier | sealed:          "applet marquee object template",
		foreign:                   "math svg",
		barrier | strict | island: "annotation-xml desc foreignobject mi mn mo ms mtext title",
		rawText:                   "iframe noembed noframes noscript plaintext script style textarea title xmp",
	} {
		for name := range strings.FieldsSeq(names) {
			kinds[name] |= kind
		}
	}
	return kinds
}()

// openTags holds the tags that may still be open. Where the parser might ignore an end tag, the tag stays.
type openTags struct {
	copies, attributes int // What the parser may copy into the next paragraph.
	foreign            int
	justOpened         string

	stack   []openTag
	twins   map[string]int  // By a formatting tag's whole text.
	doubted map[string]bool // Names past maxTwins: their end tags may go to a twin that the parser has forgotten.
}

type openTag struct {
	name, text string
	kind       tagKind
	inIsland   bool
	attributes int
}

func (o *openTags) start(name string, text []byte, attributes int, selfClosing bool) {
	if name == "a" && o.foreign == 0 {
		o.end(name)
	}
	tag := openTag{name: name, kind: tagKinds[name] &^ rawText, attributes: attributes}
	if tag.kind&island != 0 && (selfClosing || o.foreign == 0) {
		tag.kind = 0
	}
	tag.inIsland = tag.kind&island != 0 || len(o.stack) > 0 && o.stack[len(o.stack)-1].inIsland
	o.justOpened = ""
	switch {
	case tag.kind == formatting:
		// Links close each other, so they are not told apart as twins.
		if name != "a" {
			tag.text = string(text)
		}
		o.count(tag, 1)
	case tag.kind == foreign && !selfClosing:
		o.foreign++
	case tag.kind == 0 && tag.inIsland: // Here any open element can keep the SVG from closing.
		tag.kind = strict
	case tag.kind == 0, tag.kind == foreign:
		return
	}
	o.stack, o.justOpened = append(o.stack, tag), name
}

func (o *openTags) end(name string) {
	empty := o.justOpened == name
	o.justOpened = ""
	top := len(o.stack) - 1
	for i := top; i >= 0 && i > top-endReach; i-- {
		tag := o.stack[i]
		if tag.name == name {
			if empty || tag.kind&sealed == 0 && !o.doubted[name] && (i == top || tag.kind&strict == 0) {
				o.remove(i)
			}
			return
		}
		if tag.kind&barrier != 0 {
			return
		}
	}
}

func (o *openTags) remove(i int) {
	if tag := o.stack[i]; tag.kind == formatting {
		o.count(tag, -1)
	} else if tag.kind == foreign {
		o.foreign--
	}
	o.stack = slices.Delete(o.stack, i, i+1)
}

func (o *openTags) count(tag openTag, change int) {
	if tag.text != "" {
		before := o.twins[tag.text]
		o.twins[tag.text] += change
		if max(before, before+change) > maxTwins {
			o.doubted[tag.name] = true
			return
		}
	}
	o.copies += change
	o.attributes += change * tag.attributes
}
