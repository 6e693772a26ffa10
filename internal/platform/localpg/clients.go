package localpg

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
)

// Client is an installed program such as pg_dump. It may come without a server.
type Client struct {
	Path  string
	Major int
}

// Clients lists the installed versions of a program, oldest first. It fails if there is none.
func Clients(name string) ([]Client, error) {
	var found []Client
	for _, path := range candidates(name) {
		if major, ok := majorVersion(path); ok {
			found = append(found, Client{Path: path, Major: major})
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("PostgreSQL's %s is not installed: %s", name, clientHint)
	}
	slices.SortStableFunc(found, func(a, b Client) int { return cmp.Compare(a.Major, b.Major) })
	// Debian has a wrapper on PATH too, which may run another version than it reports.
	return slices.CompactFunc(found, func(a, b Client) bool { return a.Major == b.Major }), nil
}

// candidates lists a program's paths: in the packages' directories, then on PATH.
func candidates(name string) (paths []string) {
	for _, pattern := range installPatterns {
		matches, _ := filepath.Glob(filepath.Join(pattern, name)) // Fails only on a malformed pattern.
		paths = append(paths, matches...)
	}
	if path, err := exec.LookPath(name); err == nil {
		paths = append(paths, path)
	}
	return paths
}
