package robots

import (
	"strings"

	"shelfmap/internal/reader/weburl"
)

// Allows reports whether the page at pathAndQuery may be fetched. The longest
// matching rule decides, and Allow wins a tie.
func (f *File) Allows(pathAndQuery string) bool {
	if !strings.HasPrefix(pathAndQuery, "/") {
		pathAndQuery = "/" + pathAndQuery
	}
	path := normalize(pathAndQuery)
	if path == "/robots.txt" {
		return true
	}
	allowed, longest := true, 0
	for _, r := range f.rules {
		if (r.length > longest || r.length == longest && r.allow) && r.matches(path) {
			allowed, longest = r.allow, r.length
		}
	}
	return allowed
}

type rule struct {
	pieces   []string // the text between wildcards
	anchored bool     // the pattern ends in "$"
	allow    bool
	length   int
}

func newRule(pattern string, allow bool) rule {
	open, anchored := strings.CutSuffix(pattern, "$")
	r := rule{pieces: strings.Split(open, "*"), anchored: anchored, allow: allow, length: len(pattern)}
	for i, piece := range r.pieces {
		r.pieces[i] = normalize(piece)
		r.length += len(r.pieces[i]) - len(piece)
	}
	return r
}

// matches takes each piece at its first place and never goes back, so a
// pattern with many wildcards costs one pass over the path.
func (r rule) matches(path string) bool {
	rest, ok := strings.CutPrefix(path, r.pieces[0])
	for i := 1; ok && i < len(r.pieces); i++ {
		if r.anchored && i == len(r.pieces)-1 {
			return strings.HasSuffix(rest, r.pieces[i])
		}
		_, rest, ok = strings.Cut(rest, r.pieces[i])
	}
	return ok && (!r.anchored || rest == "")
}

// A rule can only name a literal "*" or "$" by its escape.
var literals = strings.NewReplacer("%2A", "*", "%24", "$")

func normalize(s string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	return literals.Replace(string(weburl.AppendUnescaped(nil, s)))
}
