package entries

import (
	"strings"
	"time"

	"shelfmap/internal/reader/weburl"
)

// Filter says which entries to keep. Its zero value keeps all.
type Filter struct {
	// Search and Exclude look for text in the picture title or the address, raw or percent-decoded, in any letter case.
	Search        string
	Exclude       string
	Scope         Scope
	Source        string
	HasImage      *bool
	ModifiedSince time.Time
	// Members, given a block's position, says which of its entries to keep.
	Members func(position int) func(index int) bool
}

func (f Filter) columns() (wanted columns) {
	if f.Search != "" || f.Exclude != "" {
		wanted |= addressColumn | titleColumn
	}
	if f.Scope.restricts() {
		wanted |= addressColumn
	}
	if f.HasImage != nil || !f.ModifiedSince.IsZero() {
		wanted |= factColumn
	}
	return wanted
}

// keep returns the indexes of the block's entries that pass, cheapest test first.
func (f Filter) keep(b *block) []int {
	if f.Source != "" && f.Source != b.source {
		return nil
	}
	kept := make([]int, b.count)
	for i := range kept {
		kept[i] = i
	}
	only := func(passes func(i int) bool) {
		passed := kept[:0]
		for _, i := range kept {
			if passes(i) {
				passed = append(passed, i)
			}
		}
		kept = passed
	}
	if f.Members != nil {
		only(f.Members(b.position))
	}
	if f.HasImage != nil {
		only(func(i int) bool { return b.hasImage(i) == *f.HasImage })
	}
	if !f.ModifiedSince.IsZero() {
		only(func(i int) bool { return b.modified(i) != 0 && b.modified(i) >= f.ModifiedSince.Unix() })
	}
	if search, exclude := strings.ToLower(f.Search), strings.ToLower(f.Exclude); search != "" || exclude != "" {
		only(func(i int) bool {
			addr := spellingsOf(b.addresses[i])
			holds := func(text string) bool {
				return addr.contain(text) || b.titles[i] != "" && strings.Contains(b.lowerTitle(i), text)
			}
			return holds(search) && (exclude == "" || !holds(exclude))
		})
	}
	if f.Scope.restricts() {
		scope := scopeMatcher{Scope: f.Scope}
		only(func(i int) bool { return scope.keeps(b.addresses[i]) })
	}
	return kept
}

// Contains looks for lower-case text in an address, in any letter case, raw or percent-decoded.
func Contains(addr, lowerText string) bool { return spellingsOf(addr).contain(lowerText) }

// spellings are an address in lower case: as it is and, if that differs, percent-decoded.
type spellings struct{ raw, plain string }

func spellingsOf(addr string) spellings {
	both := spellings{raw: lowered(addr)}
	if plain := decoded(addr); len(plain) != len(addr) {
		both.plain = strings.ToLower(plain)
	}
	return both
}

func (s spellings) contain(lowerText string) bool {
	return strings.Contains(s.raw, lowerText) || s.plain != "" && strings.Contains(s.plain, lowerText)
}

// decoded undoes percent-encoding. Unlike url.PathUnescape it goes on past a stray %, as in /50%-off/caf%C3%A9.
func decoded(text string) string {
	if strings.IndexByte(text, '%') < 0 {
		return text
	}
	var plain strings.Builder
	plain.Grow(len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '%' && i+2 < len(text) {
			if high, low := weburl.HexValue(text[i+1]), weburl.HexValue(text[i+2]); high|low < 16 {
				c, i = high<<4|low, i+2
			}
		}
		plain.WriteByte(c)
	}
	return plain.String()
}
