package changes

import (
	"fmt"

	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// record brings the products' states up to date with a run. Doing it again finds only what a retry added.
func record(tx *gorm.DB, run *Run) error {
	var first bool
	err := tx.Raw("SELECT NOT EXISTS (SELECT FROM product_states WHERE scraper_id = ? AND presence <> 'UNREAD')", run.ScraperID).Scan(&first).Error
	if err != nil {
		return err
	}
	run.Baseline = run.Baseline || first
	if err := database.PlanForBulk(tx); err != nil {
		return err
	}
	values := map[string]any{
		"scraper": *run.ScraperID, "run": run.ID, "baseline": run.Baseline, "ended": *run.FinishedAt, "gone": models.LinkGone,
		"whole": run.Type == models.TypeCategory && run.State == models.RunCompleted, "category": run.Type == models.TypeCategory,
		"inStock": models.InStockWords, "outOfStock": models.OutOfStockWords,
	}
	then := recordGone
	if run.Baseline {
		then = recordUnread
	}
	for _, statement := range notePageReaders {
		if err := tx.Exec(statement, values).Error; err != nil {
			return fmt.Errorf("noting which reader read each page: %w", err)
		}
	}
	var afresh int
	if err := tx.Raw(recordRows, values).Scan(&afresh).Error; err != nil {
		return fmt.Errorf("comparing a run's rows: %w", err)
	}
	run.Afresh += afresh
	return tx.Exec(then, values).Error
}

// recordRows gives the number of products that start afresh: those that another reader read last, of which nothing is
// compared or kept. For the others, an unknown price or stock leaves the last known one standing.
const recordRows = `
	WITH reread AS (
		SELECT position FROM run_pages p JOIN page_readers known ON known.scraper_id = @scraper AND known.url_hash = md5(p.url)
		WHERE p.run_id = @run AND known.changed_in = @run
	), seen AS (
		SELECT r.position, r.item, r.key, r.url, r.read_at, coalesce(nullif(r.name, ''), s.name, '') AS name,
			CASE WHEN r.price IS NOT NULL THEN r.price WHEN s.reader = r.reader THEN s.price END AS price,
			CASE WHEN r.price IS NOT NULL THEN r.currency WHEN s.reader = r.reader THEN s.currency ELSE '' END AS currency,
			CASE WHEN r.availability IN @inStock THEN true WHEN r.availability IN @outOfStock THEN false
				WHEN s.reader = r.reader THEN s.in_stock END AS in_stock,
			CASE s.presence WHEN 'LISTED' THEN s.reader <> r.reader WHEN 'UNREAD' THEN false ELSE reread.position IS NOT NULL END AS afresh, r.reader,
			coalesce(s.presence, 'GONE') AS presence, s.name AS old_name, s.price AS old_price, s.currency AS old_currency, s.in_stock AS old_stock
		FROM run_rows r LEFT JOIN product_states s ON s.scraper_id = @scraper AND s.key = r.key LEFT JOIN reread ON reread.position = r.position
		WHERE r.run_id = @run
	), moved AS (
		SELECT * FROM seen
		WHERE afresh OR (presence, name, price, currency, in_stock) IS DISTINCT FROM ('LISTED', old_name, old_price, old_currency, old_stock)
	), states AS (
		INSERT INTO product_states (scraper_id, key, presence, url, name, price, currency, in_stock, reader)
		SELECT CAST(@scraper AS text), key, 'LISTED', url, name, price, currency, in_stock, reader FROM moved
		ON CONFLICT (scraper_id, key) DO UPDATE SET presence = 'LISTED', url = excluded.url, name = excluded.name,
			price = excluded.price, currency = excluded.currency, in_stock = excluded.in_stock, reader = excluded.reader
	), points AS (
		INSERT INTO price_points (scraper_id, key, seen_at, price, currency, in_stock, gone, afresh)
		SELECT CAST(@scraper AS text), key, read_at, price, currency, in_stock, false, afresh FROM moved
		WHERE (presence, price, currency, in_stock) IS DISTINCT FROM ('LISTED', old_price, old_currency, old_stock)
	), compared AS (
		SELECT * FROM moved WHERE NOT afresh AND NOT CAST(@baseline AS boolean)
	), found AS (
		SELECT position, item, CASE WHEN price < old_price THEN 1 ELSE 2 END AS rank,
			CASE WHEN price < old_price THEN 'PRICE_DOWN' ELSE 'PRICE_UP' END AS kind,
			url, name, old_price, price, currency, round((price - old_price) * 100 / nullif(old_price, 0), 2) AS percent
		FROM compared WHERE presence = 'LISTED' AND currency = old_currency AND price <> old_price
		UNION ALL
		SELECT position, item, CASE WHEN in_stock THEN 3 ELSE 4 END, CASE WHEN in_stock THEN 'BACK_IN_STOCK' ELSE 'OUT_OF_STOCK' END,
			url, name, NULL, price, currency, NULL
		FROM compared WHERE presence = 'LISTED' AND in_stock <> old_stock
		UNION ALL
		SELECT position, item, 5, 'NEW', url, name, NULL, price, currency, NULL FROM compared WHERE presence = 'GONE'
	), told AS (
		INSERT INTO changes (scraper_id, run_id, kind, url, name, old_price, price, currency, percent)
		SELECT CAST(@scraper AS text), CAST(@run AS text), kind, url, name, old_price, price, currency, percent FROM found
		ORDER BY rank, abs(percent) DESC, position, item
	)
	SELECT count(*) FROM moved WHERE afresh`

// What a category lacks is told only if one reader both saw it and missed it. Another may simply not take it for a product.
const recordGone = `
	WITH missing AS (
		SELECT key FROM product_states WHERE scraper_id = @scraper AND CAST(@whole AS boolean)
		UNION SELECT key FROM links WHERE list_id = (SELECT id FROM link_lists WHERE scraper_id = @scraper) AND state = @gone
		EXCEPT SELECT key FROM run_rows WHERE run_id = @run
	), dropped AS (
		UPDATE product_states s SET presence = 'GONE' FROM missing
		WHERE s.scraper_id = @scraper AND s.key = missing.key AND s.presence = 'LISTED' RETURNING s.*
	), gone AS (
		SELECT * FROM dropped WHERE NOT CAST(@whole AS boolean) OR reader = ALL (SELECT DISTINCT reader FROM run_pages WHERE run_id = @run )
	), points AS (
		INSERT INTO price_points (scraper_id, key, seen_at, currency, gone)
		SELECT scraper_id, key, CAST(@ended AS timestamptz), currency, true FROM gone
	)
	INSERT INTO changes (scraper_id, run_id, kind, url, name, old_price, currency)
	SELECT scraper_id, CAST(@run AS text), 'GONE', url, name, price, currency FROM gone ORDER BY url`

// A link that the baseline could not read is not news when it is first read.
const recordUnread = `
	INSERT INTO product_states (scraper_id, key, presence, url)
	SELECT CAST(@scraper AS text), l.key, 'UNREAD', l.url FROM links l JOIN run_pages p USING (position, url)
	WHERE l.list_id = (SELECT id FROM link_lists WHERE scraper_id = @scraper) AND p.run_id = @run AND p.code NOT IN ('OK', 'NO_PRODUCT')
	ON CONFLICT DO NOTHING`
