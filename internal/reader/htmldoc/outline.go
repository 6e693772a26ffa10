package htmldoc

import (
	"bytes"
	"cmp"
	"iter"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

const (
	maxMetaTags = 500
	maxTagBytes = 16 << 10
)

// Outline is what a byte scan finds, at a fraction of the cost of a tree.
type Outline struct {
	// JSONLD holds each block of linked data, and Scripts every other script that is written in the page.
	JSONLD, Scripts [][]byte
	// Meta has the first content for each lower-case name or property.
	Meta map[string]string
	// Heading is the first h1.
	Title, Heading string

	canonicalHref, baseHref string
	fromHeading             []byte
}

// outlineLetters has a bit for each tag that scan stops at, by its first three bytes.
var outlineLetters = func() (bits [3][256]uint16) {
	for bit, start := range []string{"!--", "scr", "sty", "tex", "tit", "met", "lin", "bas", "h1>", "h1 ", "h1\n", "h1\t", "h1\r"} {
		for i := range bits {
			bits[i][start[i]] |= 1 << bit
			bits[i][strings.ToUpper(start)[i]] |= 1 << bit
		}
	}
	return bits
}()

func mayBeOutlineTag(a, b, c byte) bool {
	return outlineLetters[0][a]&outlineLetters[1][b]&outlineLetters[2][c] != 0
}

func scan(body []byte) Outline {
	o := Outline{Meta: map[string]string{}}
	previous := -1
	for at := 0; ; {
		skip := bytes.IndexByte(body[at:], '<')
		if skip < 0 || at+skip+3 >= len(body) {
			return o
		}
		at += skip
		name := ""
		if mayBeOutlineTag(body[at+1], body[at+2], body[at+3]) {
			name = outlineTag(body[at+1:])
		}
		if name == "" {
			previous, at = at, at+1
			continue
		}
		if previous >= 0 && isLetter(body[previous+1]) {
			if end := previous + tagLength(body[previous:]); end > at {
				previous, at = -1, end // It is text in an attribute of the tag before.
				continue
			}
		}
		previous, at = -1, at+o.take(name, body[at:])
	}
}

func outlineTag(text []byte) string {
	switch string([]byte{text[0] | 0x20, text[1] | 0x20}) {
	case "!-":
		return "!--"
	case "sc":
		return tagIf(text, "script")
	case "st":
		return tagIf(text, "style")
	case "te":
		return tagIf(text, "textarea")
	case "ti":
		return tagIf(text, "title")
	case "me":
		return tagIf(text, "meta")
	case "li":
		return tagIf(text, "link")
	case "ba":
		return tagIf(text, "base")
	case "h1":
		return tagIf(text, "h1")
	}
	return ""
}

func tagIf(text []byte, name string) string {
	if len(text) <= len(name) {
		return ""
	}
	if c := text[len(name)]; (c <= ' ' || c == '>' || c == '/') && strings.EqualFold(string(text[:len(name)]), name) {
		return name
	}
	return ""
}

var anyTag = regexp.MustCompile(`<[^>]*>`)

// take reads the element at the start of text, and returns how much to skip.
func (o *Outline) take(name string, text []byte) int {
	if name == "!--" {
		comment, _, _ := bytes.Cut(text[2:], []byte("-->"))
		return 2 + len(comment)
	}
	end := tagLength(text)
	tag, rest := text[:end], text[end:]
	switch name {
	case "meta", "link", "base":
		o.takeVoid(name, attributesOf(tag))
		return end
	case "h1":
		if o.Heading == "" {
			o.fromHeading = rest
			o.Heading = Clean(anyTag.ReplaceAllString(string(contentOf(rest[:min(len(rest), 1024)], name)), " "))
			if o.Heading == "" {
				o.Heading = " " // Only the first heading is read, even if it is a logo.
			}
		}
		return end
	}
	content := contentOf(rest, name)
	if name == "title" && o.Title == "" {
		o.Title = Clean(string(content))
	}
	if name == "script" && bytes.Contains(bytes.ToLower(tag), []byte("json")) &&
		strings.Contains(strings.ToLower(Attr(attributesOf(tag), "type")), "ld+json") {
		o.JSONLD = append(o.JSONLD, content)
	} else if name == "script" && len(content) > 0 {
		o.Scripts = append(o.Scripts, content)
	}
	return end + len(content)
}

func (o *Outline) takeVoid(name string, tag *html.Node) {
	switch {
	case name == "base" && o.baseHref == "":
		o.baseHref = Attr(tag, "href")
	case name == "link" && o.canonicalHref == "" && strings.EqualFold(Attr(tag, "rel"), "canonical"):
		o.canonicalHref = Attr(tag, "href")
	case name == "meta" && len(o.Meta) < maxMetaTags:
		for _, key := range []string{Attr(tag, "property"), Attr(tag, "name")} {
			if key = strings.ToLower(key); key != "" && o.Meta[key] == "" {
				o.Meta[key] = Attr(tag, "content")
			}
		}
	}
}

// TextAfterHeading gives the pieces of text from the first h1 on, hidden or not.
func (o *Outline) TextAfterHeading() iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := o.fromHeading; ; {
			at := bytes.IndexByte(rest, '<')
			if at < 0 {
				at = len(rest)
			}
			if text := bytes.TrimSpace(rest[:at]); len(text) > 0 && !yield(Clean(string(text[:min(len(text), MaxText)]))) || at == len(rest) {
				return
			}
			tag := rest[at+1:]
			rest = rest[at+tagLength(rest[at:]):]
			if name := cmp.Or(tagIf(tag, "script"), tagIf(tag, "style")); name != "" {
				rest = rest[len(contentOf(rest, name)):]
			}
		}
	}
}

// tagLength runs to the first ">" outside a quoted value.
func tagLength(text []byte) int {
	for i := 0; i < len(text); i++ {
		if text[i] == '>' {
			return i + 1
		}
		if text[i] == '=' && i+1 < len(text) && (text[i+1] == '"' || text[i+1] == '\'') {
			closing := bytes.IndexByte(text[i+2:], text[i+1])
			if closing < 0 {
				break
			}
			i += 2 + closing
		}
	}
	return len(text)
}

func contentOf(text []byte, name string) []byte {
	for at := 0; ; at += 2 {
		skip := bytes.Index(text[at:], []byte("</"))
		if skip < 0 {
			return text
		}
		if at += skip; tagIf(text[at+2:], name) != "" {
			return text[:at]
		}
	}
}

// attributesOf spares the tokenizer's buffer for each of a page's many meta tags.
func attributesOf(tag []byte) *html.Node {
	n := new(html.Node)
	_, rest := CutBefore(string(tag[:min(len(tag), maxTagBytes)]), Spaces+"/>")
	for {
		var key, value string
		if key, rest = CutBefore(strings.TrimLeft(rest, Spaces+"/="), Spaces+"=>"); key == "" {
			return n
		}
		if after, ok := strings.CutPrefix(strings.TrimLeft(rest, Spaces), "="); ok {
			if rest = strings.TrimLeft(after, Spaces); rest != "" && (rest[0] == '"' || rest[0] == '\'') {
				value, rest, _ = strings.Cut(rest[1:], rest[:1])
			} else {
				value, rest = CutBefore(rest, Spaces+">")
			}
		}
		n.Attr = append(n.Attr, html.Attribute{Key: strings.ToLower(key), Val: unescape(value)})
	}
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
