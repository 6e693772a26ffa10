-- The ledger that pays for the seeded work. A run is charged in batches that sum to its cost.
CREATE TEMP TABLE moved AS
SELECT id || ' ' || part AS key, 'run' AS kind, id::text AS subject_id, scraper_id::text,
    -100 * (pages_charged * part / parts - pages_charged * (part - 1) / parts) AS amount,
    'Run on ' || shop AS reason, created_at + part * interval '1 millisecond' AS created_at
FROM seed JOIN runs ON account_id = account,
    LATERAL (SELECT greatest(1, least(links, entries * 3 / 5 / (scrapers * seed.runs))) AS parts) batches, generate_series(1, parts) part
UNION ALL
SELECT id, 'harvest', id, scraper_id, -cost, 'Sitemap of ' || shop, created_at FROM seed JOIN harvests ON account_id = account
UNION ALL
SELECT id, 'top-up', id, '', amount, 'Bank transfer ' || reference, created_at FROM seed JOIN top_ups ON account_id = account;

INSERT INTO moved
SELECT id, 'page', id, '', -100, 'Page of shop-1.example.com', now() - interval '180 days' * n / entries
FROM seed, generate_series(1, entries - (SELECT count(*) FROM moved)) n, LATERAL (SELECT pg_temp.named('pag', n) AS id) page;

CREATE TEMP TABLE posted AS
SELECT *, row_number() OVER ledger AS number, sum(amount) OVER ledger AS balance FROM moved
WINDOW ledger AS (ORDER BY created_at ROWS UNBOUNDED PRECEDING);

INSERT INTO wallets (account_id, balance, entry_count, line_count)
SELECT (SELECT account FROM seed), sum(amount), count(*), count(DISTINCT subject_id COLLATE "C") FROM posted;
INSERT INTO wallet_entries (account_id, number, key, kind, subject_id, amount, balance, reason, created_at)
SELECT account, number, key, kind, subject_id, amount, balance, reason, created_at FROM seed, posted;
INSERT INTO wallet_lines (account_id, number, kind, subject_id, first_entry, amount, reason, created_at)
SELECT account, row_number() OVER (ORDER BY opened), kind, subject_id, opened, total, reason, began
FROM seed, posted JOIN (
    SELECT min(number) AS opened, max(number) AS number, sum(amount) AS total, min(created_at) AS began FROM posted GROUP BY subject_id) subjects USING (number);
INSERT INTO wallet_line_sums SELECT account_id, number / 1000, sum(amount) FROM seed JOIN wallet_lines ON account_id = account GROUP BY 1, 2;
INSERT INTO wallet_days (account_id, day, scraper_id, spent)
SELECT account, (created_at AT TIME ZONE 'UTC')::date, scraper_id, -sum(amount) FROM seed, posted WHERE amount < 0 GROUP BY 1, 2, 3;
INSERT INTO wallet_day_totals SELECT account_id, day, sum(spent) FROM seed JOIN wallet_days ON account_id = account GROUP BY 1, 2;
