package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/jackc/pgx/v5"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/testing/scaletest"
)

func execute(databaseURL, statement string) {
	ctx := context.Background()
	conn := must(pgx.Connect(ctx, databaseURL))
	defer conn.Close(ctx)
	must(conn.Exec(ctx, statement))
}

// seed makes a database with an account of each size, and returns its address.
func (b *bench) seed(name string, sizes ...scaletest.Size) (databaseURL string, accounts []scaletest.Account) {
	ctx, databaseURL := context.Background(), b.postgres.DatabaseURL(name)
	execute(b.databaseURL, "CREATE DATABASE "+name)
	db := must(database.Open(databaseURL, time.Now))
	defer database.Close(db)
	check(database.Migrate(ctx, db))
	for _, size := range sizes {
		accounts = append(accounts, must(scaletest.Seed(ctx, databaseURL, size)))
	}
	check(scaletest.Settle(ctx, databaseURL))
	execute(databaseURL, "CHECKPOINT")
	return databaseURL, accounts
}

// visit fetches a whole page, and checks that it shows what it should.
func visit(transport http.RoundTripper, serverURL string, header http.Header, page scaletest.Page) error {
	client := http.Client{Transport: transport, Timeout: time.Minute}
	response, err := client.Do(must(page.Request(serverURL, header)))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && (response.StatusCode != http.StatusOK || !bytes.Contains(body, []byte(page.Shows))) {
		return fmt.Errorf("%s: status %d, and it should show %q", page.Path, response.StatusCode, page.Shows)
	}
	return err
}

func percentile(sorted []time.Duration, percent int) time.Duration {
	return sorted[(len(sorted)-1)*percent/100]
}
