package pages

import (
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/reader/urlgroup"
)

func TestNoTwoGroupsHaveOneName(t *testing.T) {
	group := func(kind urlgroup.Kind, paths ...string) urlgroup.Group {
		for i := range paths {
			paths[i] = "https://shop.example" + paths[i]
		}
		return urlgroup.Group{Kind: kind, Count: len(paths), Examples: paths}
	}
	require.Equal(t, []string{
		"Products (1)", "Info pages (1)", "Home page (1)", "Other pages in /a/ (2)", "Other pages (2)", "Other pages, set 2 (1)",
	}, groupLabels([]urlgroup.Group{
		group(urlgroup.Products, "/p/1"), group(urlgroup.Info, "/pages/about"), group(urlgroup.Info, "/"),
		group(urlgroup.Other, "/a/1", "/a/2"), group(urlgroup.Other, "/b/1", "/c/1"), group(urlgroup.Other, "/d/1?page=2"),
	}))
}
