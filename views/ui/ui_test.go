package ui

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/a-h/templ"
	"github.com/stretchr/testify/require"
)

func render(t *testing.T, component templ.Component) string {
	t.Helper()
	var html strings.Builder
	require.NoError(t, component.Render(WithCSRF(t.Context(), "token"), &html))
	return html.String()
}

func TestFormats(t *testing.T) {
	for want, got := range map[string]string{
		"-123,456":                   Count(-123456),
		"18,446,744,073,709,551,615": Count(uint64(math.MaxUint64)),
		"0 links":                    Plural(0, "link", "links"),
		"1 link":                     Plural(1, "link", "links"),
		"1,200 links":                Plural(1200, "link", "links"),
		"999 B":                      Bytes(999),
		"1.5 KB":                     Bytes(1500),
		"1 MB":                       Bytes(999_999),
		"250 ms":                     Duration(250 * time.Millisecond),
		"59.9 s":                     Duration(time.Minute - 1),
		"2 min 5 s":                  Duration(125 * time.Second),
		"3 h":                        Duration(3 * time.Hour),
		"1 day 2 h":                  Duration(26 * time.Hour),
	} {
		require.Equal(t, want, got)
	}
}

func TestPager(t *testing.T) {
	for _, c := range []struct {
		page, total    int
		summary, links string
	}{
		{0, 0, "0 of 0", ""},
		{0, 20, "1–20 of 20", ""},
		{0, 1234, "1–20 of 1,234", "1 61"},
		{5, 1234, "101–120 of 1,234", "0 4 6 61"},
		{61, 1234, "1,221–1,234 of 1,234", "0 60"},
		{9, 30, "0 of 30", "0 1 1 1"},
	} {
		var links []string
		html := render(t, Pager(PagerProps{Page: c.page, Size: 20, Total: c.total, Href: func(page int) string {
			links = append(links, strconv.Itoa(page))
			return "/"
		}}))
		require.Contains(t, html, ">"+c.summary+"<")
		require.Equal(t, c.links, strings.Join(links, " "))
	}
}

func TestFormCarriesTheToken(t *testing.T) {
	require.Contains(t, render(t, Form(FormProps{Action: "/"})), `name="_csrf" value="token"`)
}

func TestFieldNamesItsErrorAndHint(t *testing.T) {
	html := render(t, Field(FieldProps{Name: "shop", Hint: "Hint", Error: "Error"}))
	require.Contains(t, html, `aria-describedby="field-shop-error field-shop-hint"`)
	require.Contains(t, html, `id="field-shop-error"`)
	require.Contains(t, html, `id="field-shop-hint"`)
}
