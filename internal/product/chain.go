package product

import (
	"regexp"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

// step is one compound of a selector, joined to the one before it. Chains are
// followed here because cascadia backtracks: "p div div div a" would take hours
// on a deeply nested page.
type step struct {
	compound   cascadia.Sel
	combinator byte
	before     *step
}

var selectorToken = regexp.MustCompile(`(?s)\\[[:xdigit:]]{1,6}\s?|\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\s*[>+~,]\s*|\s+|.`)

// parseChains gives the last step of each of a valid selector's alternatives.
func parseChains(text string) ([]*step, error) {
	var chains []*step
	current, compound, depth := new(step), "", 0
	for _, token := range append(selectorToken.FindAllString(text, -1), ",") {
		joint := strings.TrimSpace(token) + " "
		switch token {
		case "(", "[":
			depth++
		case ")", "]":
			depth--
		}
		if depth > 0 || strings.IndexByte(" >+~,", joint[0]) < 0 {
			compound += token
			continue
		}
		var err error
		if current.compound, err = cascadia.Parse(compound); err != nil {
			return nil, err
		}
		if compound = ""; joint[0] == ',' {
			chains, current = append(chains, current), new(step)
		} else {
			current = &step{combinator: joint[0], before: current}
		}
	}
	return chains, nil
}

type trial struct {
	step *step
	node *html.Node
}

// trials remembers whether a step's earlier steps are met from a node.
type trials map[trial]bool

func (t trials) matches(s *step, n *html.Node) bool {
	return s.compound.Match(n) && (s.before == nil || t.follows(s, n))
}

func (t trials) follows(s *step, n *html.Node) bool {
	var path []*html.Node
	met := false
	for n != nil && !met {
		if known, ok := t[trial{s, n}]; ok {
			met = known
			break
		}
		path = append(path, n)
		n = s.neighbour(n)
		met = n != nil && t.matches(s.before, n)
		if s.combinator == '>' || s.combinator == '+' {
			break
		}
	}
	for _, passed := range path {
		t[trial{s, passed}] = met
	}
	return met
}

func (s *step) neighbour(n *html.Node) *html.Node {
	if s.combinator == ' ' || s.combinator == '>' {
		return n.Parent
	}
	n = n.PrevSibling
	for n != nil && n.Type != html.ElementNode {
		n = n.PrevSibling
	}
	return n
}
