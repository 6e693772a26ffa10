-- +goose Up
-- A baseline had nothing before it to be compared with.
ALTER TABLE runs ADD compared_at timestamptz, ADD baseline boolean NOT NULL DEFAULT false;
UPDATE runs SET compared_at = finished_at, baseline = true WHERE finished_at IS NOT NULL;

-- +goose StatementBegin
CREATE FUNCTION compare_again() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.compared_at = NULL;
    RETURN NEW;
END $$;
-- +goose StatementEnd
CREATE TRIGGER retried_run BEFORE UPDATE OF finished_at ON runs
    FOR EACH ROW WHEN (OLD.finished_at IS NOT NULL AND NEW.finished_at IS NULL) EXECUTE FUNCTION compare_again();

-- These three are written in bulk, and a trigger stands in for their foreign keys.
-- A product is UNREAD if the baseline had its link but could not read it.
CREATE TABLE product_states (
    scraper_id id NOT NULL,
    key        bytea NOT NULL,
    presence   text NOT NULL CHECK (presence IN ('UNREAD', 'LISTED', 'GONE')),
    url        text NOT NULL,
    name       text NOT NULL DEFAULT '',
    price      numeric,
    currency   text NOT NULL DEFAULT '',
    in_stock   boolean,
    PRIMARY KEY (scraper_id, key)
);

CREATE TABLE price_points (
    scraper_id id NOT NULL,
    key        bytea NOT NULL,
    number     bigint GENERATED ALWAYS AS IDENTITY,
    seen_at    timestamptz NOT NULL,
    price      numeric,
    currency   text NOT NULL,
    in_stock   boolean,
    gone       boolean NOT NULL,
    PRIMARY KEY (scraper_id, key, number)
);
CREATE INDEX ON price_points (scraper_id, number);

CREATE TABLE changes (
    scraper_id id NOT NULL,
    run_id     id NOT NULL,
    number     bigint GENERATED ALWAYS AS IDENTITY,
    kind       text NOT NULL,
    url        text NOT NULL,
    name       text NOT NULL,
    old_price  numeric,
    price      numeric,
    currency   text NOT NULL,
    percent    numeric,
    PRIMARY KEY (run_id, number)
);
CREATE INDEX ON changes (scraper_id);

-- +goose StatementBegin
CREATE FUNCTION delete_changes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM product_states WHERE scraper_id = OLD.id;
    DELETE FROM price_points WHERE scraper_id = OLD.id;
    DELETE FROM changes WHERE scraper_id = OLD.id;
    RETURN OLD;
END $$;
-- +goose StatementEnd
CREATE TRIGGER cascade_changes AFTER DELETE ON scrapers FOR EACH ROW EXECUTE FUNCTION delete_changes();

CREATE TABLE alert_settings (
    scraper_id     id PRIMARY KEY REFERENCES scrapers ON DELETE CASCADE,
    webhook_url    text NOT NULL DEFAULT '',
    webhook_secret text NOT NULL DEFAULT '',
    threshold      numeric NOT NULL DEFAULT 0,
    mail           boolean NOT NULL DEFAULT false,
    -- The webhook's last attempt. Its failure is empty if it was accepted.
    tried_at       timestamptz,
    failure        text NOT NULL DEFAULT ''
);
