-- +goose Up
-- The runs and crawls that have pages left, each under its own id. A worker has one until leased_until.
CREATE TABLE page_jobs (
    id             id PRIMARY KEY,
    kind           text NOT NULL,
    account_id     id REFERENCES accounts ON DELETE CASCADE,
    shop           text NOT NULL,
    page_kind      text NOT NULL DEFAULT 'plain',
    correlation_id text NOT NULL DEFAULT '',
    created_at     timestamptz NOT NULL DEFAULT clock_timestamp(),
    due_at         timestamptz NOT NULL DEFAULT clock_timestamp(),
    worker         id NOT NULL DEFAULT '',
    hold_id        id NOT NULL DEFAULT '',
    leased_until   timestamptz NOT NULL DEFAULT '-infinity',
    -- The turns begun since the last commit.
    claims         integer NOT NULL DEFAULT 0
) WITH (fillfactor = 50);
CREATE INDEX ON page_jobs (shop);
CREATE INDEX ON page_jobs (account_id);

INSERT INTO page_jobs (id, kind, account_id, shop, correlation_id)
SELECT id, 'run_batch', account_id, shop, correlation_id FROM runs WHERE finished_at IS NULL
UNION ALL
SELECT id, 'crawl_batch', account_id, shop, '' FROM crawls WHERE status = 'scraping';

ALTER TABLE runs DROP hold_id, DROP claims, DROP touched_at;
ALTER TABLE crawls DROP worker, DROP claims, DROP touched_at;

-- River's tables come after these migrations, so a new database has none yet.
-- +goose StatementBegin
DO $$ BEGIN
    IF to_regclass('river_job') IS NOT NULL THEN
        DELETE FROM river_job WHERE kind IN ('run_batch', 'crawl_batch');
    END IF;
END $$;
-- +goose StatementEnd
