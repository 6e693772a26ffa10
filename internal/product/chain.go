package product

import (
	"errors"
	"regexp"
	"strings"

	"github.com/andybalholm/cascadia"
)

// step is one compound of a selector, joined to the one before it. Chains are
// followed here because cascadia backtracks: "p div div div a" would take hours
// on a deeply nested page, inside :has() and :not() too.
type step struct {
	tests      []test
	combinator byte
	before     *step
	// Inside brackets, "~" also tries the text between elements, as cascadia does.
	bracketed bool
}

const (
	selectorGap  = `(?:\s|/\*.*?\*/)*`
	selectorName = `(?:[\w-]|[^[:ascii:]]|\\[[:xdigit:]]{1,6}(?:\r\n|\s)?|\\.)+`
)

var (
	selectorJoint = regexp.MustCompile(`(?s)^` + selectorGap + `([>+~,)]?)`)
	universal     = regexp.MustCompile(`^\*(?:\|\*)?`)
	simpleStart   = regexp.MustCompile(`(?s)^(?:\[|[#.:]?` + selectorName + `\(?)`)

	errSelector = errors.New("not a selector")
)

// chainParser takes apart a selector that cascadia has found valid.
type chainParser struct{ rest string }

// parseChains gives the last step of each of a valid selector's alternatives.
func parseChains(text string) ([]*step, error) {
	return (&chainParser{text}).alternatives(false)
}

// alternatives reads to the closing bracket, or to the end.
func (p *chainParser) alternatives(bracketed bool) (chains []*step, err error) {
	current := new(step)
	for {
		p.joint()
		unread := len(p.rest)
		if current.tests, err = p.compound(); err != nil || len(p.rest) == unread {
			return nil, errSelector
		}
		switch joint := p.joint(); {
		case joint == ')', p.rest == "":
			return append(chains, current), nil
		case joint == ',':
			chains, current = append(chains, current), new(step)
		default:
			current = &step{combinator: joint, before: current, bracketed: bracketed}
		}
	}
}

func (p *chainParser) joint() byte {
	match := selectorJoint.FindStringSubmatch(p.rest)
	p.rest = p.rest[len(match[0]):]
	return (match[1] + " ")[0]
}

func (p *chainParser) compound() (tests []test, err error) {
	// Alone, "*" asks for an element; before other tests cascadia ignores it.
	star := universal.FindString(p.rest)
	p.rest = p.rest[len(star):]
	for start := simpleStart.FindString(p.rest); start != ""; start = simpleStart.FindString(p.rest) {
		next, err := p.simple(start)
		if err != nil {
			return nil, err
		}
		tests = append(tests, next)
	}
	if tests == nil {
		tests = []test{anyElement}
	}
	return tests, nil
}

// simple reads one tag, class, attribute or pseudo-class.
func (p *chainParser) simple(start string) (test, error) {
	// A name may be spelt with capitals or escapes; cascadia prints it plainly.
	if probe, err := cascadia.Parse(start + "a)"); err == nil {
		if relation := relations[probe.String()]; relation != nil {
			p.rest = p.rest[len(start):]
			chains, err := p.alternatives(true)
			return relation(chains), err
		}
	}
	// Strings and patterns may hold brackets, so the end is the first that cascadia accepts.
	for end := len(start); end <= len(p.rest); end++ {
		if simple, err := cascadia.Parse(p.rest[:end]); err == nil {
			p.rest = p.rest[end:]
			return testOf(simple), nil
		}
	}
	return nil, errSelector
}

func testOf(simple cascadia.Sel) test {
	switch name := simple.String(); {
	case positionClass.MatchString(name):
		return positionTest(name)
	case strings.HasPrefix(name, ":contains"), strings.HasPrefix(name, ":matches"):
		return textTest(simple, strings.HasPrefix(name, ":containsOwn") || strings.HasPrefix(name, ":matchesOwn"))
	}
	return plainTest(simple)
}
