package localpg

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
)

const (
	port       = "5432" // Only names the socket: nothing listens on TCP.
	socketName = ".s.PGSQL." + port
	// maxSocketPath is macOS's limit; Linux allows 107 bytes.
	maxSocketPath = 103
)

// Commas, spaces and quotes mean something in settings and connection strings.
var plainPath = regexp.MustCompile(`^[\w/.-]+$`)

// makeSocketDir gives a directory that only the owner can enter: the cluster's
// own where its path suits a socket, or else a temporary one.
func (c cluster) makeSocketDir() (string, error) {
	dir := c.dir.cluster()
	if plainPath.MatchString(dir) && len(filepath.Join(dir, socketName)) <= maxSocketPath {
		return dir, os.Chmod(dir, 0o700)
	}
	dir, err := os.MkdirTemp("/tmp", "shelfmap-socket-") // TMPDIR may be long or private too.
	if err != nil {
		return "", err
	}
	return dir, c.owner.give(dir)
}

func (c cluster) removeSocketDir(dir string) {
	if dir != c.dir.cluster() {
		_ = os.Remove(dir) // At worst an empty directory stays.
	}
}

// connectionURL spells out what PGPORT and its kin would otherwise supply.
func connectionURL(socketDir, database string) string {
	return fmt.Sprintf("postgres://%s@/%s?host=%s&port=%s&sslmode=disable", superuser, database, socketDir, port)
}
