// Package scaletest fills an account with a long history, names the pages that show it, and counts their queries.
// The tests and the benchmark share it.
package scaletest

import (
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"net/http"

	"github.com/jackc/pgx/v5"

	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

var (
	//go:embed work.sql
	workSQL string
	//go:embed ledger.sql
	ledgerSQL string
)

// trackedProduct is the first link of the first scraper, whose price history is looked up by its address.
const trackedProduct = "https://shop-1.example.com/product/enamel-kettle-1"

// Size says how much an account holds. Runs, Harvests and Links are for each scraper, which runs once a day.
type Size struct {
	Users, Scrapers       int
	Runs, Harvests, Links int
	// Entries is the ledger's length. Runs take up to three fifths, and single pages, each a line of its own, fill it up.
	Entries int
}

// Account is what was seeded.
type Account struct {
	Size
	ID, GroupID, Key, TopUpID string
	// Sessions has a token for each user. The first is an admin and staff.
	Sessions []string
	// Products has the scrapers that read product pages, oldest first. The other quarter read categories of the first one's shop.
	Products    []Scraper
	Lines, Days int
}

// Scraper names a scraper with its list, and its last run and harvest.
type Scraper struct{ ID, ListID, RunID, HarvestID, Shop string }

// Seed adds an account to a migrated database.
func Seed(ctx context.Context, databaseURL string, size Size) (Account, error) {
	account := Account{Size: size, ID: models.NewID("acc"), GroupID: models.NewID("grp"), Key: rand.Text()}
	for range size.Users {
		account.Sessions = append(account.Sessions, rand.Text())
	}
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return account, err
	}
	defer conn.Close(ctx)
	key := weburl.KeyOf(trackedProduct)
	_, err = conn.Exec(ctx, `
		CREATE TEMP TABLE seed AS SELECT $1::text AS account, $2::text AS grp, $3::text AS api_key, $4::text[] AS tokens,
			$5::int AS scrapers, $6::int AS runs, $7::int AS harvests, $8::int AS links, $9::int AS entries, $10::bytea AS tracked_key`,
		account.ID, account.GroupID, account.Key, account.Sessions, size.Scrapers, size.Runs, size.Harvests, size.Links, size.Entries, key[:])
	if err != nil {
		return account, err
	}
	for _, script := range []string{"ANALYZE seed", workSQL, ledgerSQL} {
		if _, err := conn.Exec(ctx, script); err != nil {
			return account, fmt.Errorf("seed an account: %w", err)
		}
	}
	return account, account.load(ctx, conn)
}

func (a *Account) load(ctx context.Context, conn *pgx.Conn) error {
	var entries int
	err := conn.QueryRow(ctx, `
		SELECT entry_count, line_count, (SELECT count(*) FROM wallet_days WHERE account_id = $1), pg_temp.named('top', 1)
		FROM wallets WHERE account_id = $1`, a.ID).Scan(&entries, &a.Lines, &a.Days, &a.TopUpID)
	if err != nil {
		return err
	}
	if entries != a.Entries {
		return errors.New("the ledger is too short for so many runs and harvests")
	}
	rows, _ := conn.Query(ctx, `
		SELECT id, list_id, pg_temp.named('run', n, 0), pg_temp.named('hrv', n, 0), shop FROM made WHERE NOT category ORDER BY n`)
	a.Products, err = pgx.CollectRows(rows, pgx.RowToStructByPos[Scraper])
	return err
}

// Settle does what autovacuum would have done while the history grew.
func Settle(ctx context.Context, databaseURL string) error {
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, "VACUUM ANALYZE")
	return err
}

// Header signs a request in as one of the users, and carries the account's API key.
func (a Account) Header(user int) http.Header {
	return http.Header{"Cookie": {"shelfmap_session=" + a.Sessions[user]}, "Authorization": {"Bearer " + a.Key}}
}
