-- +goose Up
-- What keeps a page as quick on a large account as on a small one. Triggers fill it, so no writer can forget to.

-- The address is stored in one spelling, so its shop can be cut out of it.
ALTER TABLE scrapers
    ADD search_text text GENERATED ALWAYS AS (lower(name || ' ' || url)) STORED,
    ADD url_shop text GENERATED ALWAYS AS (substring(url FROM '^https?://(?:www\.)?([^/?#]+)')) STORED;
DROP INDEX scrapers_account_id_created_at_idx;
CREATE INDEX ON scrapers (account_id, created_at DESC, id);
CREATE INDEX ON scrapers (account_id, url_shop, type, created_at DESC, id);

CREATE INDEX ON runs (scraper_id, (trial OR finished_at IS NULL), number DESC);
CREATE INDEX ON runs (created_at, id);
CREATE INDEX ON runs (account_id, created_at, id);
CREATE INDEX ON runs (shop, created_at, id);
CREATE INDEX ON runs (state, created_at, id);
DROP INDEX harvests_created_at_idx;
CREATE INDEX ON harvests (created_at, id);
CREATE INDEX ON harvests (account_id, created_at, id);
CREATE INDEX ON harvests (shop, created_at, id);
CREATE INDEX ON harvests (outcome, created_at, id);

-- An account's runs are placed 1, 2, 3 without gaps, so any page of them is an index range.
ALTER TABLE runs ADD place bigint;
CREATE UNIQUE INDEX ON runs (account_id, place);

-- +goose StatementBegin
CREATE FUNCTION place_run() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(hashtextextended('run places ' || NEW.account_id, 0));
    UPDATE runs SET place = 1 + coalesce((
        SELECT place FROM runs WHERE account_id = NEW.account_id AND place IS NOT NULL ORDER BY place DESC LIMIT 1), 0)
    WHERE id = NEW.id;
    RETURN NULL;
END $$;
-- +goose StatementEnd
-- It waits for the commit, so its lock is short and is the last one taken.
CREATE CONSTRAINT TRIGGER place_run AFTER INSERT ON runs INITIALLY DEFERRED
    FOR EACH ROW WHEN (NEW.place IS NULL) EXECUTE FUNCTION place_run();
UPDATE runs SET place = placed.place
FROM (SELECT id, row_number() OVER (PARTITION BY account_id ORDER BY number) AS place FROM runs) placed WHERE placed.id = runs.id;

-- The shops that harvests and runs have read. It is not unique, so that two starts never wait for each other here.
CREATE TABLE visited_shops (
    account_id id NOT NULL REFERENCES accounts ON DELETE CASCADE,
    shop       text NOT NULL
);
CREATE INDEX ON visited_shops (account_id, shop);
INSERT INTO visited_shops SELECT account_id, shop FROM harvests UNION SELECT account_id, shop FROM runs;

-- +goose StatementBegin
CREATE FUNCTION note_shop() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO visited_shops SELECT NEW.account_id, NEW.shop
    WHERE NOT EXISTS (SELECT FROM visited_shops WHERE account_id = NEW.account_id AND shop = NEW.shop);
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER note_shop AFTER INSERT ON harvests FOR EACH ROW EXECUTE FUNCTION note_shop();
CREATE TRIGGER note_shop AFTER INSERT ON runs FOR EACH ROW EXECUTE FUNCTION note_shop();

-- wallet_days summed both ways: for each day, and for each scraper from the wallet's recent_from on.
CREATE TABLE wallet_day_totals (
    account_id id NOT NULL REFERENCES wallets ON DELETE CASCADE,
    day        date NOT NULL,
    spent      bigint NOT NULL,
    PRIMARY KEY (account_id, day)
);
INSERT INTO wallet_day_totals SELECT account_id, day, sum(spent) FROM wallet_days GROUP BY 1, 2;

ALTER TABLE wallets ADD recent_from date;
CREATE TABLE wallet_recent (
    account_id id NOT NULL REFERENCES wallets ON DELETE CASCADE,
    scraper_id id NOT NULL,
    spent      bigint NOT NULL,
    PRIMARY KEY (account_id, scraper_id)
);

-- +goose StatementBegin
CREATE FUNCTION sum_spending() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    added bigint = NEW.spent - coalesce(OLD.spent, 0);
BEGIN
    INSERT INTO wallet_day_totals VALUES (NEW.account_id, NEW.day, added)
    ON CONFLICT (account_id, day) DO UPDATE SET spent = wallet_day_totals.spent + added;
    INSERT INTO wallet_recent SELECT account_id, NEW.scraper_id, added FROM wallets WHERE account_id = NEW.account_id AND recent_from <= NEW.day
    ON CONFLICT (account_id, scraper_id) DO UPDATE SET spent = wallet_recent.spent + added;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER sum_spending AFTER INSERT OR UPDATE ON wallet_days FOR EACH ROW EXECUTE FUNCTION sum_spending();

-- What a ledger's entries came to, up to a number, when they were last added up.
CREATE TABLE wallet_sums (
    account_id id PRIMARY KEY REFERENCES wallets ON DELETE CASCADE,
    through    bigint NOT NULL,
    total      bigint NOT NULL
);
