package sitemap

import "bytes"

// tag is a start or end tag. Its slices are valid until the scanner moves on.
type tag struct {
	prefix, name, attributes []byte
	closing, empty           bool
}

// scanner finds the tags in markup and never fails: what is not a tag is text.
// It knows no entity definitions, so it cannot be made to expand one.
type scanner struct {
	in   *window
	tag  tag
	text *field // receives the text between tags; nil to ignore it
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

// next moves to the next tag, and reports false at the end of the input.
func (s *scanner) next() bool {
	in := s.in
	longestTag := len(in.buffer) / 8
	for {
		at := bytes.IndexByte(in.data, '<')
		if at < 0 {
			s.addText(in.data)
			if in.data = nil; !in.fill() {
				return false
			}
			continue
		}
		s.addText(in.data[:at])
		in.skip(at)
		markup := in.peek(longestTag)
		if length := s.tag.parse(markup, len(markup) == longestTag); length > 0 {
			in.skip(length)
			return true
		}
		s.skipOther(markup)
	}
}

func (s *scanner) addText(text []byte) {
	if s.text != nil {
		s.text.addText(text)
	}
}

func (s *scanner) addLiteral(text []byte) {
	if s.text != nil {
		s.text.addLiteral(text)
	}
}

// skipOther steps over something that starts with "<" and is no tag.
func (s *scanner) skipOther(markup []byte) {
	switch {
	case s.skipPrefix(markup, "<![CDATA["):
		s.in.through("]]>", s.addLiteral)
	case s.skipPrefix(markup, "<!--"):
		s.in.through("-->", ignore)
	case s.skipPrefix(markup, "<?"):
		s.skipInstruction()
	case s.skipPrefix(markup, "<!ENTITY"):
		s.skipDefinition()
	default:
		s.addText(markup[:1])
		s.in.skip(1)
	}
}

func (s *scanner) skipPrefix(markup []byte, prefix string) bool {
	found := bytes.HasPrefix(markup, []byte(prefix))
	if found {
		s.in.skip(len(prefix))
	}
	return found
}

// skipInstruction does not let a declaration that lacks its "?>" swallow the file.
func (s *scanner) skipInstruction() {
	for i, c := range s.in.data {
		if c == '<' {
			s.in.skip(i)
			return
		}
		if c == '>' && i > 0 && s.in.data[i-1] == '?' {
			s.in.skip(i + 1)
			return
		}
	}
	s.in.through("?>", ignore)
}

// skipDefinition steps over an entity's quoted value, which may look like entries.
func (s *scanner) skipDefinition() {
	start := s.in.peek(128)
	if at := bytes.IndexAny(start, `"'>`); at >= 0 && start[at] != '>' {
		quote := string(start[at : at+1])
		s.in.skip(at + 1)
		s.in.through(quote, ignore)
	}
}

func ignore([]byte) {}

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
		return i + 1
	}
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
