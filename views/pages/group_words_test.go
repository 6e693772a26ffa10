package pages

import (
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/catalog"
)

func TestNoTwoGroupsHaveOneName(t *testing.T) {
	group := func(kind catalog.Kind, paths ...string) catalog.Group {
		for i := range paths {
			paths[i] = "https://shop.example" + paths[i]
		}
		return catalog.Group{Kind: kind, Count: len(paths), Examples: paths}
	}
	require.Equal(t, []string{
		"Products (1)", "Info pages (1)", "Home page (1)", "Other pages in /a/ (2)", "Other pages (2)", "Other pages, set 2 (1)",
	}, groupLabels([]catalog.Group{
		group(catalog.Products, "/p/1"), group(catalog.Info, "/pages/about"), group(catalog.Info, "/"),
		group(catalog.Other, "/a/1", "/a/2"), group(catalog.Other, "/b/1", "/c/1"), group(catalog.Other, "/d/1?page=2"),
	}))
}
