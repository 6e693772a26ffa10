package main

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"shelfmap/internal/demoshop"
)

func (b *bench) listing() {
	shop, s := openShop(demoshop.Big), b.serve()
	defer shop.Close()
	defer s.stop()
	scraper := s.scraper(shop.URL + "/product/any")
	var judging time.Duration
	for range 3 {
		s.harvest(scraper, demoshop.Big.Products)
		judging = max(judging, timed(func() {
			verdict := decode[struct{ Products int }](s.call("GET", scraper+"/sitemaps/groups", ""))
			expect("products found", verdict.Products, demoshop.Big.Products)
		}))
	}
	b.target("find the products in 500,000, slowest of three new sets", show(judging), "< 1 s", judging < time.Second)
	floor := median(5, func() time.Duration { return fetchOnly(shop) })
	b.note("listing: fetch and unzip big", show(floor))
	slowest := func(measure string, factor float64, queries ...string) {
		var worst time.Duration
		for _, query := range queries {
			worst = max(worst, median(5, func() time.Duration {
				return timed(func() {
					page := decode[struct{ Content []any }](s.call("GET", scraper+"/sitemaps?"+query, ""))
					expect(query+" has rows", len(page.Content) > 0, true)
				})
			}))
		}
		b.within(measure, worst, factor, floor, "fetch and unzip")
	}
	slowest("listing: slowest filter, with its count", 1, "search=KETTLE", "search=-499999", "exclude=mug", "restriction=BASE_PATH",
		"restriction=SLASH_COUNT", "hasImage=true", "productsOnly=true", "modifiedSince=2020-01-01", "search=product&restriction=BASE_PATH&hasImage=true&exclude=lamp")
	slowest("listing: last page", 1, "page=24999", "search=product&page=24999", "size=1000&page=499")
	slowest("listing: slowest sorted page", 3, "sort=url", "sort=url,desc&page=12000", "sort=imageTitle&page=24999",
		"sort=imageTitle,desc&page=250&size=1000", "sort=lastModified,desc&page=9000")
	b.memory("peak memory: three big harvests and those listings", s, 200)

	adding := timed(func() {
		added := decode[struct{ Added int }](s.call("POST", scraper+"/site/links/from-sitemap", ""))
		expect("links added", added.Added, demoshop.Big.Products)
	})
	b.within("Add Links, 500,000", adding, 1.5, b.plainCopy(), "a plain COPY")
}

// plainCopy empties the links table, and times one COPY of the same rows from memory.
func (b *bench) plainCopy() time.Duration {
	ctx := context.Background()
	conn := must(pgx.Connect(ctx, b.databaseURL))
	defer conn.Close(ctx)
	result := must(conn.Query(ctx, "SELECT * FROM links"))
	var columns []string
	for _, field := range result.FieldDescriptions() {
		columns = append(columns, field.Name)
	}
	rows := must(pgx.CollectRows(result, func(row pgx.CollectableRow) ([]any, error) { return row.Values() }))
	must(conn.Exec(ctx, "TRUNCATE links"))
	return timed(func() { must(conn.CopyFrom(ctx, pgx.Identifier{"links"}, columns, pgx.CopyFromRows(rows))) })
}
