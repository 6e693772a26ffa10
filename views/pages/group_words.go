package pages

import (
	"cmp"
	"strings"

	"shelfmap/internal/catalog"
	"shelfmap/views/ui"
)

var kindWords = map[catalog.Kind]string{
	catalog.Products: "Products", catalog.Categories: "Categories", catalog.Blog: "Blog", catalog.Info: "Info pages", catalog.Other: "Other pages",
}

// groupLabels tells groups of one kind apart by their folder, or failing that by a number.
func groupLabels(groups []catalog.Group) []string {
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

func groupName(group catalog.Group) string {
	name := kindWords[cmp.Or(group.Copies, group.Kind)]
	if group.Count == 1 && len(group.Examples) == 1 && exampleWords(group.Examples[0]) == "/" {
		name = "Home page"
	}
	if group.Kind == catalog.Language {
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
