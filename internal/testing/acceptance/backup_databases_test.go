package acceptance

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/testing/pgtest"
	"shelfmap/models"
)

// afterScript runs a script on a database, leaves it, and returns its address.
func afterScript(t *testing.T, url, script string) string {
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), script)
	require.NoError(t, err)
	return url
}

// firstRelease has one of everything. Its schedule is put off, for the shop that it names is gone.
func firstRelease(t *testing.T) string {
	return afterScript(t, pgtest.Empty(t), fileText(t, "testdata/release-1.sql")+"UPDATE public.scrapers SET next_run_at = next_run_at + interval '100 years'")
}

// asNewRole is the address of the same database, for a role with no rights.
func asNewRole(t *testing.T, url string) string {
	role := models.NewID("role")
	return strings.Replace(afterScript(t, url, "CREATE ROLE "+role+" LOGIN"), "//shelfmap@", "//"+role+"@", 1)
}

// ordinaryRolesDatabase is what a hosting provider hands out: empty, and owned by a role that is no superuser.
func ordinaryRolesDatabase(t *testing.T) string {
	superusers := pgtest.Empty(t)
	url := asNewRole(t, superusers)
	config, err := pgx.ParseConfig(url)
	require.NoError(t, err)
	afterScript(t, superusers, "ALTER DATABASE "+config.Database+" OWNER TO "+config.User)
	return url
}

func backupOf(program installation, url string) (file string) {
	file = filepath.Join(program.t.TempDir(), "shelfmap.dump")
	program.succeeds("backup", file, "--database-url="+url)
	return file
}

func openDatabase(t *testing.T, url string) *gorm.DB {
	db, err := database.Open(url, time.Now)
	require.NoError(t, err)
	t.Cleanup(func() { database.Close(db) })
	return db
}

func contentsAt(t *testing.T, url string) map[string][]string {
	db := openDatabase(t, url)
	defer database.Close(db)
	return databaseContents(t, db)
}

// databaseContents has every table's rows, where each sequence stands, and the indexes, constraints and triggers.
func databaseContents(t *testing.T, db *gorm.DB) map[string][]string {
	column := func(query string) (values []string) {
		require.NoError(t, db.Raw(query+" ORDER BY 1").Scan(&values).Error)
		return values
	}
	contents := map[string][]string{
		"(sequences)":   column("SELECT concat(sequencename, ' ', last_value) FROM pg_sequences"),
		"(indexes)":     column("SELECT indexname FROM pg_indexes WHERE schemaname = 'public'"),
		"(constraints)": column("SELECT conname FROM pg_constraint WHERE connamespace = 'public'::regnamespace"),
		"(triggers)":    column("SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal AND tgenabled = 'O'"),
	}
	for _, table := range column("SELECT tablename FROM pg_tables WHERE schemaname = 'public'") {
		contents[table] = column("SELECT whole::text FROM " + table + " whole")
	}
	return contents
}
