package content

import "golang.org/x/net/html"

// bracketSearch follows the converter, which searches the rest of the line for the end of each "[".
type bracketSearch struct{ open int }

// add returns the bytes searched in n. A heading is one line, whatever it holds.
func (b *bracketSearch) add(n *html.Node, inHeading bool) (searched int) {
	if n.Type == html.TextNode {
		for _, c := range []byte(n.Data) {
			searched += b.open
			if c == '[' {
				b.open++
			} else if c == ']' || c == '\n' && !inHeading {
				b.open = 0
			}
		}
		return searched
	}
	for child := range n.ChildNodes() {
		searched += b.add(child, inHeading || headings[n.Data])
	}
	if endsLine[n.Data] && !inHeading {
		b.open = 0
	}
	return searched
}
