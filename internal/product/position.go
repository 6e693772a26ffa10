package product

import (
	"regexp"
	"strconv"

	"golang.org/x/net/html"
)

// positionClass reads :nth-child() and its kin as cascadia prints them. They are
// tested here because cascadia counts an element's siblings anew for each one.
var positionClass = regexp.MustCompile(`^:(first|last|only|nth|nth-last)-(child|of-type)(?:\((-?\d+)n([+-]\d+)\))?$`)

// place is where an element stands among its siblings, and among those with its tag.
type place struct{ child, ofType rank }

// rank counts from 1.
type rank struct{ fromFirst, fromLast int32 }

func positionTest(name string) test {
	match := positionClass.FindStringSubmatch(name)
	side, ofType, every, offset := match[1], match[2] == "of-type", 0, 1
	if match[3] != "" {
		every, _ = strconv.Atoi(match[3])
		offset, _ = strconv.Atoi(match[4])
	}
	return func(s *search, n *html.Node) bool {
		if n.Type != html.ElementNode || n.Parent == nil {
			return false
		}
		at := s.placeOf(n)
		r := at.child
		if ofType {
			r = at.ofType
		}
		switch side {
		case "only":
			return r == rank{1, 1}
		case "last", "nth-last":
			return isMultiple(int(r.fromLast)-offset, every)
		}
		return isMultiple(int(r.fromFirst)-offset, every)
	}
}

func isMultiple(n, of int) bool { return n == 0 || of != 0 && n%of == 0 && n/of > 0 }

// placeOf numbers all of n's siblings at once.
func (s *search) placeOf(n *html.Node) place {
	if at, known := s.places[n]; known {
		return at
	}
	var all, passed int32
	allOfType, passedOfType := map[string]int32{}, map[string]int32{}
	for sibling := range n.Parent.ChildNodes() {
		if sibling.Type == html.ElementNode {
			all++
			allOfType[sibling.Data]++
		}
	}
	for sibling := range n.Parent.ChildNodes() {
		if tag := sibling.Data; sibling.Type == html.ElementNode {
			s.places[sibling] = place{rank{passed + 1, all - passed}, rank{passedOfType[tag] + 1, allOfType[tag] - passedOfType[tag]}}
			passed++
			passedOfType[tag]++
		}
	}
	return s.places[n]
}
