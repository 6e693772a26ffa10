package scrape

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/polite"
	"shelfmap/models"
)

func TestAPagePastALimitIsRefusedWithTheCause(t *testing.T) {
	rendered := func(body, format string) error {
		page := polite.Page{URL: "https://shop.example/", ContentType: "text/html", Body: []byte(body)}
		_, _, err := render(page.URL, page, Options{Formats: []string{format}})
		return err
	}
	const table = "<table><tr><td colspan=1200 rowspan=1200>x"
	var refused *models.Error
	require.ErrorAs(t, rendered(table, "markdown"), &refused)
	require.Equal(t, models.CodeFetchFailed, refused.Code)
	require.Contains(t, refused.Message, "250,000 empty cells")
	require.NoError(t, rendered(table, "html"))
	require.ErrorContains(t, rendered(strings.Repeat("<div>", 600), "links"), "512 deep")
}
