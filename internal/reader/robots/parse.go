// Package robots reads robots.txt as RFC 9309 describes it.
package robots

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// MaxBytes is how much of a file is read. RFC 9309 asks for at least 500 KiB.
const MaxBytes = 512 << 10

const maxCrawlDelay = 24 * time.Hour

// File is what a robots.txt says to one agent.
type File struct {
	Sitemaps   []string // as written, so possibly relative
	CrawlDelay time.Duration
	rules      []rule
}

// AllowAll stands for a robots.txt that is missing.
func AllowAll() *File { return &File{} }

// Parse reads the rules for agent, skipping lines that make no sense. Pass
// more than MaxBytes of a longer file, so that a line cut in two is dropped.
func Parse(body []byte, agent string) *File {
	p := parser{agent: agent}
	for line := range strings.FieldsFuncSeq(wholeLines(body), func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		if name, value, ok := strings.Cut(line, ":"); ok {
			p.record(strings.ToLower(strings.Trim(name, " \t\ufeff")), strings.TrimSpace(value))
		}
	}
	file := p.everyone
	if p.named {
		file = p.own
	}
	file.Sitemaps = p.sitemaps
	return &file
}

func wholeLines(body []byte) string {
	if len(body) <= MaxBytes {
		return string(body)
	}
	text := string(body[:MaxBytes])
	return text[:strings.LastIndexAny(text, "\r\n")+1]
}

type parser struct {
	agent         string
	sitemaps      []string
	own, everyone File
	named         bool // some group names the agent, so the groups for "*" do not apply
	// rules and delay say whom those lines are for. RFC 9309 lets only a rule end a group, but
	// a Crawl-delay is meant for the agents named just above it, so each has a group of its own.
	rules, delay group
}

// group is a run of User-agent lines. Once it has ended, the next such line starts another.
type group struct{ own, everyone, ended bool }

func (p *parser) record(name, value string) {
	switch name {
	case "sitemap":
		if value != "" {
			p.sitemaps = append(p.sitemaps, value)
		}
	case "user-agent":
		p.addAgent(&p.rules, value)
		p.addAgent(&p.delay, value)
	case "allow", "disallow":
		p.rules.ended, p.delay.ended = true, true
		if file := p.target(p.rules); file != nil && value != "" {
			file.rules = append(file.rules, newRule(value, name == "allow"))
		}
	case "crawl-delay":
		p.delay.ended = true
		if file := p.target(p.delay); file != nil {
			file.CrawlDelay = max(file.CrawlDelay, parseDelay(value))
		}
	}
}

func (p *parser) addAgent(g *group, value string) {
	if g.ended {
		*g = group{}
	}
	if end := strings.IndexAny(value, "/ \t"); end >= 0 {
		value = value[:end]
	}
	switch {
	case value == "*":
		g.everyone = true
	case strings.EqualFold(value, p.agent):
		g.own, p.named = true, true
	}
}

// target is where a group's lines go, or nil if it is another agent's.
func (p *parser) target(g group) *File {
	switch {
	case g.own:
		return &p.own
	case g.everyone:
		return &p.everyone
	}
	return nil
}

func parseDelay(value string) time.Duration {
	seconds, err := strconv.ParseFloat(value, 64)
	if err != nil || math.IsNaN(seconds) || seconds < 0 {
		return 0
	}
	return time.Duration(min(seconds, maxCrawlDelay.Seconds()) * float64(time.Second))
}
