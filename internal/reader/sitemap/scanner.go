package sitemap

import "bytes"

// scanner finds the tags in markup and never fails: what is not a tag is text.
// It knows no entity definitions, so it cannot be made to expand one.
type scanner struct {
	in   *window
	tag  tag
	text *field // receives the text between tags; nil to ignore it
}

// next moves to the next tag, and reports false at the end of the input.
func (s *scanner) next() bool {
	in := s.in
	longestTag := len(in.buffer) / 8
	for {
		at := nextMarkup(in.data)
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

// nextMarkup spares the call to IndexByte when only indentation comes first.
func nextMarkup(data []byte) int {
	for i, c := range data {
		if c == '<' {
			return i
		}
		if c > ' ' || i > 16 {
			break
		}
	}
	return bytes.IndexByte(data, '<')
}

// takeLeaf is the fast path for an element that holds only text, as most do.
// After a start tag with no attributes, it takes the text and the matching end
// tag in one step, or takes nothing and reports false.
func (s *scanner) takeLeaf() bool {
	data, name := s.in.data, s.tag.nameAndEnd
	at := bytes.IndexByte(data, '<')
	end := at + len("</") + len(name)
	if at < 0 || len(name) == 0 || end > len(data) || data[at+1] != '/' || !bytes.Equal(data[at+2:end], name) {
		return false
	}
	s.addText(data[:at])
	s.in.skip(end)
	return true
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
