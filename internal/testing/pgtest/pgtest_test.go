package pgtest_test

import (
	"context"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close(context.Background()) })
	return conn
}

func TestEmptyIsDroppedWithItsTest(t *testing.T) {
	var url string
	t.Run("user", func(t *testing.T) {
		url = pgtest.Empty(t)
		var tables int
		require.NoError(t, connect(t, url).QueryRow(t.Context(), "SELECT count(*) FROM pg_stat_user_tables").Scan(&tables))
		require.Zero(t, tables)
	})
	_, err := pgx.Connect(t.Context(), url)
	require.ErrorContains(t, err, "does not exist")
}

var preparations atomic.Int64

// prepareShelf leaves its connection open, as a forgotten pool would.
func prepareShelf(url string) error {
	preparations.Add(1)
	conn, err := pgx.Connect(context.Background(), url)
	if err == nil {
		_, err = conn.Exec(context.Background(), "CREATE TABLE shelf AS SELECT 1 AS items")
	}
	return err
}

func TestPreparedGivesEachTestItsOwnCopy(t *testing.T) {
	for i := range 3 {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			t.Parallel()
			conn := connect(t, pgtest.Prepared(t, prepareShelf))
			var items int
			require.NoError(t, conn.QueryRow(t.Context(), "UPDATE shelf SET items = items + 1 RETURNING items").Scan(&items))
			require.Equal(t, 2, items)
			require.EqualValues(t, 1, preparations.Load())
		})
	}
}
