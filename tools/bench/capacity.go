package main

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/app/wallet"
	"shelfmap/internal/demoshop"
	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// capacity notes the figures that docs/scaling.md multiplies.
func (b *bench) capacity(g *grown) {
	db := must(database.Open(g.databaseURL, time.Now))
	defer database.Close(db)
	var sizes []string
	for _, table := range []string{"wallet_entries", "wallet_lines", "runs", "run_rows", "run_pages", "links", "harvests", "harvest_files"} {
		var bytes int
		check(db.Raw("SELECT pg_total_relation_size(?::text::regclass) / count(*) FROM "+table, table).Scan(&bytes).Error)
		sizes = append(sizes, fmt.Sprint(table, " ", bytes))
	}
	b.note("scale: bytes a row, with indexes", strings.Join(sizes, ", "))
	b.note("scale: single pages charged to one wallet, 8 at once", fmt.Sprintf("%.0f a second", chargesASecond(db, g.account.ID)))
	b.note("scale: adding up the whole ledger", show(timed(func() { check(wallet.New(db, nil).Recount(context.Background())) })))

	shop, s := openShop(demoshop.Big), g.withAccount()
	defer shop.Close()
	s.harvest(s.scraper(shop.URL), demoshop.Big.Products)
	var stored int
	check(db.Raw("SELECT pg_total_relation_size('entry_blocks')").Scan(&stored).Error)
	b.note("scale: bytes a stored sitemap entry", fmt.Sprint(stored/demoshop.Big.Products))
}

// chargesASecond fetches nothing, so the wallet's lock is the only bound.
func chargesASecond(db *gorm.DB, accountID string) float64 {
	const payers, each = 8, 50
	wallets := wallet.New(db, wallet.Prices{models.PlainPage: 100})
	var paying sync.WaitGroup
	return payers * each / timed(func() {
		for range payers {
			paying.Go(func() {
				for range each {
					var hold wallet.Hold
					check(db.Transaction(func(tx *gorm.DB) (err error) {
						hold, err = wallets.Reserve(tx, accountID, models.PlainPage, 1)
						return err
					}))
					check(db.Transaction(func(tx *gorm.DB) error {
						return wallets.Settle(tx, hold, 1, wallet.Movement{Kind: models.EntryPage, SubjectID: hold.ID, Key: hold.ID})
					}))
				}
			})
		}
		paying.Wait()
	}).Seconds()
}
