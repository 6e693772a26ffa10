package robots

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestRules(t *testing.T) {
	const all = "User-agent: *\n"
	for name, c := range map[string]struct{ file, allowed, forbidden string }{
		"longest wins":      {all + "Allow: /a\nDisallow: /a/b", "/a/c", "/a/b"},
		"allow wins ties":   {all + "Disallow: /a\nAllow: /a\nDisallow: /b", "/a", "/b"},
		"groups merge":      {"User-agent: shelfmap\nDisallow: /a\n" + all + "Disallow: /\nUser-agent: SHELFMAP/1.0\nDisallow: /b", "/c", "/b"},
		"shared group":      {"User-agent: Shelfmap\n\nUser-agent: x\nDisallow: /a\nUser-agent: y\nDisallow: /b", "/b", "/a"},
		"similar name":      {"User-agent: Shelf\nDisallow: /\n" + all + "Disallow: /a", "/b", "/a"},
		"wildcard and end":  {all + "Disallow: /*.php$", "/a.php?x", "/a.php/b.php"},
		"end alone":         {all + "Disallow: /$", "/a", ""},
		"escapes":           {all + "Disallow: /caf%c3%a9/%61", "/café%2Fa", "/café/a"},
		"literal star":      {all + "Disallow: /a%2A", "/ab", "/a*"},
		"letter case":       {all + "disallow: /Cart", "/cart", "/Cart"},
		"bad lines":         {"\ufeffDisallow: /b\r" + all + "<br>\rDisallow:\rDisallow : /a # why", "/b", "/a"},
		"robots.txt itself": {all + "Disallow: /", "/robots.txt", "/a"},
		"many wildcards":    {all + "Disallow: /" + strings.Repeat("*a", 500) + "b", "/" + strings.Repeat("a", 2000), "/" + strings.Repeat("a", 500) + "b"},
		"a line cut off":    {all + "Disallow: /a\n#" + strings.Repeat("x", MaxBytes-41) + "\nDisallow: /bcdefgh", "/bcd", "/a"},
	} {
		file := Parse([]byte(c.file), "Shelfmap")
		assert.True(t, file.Allows(c.allowed), name)
		assert.False(t, file.Allows(c.forbidden), name)
	}
	assert.True(t, AllowAll().Allows("/a"))
}

func TestSitemapsAndCrawlDelay(t *testing.T) {
	file := Parse([]byte("\ufeffSITEMAP:/A.xml # main\rUser-agent: x\rCrawl-delay: 9\rsitemap: https://cdn.example/b\r"+
		"User-agent: *\rCrawl-delay: 1.5\rSitemap:"), "Shelfmap")
	assert.Equal(t, []string{"/A.xml", "https://cdn.example/b"}, file.Sitemaps)
	assert.Equal(t, 1500*time.Millisecond, file.CrawlDelay)
}

func TestAnotherAgentsCrawlDelayIsNotOurs(t *testing.T) {
	for file, seconds := range map[string]int{
		"User-agent: *\nCrawl-delay: 1\n\nUser-agent: x\nCrawl-delay: 3600":                         1,
		"User-agent: x\nCrawl-delay: 3600\nUser-agent: *\nCrawl-delay: 1":                           1,
		"User-agent: x\nCrawl-delay: 3600\nUser-agent: *\nDisallow: /a":                             0,
		"User-agent: *\nCrawl-delay: 3600\nUser-agent: Shelfmap\nCrawl-delay: 2":                    2,
		"User-agent: *\nUser-agent: x\nDisallow: /a\nCrawl-delay: 3\nUser-agent: y\nCrawl-delay: 9": 3,
	} {
		assert.Equal(t, time.Duration(seconds)*time.Second, Parse([]byte(file), "Shelfmap").CrawlDelay, file)
	}
	assert.False(t, Parse([]byte("User-agent: *\nCrawl-delay: 1\nUser-agent: x\nDisallow: /a"), "Shelfmap").Allows("/a"), "RFC 9309, 2.2.4")
}

func FuzzParse(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /a*b$\nAllow: /%41\nCrawl-delay: 1e9\nSitemap: /s.xml", "/a/b")
	f.Fuzz(func(t *testing.T, body, path string) {
		file := Parse([]byte(body), "Shelfmap")
		assert.True(t, file.CrawlDelay >= 0 && file.CrawlDelay <= maxCrawlDelay)
		withOtherLineEnds := Parse([]byte(strings.ReplaceAll(body, "\n", "\r")), "Shelfmap")
		assert.Equal(t, file.Allows(path), withOtherLineEnds.Allows(path))
		for _, sitemap := range file.Sitemaps {
			assert.Contains(t, body, sitemap)
		}
	})
}
