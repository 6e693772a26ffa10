package content

import "golang.org/x/net/html"

// LimitError says, in words for the user, which limit a page has passed.
type LimitError string

func (e LimitError) Error() string { return string(e) }

const (
	errTree      LimitError = "The page has too many elements, or nests them more than 512 deep."
	errAddresses LimitError = "The page's links grow by more than 8 MiB when they are written in full."
	errCopies    LimitError = "The page leaves long tags open, and repeating them in each paragraph makes it too large."
	errColumns   LimitError = "A table on the page has more than 2,000 columns, too many for Markdown. Ask for the html format instead."
	errCells     LimitError = "The page's tables need more than 250,000 empty cells in Markdown. Ask for the html format instead."
	errBrackets  LimitError = "A line of the page leaves too many square brackets open for Markdown. Ask for the html format instead."
	errEffort    LimitError = "The page's quotes, lists or other parts are nested too deeply, or its text is in too many pieces, for Markdown. Ask for the html format instead."
)

const (
	maxGrowth     = 8 << 20
	maxColumns    = 2000
	maxEmptyCells = 250_000
)

// ownBytes is the least that n takes in HTML, without its children.
func ownBytes(n *html.Node) int {
	size := len(n.Data)
	for _, a := range n.Attr {
		size += 1 + len(a.Key) + len(a.Val)
	}
	return size
}

// treeBytes can be far more than the page's size: the parser copies a formatting tag left open into each later paragraph.
func treeBytes(root *html.Node) (size int) {
	for n := range root.Descendants() {
		size += ownBytes(n)
	}
	return size
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}
