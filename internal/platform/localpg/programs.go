package localpg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
)

// Packages keep the server's programs off PATH, in a directory for each version.
var installPatterns = []string{
	"/usr/lib/postgresql/*/bin",
	"/usr/pgsql-*/bin",
	"/opt/homebrew/opt/postgresql*/bin",
	"/usr/local/opt/postgresql*/bin",
	"/opt/homebrew/opt/libpq*/bin",
	"/usr/local/opt/libpq*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin",
}

var versionNumber = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// installation is one major version's directory of programs.
type installation struct {
	dir   string
	major int
}

func (i installation) program(name string) string { return filepath.Join(i.dir, name) }

// Program finds one of PostgreSQL's programs, such as pg_dump. It prefers the
// newest version, whose clients also work with older servers.
func Program(name string) (string, error) {
	for _, candidate := range installations() {
		if path, err := exec.LookPath(candidate.program(name)); err == nil {
			return path, nil
		}
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("PostgreSQL's %s is not installed: %s", name, installHint)
	}
	return path, nil
}

// installations lists the servers on this machine, newest first.
var installations = sync.OnceValue(func() []installation {
	var found []installation
	for _, server := range candidates("postgres") {
		if candidate, ok := inspect(server); ok {
			found = append(found, candidate)
		}
	}
	slices.SortStableFunc(found, func(a, b installation) int { return cmp.Compare(b.major, a.major) })
	return found
})

func inspect(server string) (installation, bool) {
	server, err := filepath.EvalSymlinks(server)
	if err != nil {
		return installation{}, false
	}
	major, ok := majorVersion(server)
	return installation{dir: filepath.Dir(server), major: major}, ok
}

func majorVersion(program string) (int, bool) {
	output, err := exec.CommandContext(context.Background(), program, "--version").Output()
	match := versionNumber.FindSubmatch(output)
	if err != nil || match == nil {
		return 0, false
	}
	major, err := strconv.Atoi(string(match[1]))
	return major, err == nil
}

// choose picks the programs that can open data of the given PG_VERSION, or the
// newest when there is no data yet.
func choose(installed []installation, dataVersion string) (installation, error) {
	for _, candidate := range installed {
		if dataVersion == "" || dataVersion == strconv.Itoa(candidate.major) {
			return candidate, nil
		}
	}
	if dataVersion != "" {
		return installation{}, fmt.Errorf("the data was written by PostgreSQL %s, which is not installed: install that version, or convert the data with pg_upgrade", dataVersion)
	}
	return installation{}, errors.New("PostgreSQL is not installed: " + installHint + ", or pass --database-url")
}
