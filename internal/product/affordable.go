package product

import (
	"bytes"
	"slices"
	"strings"
)

const (
	maxElements         = 1_000_000
	maxCopiedAttributes = 4_000_000
)

var formattingTags = []string{"a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u"}

// affordable estimates the size of a page's tree. The parser copies every
// distinct formatting tag left open into each later paragraph, so a small page
// can grow into gigabytes.
func affordable(body []byte) bool {
	var unclosed unclosedTags
	elements, attributes, inScript := 0, 0, false
	for tag := range bytes.SplitSeq(body, []byte("<")) {
		tag, closing := bytes.CutPrefix(tag, []byte("/"))
		name := formattingTag(tag)
		if name == "" && tagIf(tag, "script") != "" {
			inScript = !closing
		}
		if !closing {
			elements++
		}
		if !closing || name != "" && name != "a" {
			elements += len(unclosed.tags)
			attributes += unclosed.attributes + unclosed.linkAttributes
		}
		if elements > maxElements || attributes > maxCopiedAttributes {
			return false
		}
		if name != "" && closing {
			unclosed.close(name)
		} else if name != "" {
			unclosed.open(name, tag[:tagLength(tag)], inScript)
		}
	}
	return true
}

// unclosedTags keeps a link apart, because the next link closes it.
type unclosedTags struct {
	tags                       []openTag
	attributes, linkAttributes int
}

type openTag struct {
	text       []byte
	attributes int
}

func (u *unclosedTags) open(name string, text []byte, inScript bool) {
	tag := openTag{text: text}
	// The words after "a<b " in a script are no attributes.
	if !inScript {
		tag.attributes = countAttributes(text)
	}
	if name == "a" {
		u.linkAttributes = tag.attributes
	} else if !slices.ContainsFunc(u.tags, func(t openTag) bool { return bytes.Equal(t.text, text) }) {
		u.tags = append(u.tags, tag)
		u.attributes += tag.attributes
	}
}

func (u *unclosedTags) close(name string) {
	if name == "a" {
		u.linkAttributes = 0
	} else if i := slices.IndexFunc(u.tags, func(t openTag) bool { return tagIf(t.text, name) != "" }); i >= 0 {
		u.attributes -= u.tags[i].attributes
		u.tags = slices.Delete(u.tags, i, i+1)
	}
}

// countAttributes counts the gaps and values outside quotes, which is near enough.
func countAttributes(tag []byte) (count int) {
	for i := 1; i < len(tag); i++ {
		if c := tag[i]; (c == '"' || c == '\'') && tag[i-1] == '=' {
			i += 1 + bytes.IndexByte(tag[i+1:], c)
			count++
		} else if (c <= ' ' || c == '/') && tag[i-1] > ' ' {
			count++
		}
	}
	return count
}

func formattingTag(tag []byte) string {
	if len(tag) == 0 || strings.IndexByte("abcefinstu", tag[0]|0x20) < 0 {
		return ""
	}
	for _, name := range formattingTags {
		if tag[0]|0x20 == name[0] && tagIf(tag, name) != "" {
			return name
		}
	}
	return ""
}
