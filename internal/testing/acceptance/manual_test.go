package acceptance

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var (
	markdownLink    = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor     = regexp.MustCompile(`[^\w -]`)
)

func manual(t *testing.T) map[string]string {
	paths, err := filepath.Glob("../../../docs/*.md")
	require.NoError(t, err)
	pages := map[string]string{}
	for _, path := range append(paths, "../../../README.md") {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		pages[path] = string(text)
	}
	return pages
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	t.Parallel()
	pages := manual(t)
	for path, text := range pages {
		for _, link := range markdownLink.FindAllStringSubmatch(text, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			require.FileExists(t, target, path)
			anchors := []string{""}
			for _, heading := range markdownHeading.FindAllStringSubmatch(pages[target], -1) {
				anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
			}
			require.Contains(t, anchors, link[2], "%s in %s", link[0], path)
		}
		if name := strings.TrimPrefix(path, "../../../"); name != "README.md" {
			require.Contains(t, pages["../../../README.md"], "("+name+")")
		}
	}
}

func TestTheManualNamesEveryFlagOfServe(t *testing.T) {
	t.Parallel()
	var all strings.Builder
	for _, text := range manual(t) {
		all.WriteString(text)
	}
	flags := regexp.MustCompile(`(?m)^ +(--[a-z-]+)`).FindAllStringSubmatch(thisProgram(t).succeeds("serve", "--help"), -1)
	require.NotEmpty(t, flags)
	for _, flag := range flags {
		require.True(t, strings.Contains(all.String(), "`"+flag[1]), flag[1])
	}
}
