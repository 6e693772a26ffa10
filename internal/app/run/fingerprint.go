package run

import (
	"bytes"
	"hash/fnv"
	"html"
	"io"
	"strings"
	"unicode/utf8"

	"shelfmap/models"
)

const (
	// blankText is enough for "Loading, please wait".
	blankText = 30
	// A word of idLength is taken for an id. In a heading, one with a digit is from headingIDLength on, so "Part 12" counts.
	idLength        = 20
	headingIDLength = 5
)

// fingerprintOf hashes the words that a page shows, without those that a firewall changes on each answer:
// ids, times and echoed addresses. It runs outside the bounded reader, so it only scans the bytes, once.
func fingerprintOf(body []byte) models.Fingerprint {
	hash := fnv.New64a()
	var heading, scripted bool
	var tag string
	var shown int
	for len(body) > 0 {
		var text []byte
		text, body, _ = bytes.Cut(body, []byte("<"))
		if written := writeSteadyWords(hash, []byte(html.UnescapeString(string(text))), heading); tag != "title" {
			shown += written
		}
		switch tag, body = cutTag(body); tag {
		case "title", "h1", "h2":
			heading = true
		case "/title", "/h1", "/h2":
			heading = false
		case "script", "style", "noscript":
			scripted, body = scripted || tag == "script", afterEndTag(body, tag)
		}
	}
	return models.Fingerprint{Hash: hash.Sum64(), Blank: scripted && shown < blankText}
}

// cutTag takes what follows a "<", and returns the tag's name in lower case. A comment has none.
func cutTag(body []byte) (name string, rest []byte) {
	if bytes.HasPrefix(body, []byte("!--")) {
		_, rest, _ = bytes.Cut(body, []byte("-->"))
		return "", rest
	}
	tag, rest, _ := bytes.Cut(body, []byte(">"))
	if end := bytes.IndexAny(tag, " \t\r\n"); end >= 0 {
		tag = tag[:end]
	}
	return strings.ToLower(string(tag)), rest
}

func afterEndTag(body []byte, name string) []byte {
	for len(body) > 0 {
		_, body, _ = bytes.Cut(body, []byte("</"))
		if bytes.EqualFold(body[:min(len(name), len(body))], []byte(name)) {
			_, body, _ = bytes.Cut(body, []byte(">"))
			break
		}
	}
	return body
}

// writeSteadyWords returns how many bytes it wrote. Text beyond ASCII always counts, as some languages write no spaces.
func writeSteadyWords(w io.Writer, text []byte, heading bool) (written int) {
	for word := range bytes.FieldsSeq(text) {
		for len(word) > 0 {
			ascii := word[0] < utf8.RuneSelf
			end := bytes.IndexFunc(word, func(r rune) bool { return r < utf8.RuneSelf != ascii })
			if end < 0 {
				end = len(word)
			}
			if !ascii || !varies(word[:end], heading) {
				n, _ := w.Write(word[:end])
				written += n
			}
			word = word[end:]
		}
	}
	return written
}

func varies(word []byte, heading bool) bool {
	numbered := bytes.ContainsAny(word, "0123456789") && (!heading || len(word) >= headingIDLength)
	return numbered || len(word) >= idLength || bytes.ContainsRune(word, '/') || bytes.Contains(word, []byte("%2F"))
}
