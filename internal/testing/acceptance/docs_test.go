package acceptance

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// Every shell example with a curl line runs as one script, the README first. Only the two ports are changed.
func TestCurlLinesInTheDocsWork(t *testing.T) {
	t.Parallel()
	app := apptest.StartOn(t, apptest.Migrated(t), clockwork.NewRealClock(), "--demo")
	pages, err := filepath.Glob("../../../docs/*.md")
	require.NoError(t, err)
	script := ""
	for _, page := range append([]string{"../../../README.md"}, pages...) {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, block := range shellBlock.FindAllStringSubmatch(string(text), -1) {
			if strings.Contains(block[1], "curl ") {
				script += block[1]
			}
		}
	}
	script = strings.NewReplacer(
		"http://127.0.0.1:3000", app.URL, "http://localhost:3000", strings.Replace(app.URL, "127.0.0.1", "localhost", 1),
		"http://127.0.0.1:3001", app.DemoShopURL,
	).Replace(script)

	home := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(home, "shelfmap"), fmt.Appendf(nil, "#!/bin/sh\n%s=1 exec %q \"$@\"\n", apptest.ActAsProgram, os.Args[0]), 0o755))
	shell := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", script)
	shell.Dir, shell.Env = home, append(os.Environ(), "SHELFMAP_DATABASE_URL="+app.DatabaseURL)
	out, err := shell.CombinedOutput()
	require.NoError(t, err, "%s", out)
	for _, want := range []string{"314", `"totalElements":300`, `"added":300`} {
		require.Contains(t, string(out), want)
	}
}
