-- +goose Up
ALTER TABLE scrapers ADD max_pages integer NOT NULL DEFAULT 50;

-- Whoever holds a shop's lowest ticket may fetch from it.
CREATE TABLE shop_turns (
    shop       text NOT NULL,
    holder     id NOT NULL,
    ticket     bigint GENERATED ALWAYS AS IDENTITY,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (shop, holder)
);

CREATE TABLE shop_rests (
    shop  text PRIMARY KEY,
    until timestamptz NOT NULL
);

-- The record of a run outlives its scraper, since the ledger points to it.
CREATE TABLE runs (
    id             id PRIMARY KEY,
    number         bigint GENERATED ALWAYS AS IDENTITY,
    account_id     id NOT NULL REFERENCES accounts ON DELETE CASCADE,
    scraper_id     id REFERENCES scrapers ON DELETE SET NULL,
    group_id       id NOT NULL,
    correlation_id text NOT NULL,
    shop           text NOT NULL,
    type           text NOT NULL,
    mapping        jsonb NOT NULL,
    max_pages      integer NOT NULL,
    trial          boolean NOT NULL,
    state          text NOT NULL,
    stop_reason    text NOT NULL,
    total          bigint NOT NULL,
    succeeded      bigint NOT NULL,
    failed         bigint NOT NULL,
    pages_charged  bigint NOT NULL,
    items          bigint NOT NULL,
    cost           bigint NOT NULL,
    batch          bigint NOT NULL,
    hold_id        id NOT NULL,
    cursor         bigint NOT NULL,
    last_position  bigint NOT NULL,
    refusals       integer NOT NULL,
    touched_at     timestamptz NOT NULL DEFAULT now(),
    created_at     timestamptz NOT NULL,
    finished_at    timestamptz
);
CREATE UNIQUE INDEX one_run_at_a_time ON runs (scraper_id) WHERE finished_at IS NULL;
CREATE INDEX ON runs (scraper_id, number);
CREATE INDEX ON runs (account_id, number);

-- Like links, these two are written in bulk, and a trigger stands in for their foreign keys.
CREATE TABLE run_pages (
    run_id   id NOT NULL,
    position bigint NOT NULL,
    url      text NOT NULL,
    step     integer NOT NULL DEFAULT 1,
    tries    integer NOT NULL DEFAULT 0,
    code     text NOT NULL DEFAULT 'PENDING',
    message  text NOT NULL DEFAULT '',
    charged  boolean NOT NULL DEFAULT false,
    PRIMARY KEY (run_id, position)
);

CREATE TABLE run_rows (
    run_id       id NOT NULL,
    position     bigint NOT NULL,
    item         integer NOT NULL,
    key          bytea NOT NULL,
    url          text NOT NULL,
    name         text NOT NULL,
    price        numeric,
    old_price    numeric,
    high_price   numeric,
    currency     text NOT NULL,
    availability text NOT NULL,
    brand        text NOT NULL,
    sku          text NOT NULL,
    gtin         text NOT NULL,
    image        text NOT NULL,
    extra        jsonb NOT NULL,
    sources      jsonb NOT NULL,
    read_at      timestamptz NOT NULL,
    PRIMARY KEY (run_id, position, item),
    UNIQUE (key, run_id)
);

-- +goose StatementBegin
CREATE FUNCTION delete_run_data() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM run_rows WHERE run_id = OLD.id;
    IF TG_OP = 'DELETE' THEN
        DELETE FROM run_pages WHERE run_id = OLD.id;
    END IF;
    RETURN OLD;
END $$;
-- +goose StatementEnd
CREATE TRIGGER cascade_run AFTER DELETE ON runs FOR EACH ROW EXECUTE FUNCTION delete_run_data();
CREATE TRIGGER cascade_scraper AFTER UPDATE OF scraper_id ON runs
    FOR EACH ROW WHEN (OLD.scraper_id IS NOT NULL AND NEW.scraper_id IS NULL) EXECUTE FUNCTION delete_run_data();

-- The page that a scraper's fields are tried on, paid for once.
CREATE TABLE sample_pages (
    scraper_id   id PRIMARY KEY REFERENCES scrapers ON DELETE CASCADE,
    url          text NOT NULL,
    content_type text NOT NULL,
    body         bytea NOT NULL,
    read_at      timestamptz NOT NULL
);
