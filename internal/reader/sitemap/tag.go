package sitemap

import "bytes"

// tag is a start or end tag. Its slices are valid until the scanner moves on.
type tag struct {
	prefix, name, attributes []byte
	nameAndEnd               []byte // such as "image:loc>"; nil if there are attributes
	closing, empty           bool
}

var (
	nameStart = bytesWhere(func(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c >= 0x80 })
	// A colon is left out, so that a prefix is found in the same pass.
	namePart = bytesWhere(func(c byte) bool { return nameStart[c] || c >= '0' && c <= '9' || c == '-' || c == '.' })
)

func bytesWhere(test func(byte) bool) (set [256]bool) {
	for c := range 256 {
		set[c] = test(byte(c))
	}
	return set
}

// parse reads the tag at the start of markup and returns its length, or 0 if
// there is none. If more follows, a tag that fills all of markup is cut there.
func (t *tag) parse(markup []byte, more bool) int {
	i := 1
	if t.closing = len(markup) > 1 && markup[1] == '/'; t.closing {
		i++
	}
	if i >= len(markup) || !nameStart[markup[i]] {
		return 0
	}
	start := i
	t.prefix, t.attributes, t.empty = nil, nil, false
	for ; i < len(markup); i++ {
		if c := markup[i]; !namePart[c] {
			if c != ':' {
				break
			}
			t.prefix, start = markup[start:i], i+1
		}
	}
	t.name = markup[start:i]
	if i < len(markup) && markup[i] == '>' {
		t.nameAndEnd = markup[1 : i+1]
		return i + 1
	}
	t.nameAndEnd = nil
	end := tagEnd(markup[i:], more)
	if end < 0 {
		return 0
	}
	t.attributes = markup[i : i+end]
	t.empty = bytes.HasSuffix(t.attributes, []byte("/"))
	return min(i+end+1, len(markup))
}

// tagEnd finds the ">" after a tag's attributes, or returns -1. No "<" is
// allowed in a tag, so one that turns up means a quote was left open.
func tagEnd(attributes []byte, more bool) int {
	var quote byte
	for i, c := range attributes {
		switch {
		case c == '<':
			return bytes.LastIndexByte(attributes[:i], '>')
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '>':
			return i
		case c == '"', c == '\'':
			quote = c
		}
	}
	if more {
		return len(attributes)
	}
	return -1
}

// attribute returns the raw value of an attribute, or nil.
func (t *tag) attribute(name string) []byte {
	for rest := t.attributes; ; {
		key, after, _ := bytes.Cut(rest, []byte("="))
		if after = bytes.TrimSpace(after); len(after) == 0 {
			return nil
		}
		var value []byte
		if value, rest, _ = bytes.Cut(after[1:], after[:1]); string(bytes.TrimSpace(key)) == name {
			return value
		}
	}
}
