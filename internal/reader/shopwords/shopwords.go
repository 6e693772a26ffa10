// Package shopwords knows what the words on a shop's page mean, in many languages.
package shopwords

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Meaning is a set of things that a text says.
type Meaning uint64

// Each meaning has a section in phrases.txt, in this order.
const (
	Buy Meaning = 1 << iota
	PriceLabel
	CurrentPrice
	OldPrice
	UsualPrice
	From
	Saving
	TakenOff
	Shipping
	FreeShipping
	PlusShipping
	Recurring
	PerUnit
	WithoutTax
	WithTax
	OtherAmount
	Free
	OtherProducts
	Listing
	Discontinued
	PreOrder
	BackOrder
	OutOfStock
	PartOnly
	Denial
	Doubt
	FewLeft
	InStock
	SKULabel
	WeakSKULabel
	GTINLabel
	MPNLabel
	BrandLabel
	lastMeaning = BrandLabel
)

// Has reports whether m holds any of these meanings.
func (m Meaning) Has(anyOf Meaning) bool { return m&anyOf != 0 }

// Found is the meanings of a text's phrases: of all, of those that it starts with, and of those that it ends with.
type Found struct{ Anywhere, AtStart, AtEnd Meaning }

//go:embed phrases.txt
var phrases string

// trie spells the phrases out byte by byte. Its root is node 0.
type trie struct {
	next  map[uint32]uint32 // A node and a byte lead to a node.
	nodes []ending
}

// ending holds the meanings of the phrases that end at a node.
type ending struct{ word, stem, wholeText Meaning }

var vocabulary = sync.OnceValue(func() *trie {
	t := &trie{next: map[uint32]uint32{}, nodes: make([]ending, 1)}
	var meaning Meaning
	for line := range strings.Lines(phrases) {
		switch {
		case strings.HasPrefix(line, "["):
			meaning = max(1, meaning<<1)
		case !strings.HasPrefix(line, "#"):
			for phrase := range strings.SplitSeq(line, ",") {
				t.add(strings.TrimSpace(phrase), meaning)
			}
		}
	}
	return t
})

func (t *trie) add(phrase string, meaning Meaning) {
	folded := fold(nil, phrase)
	var node uint32
	for _, c := range folded {
		edge := node<<8 | uint32(c)
		if t.next[edge] == 0 {
			t.next[edge], t.nodes = uint32(len(t.nodes)), append(t.nodes, ending{})
		}
		node = t.next[edge]
	}
	switch last, _ := utf8.DecodeLastRune(folded); {
	case node == 0:
	case strings.HasPrefix(phrase, "="):
		t.nodes[node].wholeText |= meaning
	case strings.HasSuffix(phrase, "*"), isUnspaced(last):
		t.nodes[node].stem |= meaning
	default:
		t.nodes[node].word |= meaning
	}
}

// In finds the phrases in a short text.
func In(text string) (found Found) {
	var room [128]byte
	t, folded := vocabulary(), fold(room[:0], text)
	previous := ' '
	for start, r := range string(folded) {
		if previous == ' ' || isUnspaced(r) {
			t.match(folded, start, &found)
		}
		previous = r
	}
	return found
}

// Of is what a text says anywhere in it.
func Of(text string) Meaning { return In(text).Anywhere }

func (t *trie) match(text []byte, start int, found *Found) {
	var node uint32
	for end := start + 1; end <= len(text); end++ {
		if node = t.next[node<<8|uint32(text[end-1])]; node == 0 {
			return
		}
		here, rest := t.nodes[node], text[end:]
		meaning := here.stem
		if len(rest) == 0 || rest[0] == ' ' {
			meaning |= here.word
		}
		if len(rest) == 0 && start == 0 {
			meaning |= here.wholeText
		}
		found.Anywhere |= meaning
		if start == 0 {
			found.AtStart |= meaning
		}
		if meaning != 0 && !strings.Contains(string(rest), " ") {
			found.AtEnd |= meaning
		}
	}
}

// fold leaves words in lower case with one space between them. A number becomes the word 0 or 9, and "/" and "#" are words too.
func fold(out []byte, text string) []byte {
	const (
		gap = iota
		letter
		digit
		sign
	)
	previous := gap
	for _, r := range text {
		kind := gap
		switch {
		case r >= '0' && r <= '9':
			kind = digit
		case r == '/' || r == '#' || r == '№':
			kind = sign
		case unicode.IsLetter(r) || r > unicode.MaxASCII && unicode.IsMark(r):
			kind = letter
		}
		if kind != gap && (kind != previous || kind == sign) && len(out) > 0 {
			out = append(out, ' ')
		}
		switch {
		case kind == digit && previous == digit:
			out[len(out)-1] = '9'
		case kind == digit && r != '0':
			out = append(out, '9')
		case kind != gap:
			out = utf8.AppendRune(out, unicode.ToLower(r))
		}
		previous = kind
	}
	return out
}

// isUnspaced reports a letter of a script in which a word can start and end anywhere.
func isUnspaced(r rune) bool {
	return r >= 0x0E00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}
