package product

import (
	"bytes"
	"slices"
	"strings"
)

const maxElements = 1_000_000

var formattingTags = []string{"b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u"}

// affordable estimates the size of a page's tree. The parser copies every
// distinct formatting tag left open into each later paragraph, so a small page
// can grow into gigabytes.
func affordable(body []byte) bool {
	var unclosed [][]byte
	elements := 0
	for tag := range bytes.SplitSeq(body, []byte("<")) {
		tag, closing := bytes.CutPrefix(tag, []byte("/"))
		if !closing {
			elements += 1 + len(unclosed)
		}
		if elements > maxElements {
			return false
		}
		name := formattingTag(tag)
		if name == "" {
			continue
		}
		if closing {
			elements += len(unclosed)
			if i := slices.IndexFunc(unclosed, func(t []byte) bool { return tagIf(t, name) != "" }); i >= 0 {
				unclosed = slices.Delete(unclosed, i, i+1)
			}
			continue
		}
		tag = tag[:tagLength(tag)]
		if !slices.ContainsFunc(unclosed, func(t []byte) bool { return bytes.Equal(t, tag) }) {
			unclosed = append(unclosed, tag)
		}
	}
	return true
}

func formattingTag(tag []byte) string {
	if len(tag) == 0 || strings.IndexByte("bcefinstu", tag[0]|0x20) < 0 {
		return ""
	}
	for _, name := range formattingTags {
		if tag[0]|0x20 == name[0] && tagIf(tag, name) != "" {
			return name
		}
	}
	return ""
}
