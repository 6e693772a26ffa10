package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"shelfmap/internal/demoshop"
)

// sync times Keep in sync beside Add Links, with statistics that know only another list.
func (b *bench) sync() {
	databaseURL, _ := b.seed("sync")
	shop, s := openShop(demoshop.Big), start(databaseURL).withAccount()
	defer shop.Close()
	defer s.stop()
	execute(databaseURL, "ALTER TABLE links SET (autovacuum_enabled = off)")
	added, synced := s.scraper(shop.URL), s.scraper(shop.URL)
	s.harvest(added, demoshop.Big.Products)
	adding := timed(func() { s.call("POST", added+"/site/links/from-sitemap", "") })
	b.note("sync: Add Links, 500,000", show(adding))
	execute(databaseURL, "ANALYZE links")
	b.within("sync: the first Keep in sync, 500,000", timeSync(databaseURL, synced), 1.5, adding, "Add Links")
	b.note("sync: a later one, which dates each link again", show(timeSync(databaseURL, synced)))
}

// timeSync times a scheduled job from its firing until its sync commits. The job fell due before the harvest,
// so it does not read the sitemap again, and its run is capped at one page.
func timeSync(databaseURL, scraperPath string) time.Duration {
	ctx, id := context.Background(), strings.TrimPrefix(scraperPath, "/scraper/")
	conn := must(pgx.Connect(ctx, databaseURL))
	defer conn.Close(ctx)
	await := func(condition string) {
		query := "SELECT " + condition + " FROM scrapers s JOIN link_lists l ON scraper_id = s.id WHERE s.id = $1"
		for met, began := false, time.Now(); !met; time.Sleep(20 * time.Millisecond) {
			check(conn.QueryRow(ctx, query, id).Scan(&met))
			expect("gave up waiting for "+condition, time.Since(began) > 5*time.Minute, false)
		}
	}
	must(conn.Exec(ctx, "UPDATE link_lists SET updated_at = 'epoch' WHERE scraper_id = $1", id))
	must(conn.Exec(ctx, `UPDATE scrapers SET start_type = 'DAILY', sync = '{"filter": {}}', spending_cap = 100, last_run_state = '',
		next_run_at = now() - interval '10 minutes' WHERE id = $1`, id))
	await("next_run_at > now()")
	took := timed(func() { await(fmt.Sprint("l.updated_at > 'epoch' AND link_count = ", demoshop.Big.Products)) })
	await("last_run_state = 'STOPPED'")
	return took
}
