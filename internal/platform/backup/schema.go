package backup

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/rivermigrate"

	"shelfmap/models"
)

// The tables in which Shelfmap's migrations, and those of its job queue, are ticked off.
const (
	versionTable      = "goose_db_version"
	queueVersionTable = "river_migration"
)

var createdName = regexp.MustCompile(`(?:CREATE (?:OR REPLACE |UNLOGGED )?(?:TABLE|FUNCTION|DOMAIN|TYPE)(?: IF NOT EXISTS)?|RENAME TO) (\w+)`)

// knownSchema is what this program's migrations make.
type knownSchema struct {
	names    []string
	versions map[string]int // the newest, by version table
}

func readMigrations() (knownSchema, error) {
	queue, err := rivermigrate.New(riverdatabasesql.New(nil), nil)
	if err != nil {
		return knownSchema{}, err
	}
	known := knownSchema{names: []string{versionTable}, versions: map[string]int{}}
	for _, migration := range queue.AllVersions() {
		known.versions[queueVersionTable] = max(known.versions[queueVersionTable], migration.Version)
	}
	files, err := fs.Glob(models.Migrations, "migrations/*.sql")
	for _, file := range files {
		err = errors.Join(err, known.add(file))
	}
	return known, err
}

func (k *knownSchema) add(file string) error {
	number, _, _ := strings.Cut(path.Base(file), "_")
	version, numberErr := strconv.Atoi(number)
	k.versions[versionTable] = max(k.versions[versionTable], version)
	text, err := models.Migrations.ReadFile(file)
	for _, match := range createdName.FindAllSubmatch(text, -1) {
		k.names = append(k.names, string(match[1]))
	}
	return errors.Join(numberErr, err)
}

// owns reports whether a table, function or type of that name is Shelfmap's.
func (k *knownSchema) owns(name string) bool {
	return slices.Contains(k.names, name) || strings.HasPrefix(name, "river_")
}

// isShelfmap tells Shelfmap's tables from those of another program that also has accounts and uses goose.
func isShelfmap(tables []string) bool {
	return slices.Contains(tables, versionTable) && slices.Contains(tables, "wallet_entries") && slices.Contains(tables, "link_lists")
}
