package content

import (
	"strings"

	"codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
)

const (
	// A shorter extract is more likely a product page that has lost its price than an article.
	shortestArticle = 1000

	maxSearchEffort = 64 << 20
	effortPerNode   = 64
	// Comparing a heading with the title, word by word, is this much slower than reading it.
	headingWeight = 64
)

// article is "" when the HTML holds none or would be too slow to search.
func (p *Page) article(whole string) string {
	root, err := parseAgain(whole)
	if err != nil || searchEffort(root, 1)+titleEffort(root) > maxSearchEffort || pictureAddresses(root)*len(p.base.String()) > maxGrowth {
		return ""
	}
	var text, extract strings.Builder
	parser := readability.NewParser()
	article, err := parser.ParseAndMutate(root, p.base)
	if err != nil || article.RenderText(&text) != nil || text.Len() < shortestArticle || article.RenderHTML(&extract) != nil {
		return ""
	}
	return extract.String()
}

// searchEffort follows readability, which reads each node again for every element around it.
func searchEffort(parent *html.Node, depth int) (effort int) {
	for n := range parent.ChildNodes() {
		inner := depth + 1
		if isTopHeading(n) {
			inner += headingWeight
		}
		effort += depth*(effortPerNode+len(n.Data)) + searchEffort(n, inner)
	}
	return effort
}

// titleEffort is for the title, which readability splits into words again for each heading.
func titleEffort(body *html.Node) int {
	count, longest, seenH1 := 0, 0, false
	for n := range body.Descendants() {
		if isTopHeading(n) {
			count++
		}
		switch {
		case n.Data == "meta":
			longest = max(longest, len(attribute(n, "content")))
		case n.Data == "title" && n.FirstChild != nil:
			longest = max(longest, len(n.FirstChild.Data))
		case n.Data == "h1" && !seenH1:
			longest, seenH1 = max(longest, treeBytes(n)), true
		}
	}
	return count * longest * headingWeight
}

func isTopHeading(n *html.Node) bool {
	return n.Type == html.ElementNode && (n.Data == "h1" || n.Data == "h2")
}

// pictureAddresses is the most that readability may write in full: it takes any attribute of a picture for a lazy srcset.
func pictureAddresses(body *html.Node) (count int) {
	for n := range body.Descendants() {
		switch n.Data {
		case "img", "picture", "figure", "source", "video", "audio":
			most := 0
			for _, a := range n.Attr {
				most = max(most, strings.Count(a.Val, ","))
			}
			count += 1 + most
		}
	}
	return count
}
