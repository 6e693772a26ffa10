package pages

import (
	"cmp"
	"strings"

	"shelfmap/internal/reader/urlgroup"
	"shelfmap/views/ui"
)

var kindWords = map[urlgroup.Kind]string{
	urlgroup.Products: "Products", urlgroup.Categories: "Categories", urlgroup.Blog: "Blog", urlgroup.Info: "Info pages", urlgroup.Other: "Other pages",
}

// groupLabels tells groups of one kind apart by their folder, or failing that by a number.
func groupLabels(groups []urlgroup.Group) []string {
	alike, given := map[string]int{}, map[string]int{}
	for _, group := range groups {
		alike[groupName(group)]++
	}
	labels := make([]string, len(groups))
	for i, group := range groups {
		name := groupName(group)
		if folder := sharedFolder(group.Examples); alike[name] > 1 && folder != "" {
			name += " in " + folder
		}
		if given[name]++; given[name] > 1 {
			name += ", set " + ui.Count(given[name])
		}
		labels[i] = name + " (" + ui.Count(group.Count) + ")"
	}
	return labels
}

func groupName(group urlgroup.Group) string {
	name := kindWords[cmp.Or(group.Copies, group.Kind)]
	if group.Count == 1 && len(group.Examples) == 1 && exampleWords(group.Examples[0]) == "/" {
		name = "Home page"
	}
	if group.Kind == urlgroup.Language {
		name += ", " + cmp.Or(group.Edition, "no language")
	}
	return name
}

// sharedFolder is the first folder of all the addresses, if they have the same.
func sharedFolder(addresses []string) (shared string) {
	for _, addr := range addresses {
		parts := strings.SplitAfterN(exampleWords(addr), "/", 3)
		if len(parts) < 3 || parts[0] != "/" || parts[2] == "" || shared != "" && shared != "/"+parts[1] {
			return ""
		}
		shared = "/" + parts[1]
	}
	return shared
}
