package sitemap

import (
	"bytes"
	"errors"
	"io"
	"regexp"
)

// A bare host needs "www." or a path, or the title "sitemap.txt" would pass for one.
var addressStart = regexp.MustCompile(`^(?i:https?://|/[\pL\pN%]|www\.|[a-z0-9-]+(?:\.[a-z0-9-]+)+(?::\d+)?/)`)

// maxLinesBeforeAddress is when text that has held no address is given up on.
const maxLinesBeforeAddress = 1000

// readTextList reads one address a line. Text without any is no sitemap.
func readTextList(in *window, out *collector) error {
	var list textList
	var line field
	for len(in.data) > 0 || in.fill() {
		end := bytes.IndexAny(in.data, "\r\n")
		if end < 0 {
			line.addLiteral(in.data)
			in.data = nil
			continue
		}
		line.addLiteral(in.data[:end])
		in.skip(end + 1)
		list.take(&line, out)
		if list.preamble > maxLinesBeforeAddress {
			return nil
		}
	}
	if !errors.Is(in.err, io.EOF) {
		return in.err // the last line may be half an address
	}
	list.take(&line, out)
	return nil
}

type textList struct {
	begun    bool
	preamble int // the lines before the first address
}

func (t *textList) take(line *field, out *collector) {
	if len(line.text) == 0 {
		return
	}
	defer line.reset()
	text := bytes.Trim(trimStart(line.value()), `"`)
	if end := bytes.IndexByte(text, '\t'); end >= 0 { // further columns from a spreadsheet
		text = bytes.TrimRight(text[:end], `"`)
	}
	switch {
	case len(text) == 0, text[0] == '#':
	case !line.overflowed && (bytes.HasPrefix(text, []byte("https://")) || addressStart.Match(text)):
		t.begin(out)
		out.addPage(text, nil, nil, nil)
	case t.begun:
		out.skip()
	default:
		t.preamble++
	}
}

func (t *textList) begin(out *collector) {
	if t.begun {
		return
	}
	t.begun, out.isSitemap = true, true
	for range t.preamble - 1 { // one line may be a title
		out.skip()
	}
}
