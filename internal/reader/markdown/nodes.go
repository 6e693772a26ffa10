package markdown

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// copyOf is a deep copy that is as a parser would have made it: neighbouring texts are one, and each tag's atom is its name's.
func copyOf(n *html.Node) *html.Node {
	copied := &html.Node{Type: n.Type, Data: n.Data, Namespace: n.Namespace, Attr: slices.Clone(n.Attr)}
	if n.Type == html.ElementNode {
		copied.DataAtom = atom.Lookup([]byte(n.Data))
	}
	for child := range n.ChildNodes() {
		if last := copied.LastChild; last != nil && last.Type == html.TextNode && child.Type == html.TextNode {
			last.Data += child.Data
		} else {
			copied.AppendChild(copyOf(child))
		}
	}
	return copied
}

func element(tag atom.Atom, children ...*html.Node) *html.Node {
	n := &html.Node{Type: html.ElementNode, DataAtom: tag, Data: tag.String()}
	for _, child := range children {
		n.AppendChild(child)
	}
	return n
}

// documentAround is for libraries that expect a whole page.
func documentAround(body *html.Node) *html.Node {
	root := &html.Node{Type: html.DocumentNode}
	root.AppendChild(element(atom.Html, element(atom.Head), body))
	return root
}
