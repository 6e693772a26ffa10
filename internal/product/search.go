package product

import (
	"iter"
	"slices"

	"shelfmap/internal/htmldoc"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

// A search of one page with one selector ends at maxEffort, which is counted in bytes of text read.
const (
	maxEffort        = 200_000_000
	effortToTest     = 5
	effortToRemember = 100
)

// search is one selector's way through one page. It answers no question twice.
type search struct {
	answers map[question]bool
	places  map[*html.Node]place
	effort  int
}

type question struct {
	kind int
	step *step
	node *html.Node
}

// What a question asks about its step and node.
const (
	isMet = iota
	isPreceded
	isBelow
)

func newSearch() *search {
	return &search{answers: map[question]bool{}, places: map[*html.Node]place{}}
}

func (s *search) all(chains []*step, root *html.Node) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		for n := range htmldoc.Elements(root, func(n *html.Node) bool { return n.Data == "template" }) {
			if found := s.matchesAny(chains, n); s.exhausted() || found && !yield(n) {
				return
			}
		}
	}
}

// exhausted means that the last answer, and every later one, may be wrong.
func (s *search) exhausted() bool { return s.effort > maxEffort }

func (s *search) remember(q question, answer bool) bool {
	s.effort += effortToRemember
	s.answers[q] = answer
	return answer
}

func (s *search) matchesAny(chains []*step, n *html.Node) bool {
	return slices.ContainsFunc(chains, func(last *step) bool { return s.matches(last, n) })
}

func (s *search) matches(last *step, n *html.Node) bool {
	for _, passes := range last.tests {
		if s.effort += effortToTest; s.exhausted() || !passes(s, n) {
			return false
		}
	}
	return last.before == nil || s.preceded(last, n)
}

func (s *search) matchesOnce(last *step, n *html.Node) bool {
	q := question{isMet, last, n}
	if answer, known := s.answers[q]; known {
		return answer
	}
	return s.remember(q, s.matches(last, n))
}

// preceded reports whether the steps before last are met from n.
func (s *search) preceded(last *step, n *html.Node) bool {
	if last.combinator == '>' || last.combinator == '+' {
		n = last.neighbour(n)
		return n != nil && s.matchesOnce(last.before, n)
	}
	var path []*html.Node
	met := false
	for n = last.neighbour(n); n != nil && !met && !s.exhausted(); n = last.neighbour(n) {
		if answer, known := s.answers[question{isPreceded, last, n}]; known {
			met = answer
			break
		}
		path, met = append(path, n), s.matches(last.before, n)
	}
	for _, passed := range path {
		s.remember(question{isPreceded, last, passed}, met)
	}
	return met
}

func (s *step) neighbour(n *html.Node) *html.Node {
	if s.combinator == ' ' || s.combinator == '>' {
		return n.Parent
	}
	n = n.PrevSibling
	for n != nil && n.Type != html.ElementNode && (s.combinator == '+' || !s.bracketed) {
		n = n.PrevSibling
	}
	return n
}

// below reports whether any descendant of n matches.
func (s *search) below(chains []*step, n *html.Node) bool {
	if n.FirstChild == nil {
		return false
	}
	q := question{isBelow, chains[0], n}
	if answer, known := s.answers[q]; known {
		return answer
	}
	for child := n.FirstChild; child != nil && !s.exhausted(); child = child.NextSibling {
		if s.matchesAny(chains, child) || s.below(chains, child) {
			return s.remember(q, true)
		}
	}
	return s.remember(q, false)
}

func (s *search) amongChildren(chains []*step, n *html.Node) bool {
	for child := range n.ChildNodes() {
		if s.matchesAny(chains, child) {
			return true
		}
	}
	return false
}

// test is one condition of a compound.
type test func(*search, *html.Node) bool

// relations are the pseudo-classes that hold selectors, as cascadia prints them.
var relations = map[string]func([]*step) test{
	":has(a)":      relation((*search).below),
	":haschild(a)": relation((*search).amongChildren),
	":not(a)":      relation(func(s *search, chains []*step, n *html.Node) bool { return !s.matchesAny(chains, n) }),
}

func relation(holds func(*search, []*step, *html.Node) bool) func([]*step) test {
	return func(chains []*step) test {
		return func(s *search, n *html.Node) bool { return n.Type == html.ElementNode && holds(s, chains, n) }
	}
}

func anyElement(_ *search, n *html.Node) bool { return n.Type == html.ElementNode }

func plainTest(simple cascadia.Sel) test {
	return func(_ *search, n *html.Node) bool { return simple.Match(n) }
}

// textTest pays for the text first, since every element around it may read it again.
func textTest(simple cascadia.Sel, own bool) test {
	return func(s *search, n *html.Node) bool {
		read := n.Descendants()
		if own {
			read = n.ChildNodes()
		}
		s.effort += len(n.Data)
		for inner := range read {
			s.effort += effortToTest + len(inner.Data)
		}
		return !s.exhausted() && simple.Match(n)
	}
}
