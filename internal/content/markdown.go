package content

import (
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
)

// Markdown converts what HTML returned, tables included. A page past a limit gives a LimitError.
func Markdown(source string) (string, error) {
	root, err := parseAgain(source)
	if err != nil {
		return "", err
	}
	allowed := freeEffort + effortPerByte*len(source)
	if tidyingEffort(root, 0) > allowed {
		return "", errEffort
	}
	renameForeignCells(root)
	c := converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), strikethrough.NewStrikethroughPlugin(),
		table.NewTablePlugin(table.WithHeaderPromotion(true), table.WithNewlineBehavior(table.NewlineBehaviorPreserve), table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal)),
	))
	// Tidying renames and moves elements, so only the last pass sees what will be written.
	var refusal error
	c.Register.PreRenderer(func(_ converter.Context, tidied *html.Node) {
		if refusal = writable(tidied, allowed); refusal != nil {
			tidied.FirstChild, tidied.LastChild = nil, nil
		}
	}, 2*converter.PriorityLate)
	text, err := c.ConvertNode(root)
	if refusal != nil {
		return "", refusal
	}
	return string(text), err
}
