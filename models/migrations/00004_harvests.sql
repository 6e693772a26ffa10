-- +goose Up
-- scraper_id has no foreign key: the record of a charge outlives its scraper.
CREATE TABLE harvests (
    id               id PRIMARY KEY,
    account_id       id NOT NULL REFERENCES accounts ON DELETE CASCADE,
    scraper_id       id NOT NULL,
    correlation_id   text NOT NULL,
    shop             text NOT NULL,
    url              text NOT NULL,
    sitemap_url      text NOT NULL,
    max_urls         bigint NOT NULL,
    max_files        bigint NOT NULL,
    hold_id          id NOT NULL,
    page_price       bigint NOT NULL,
    claimed          boolean NOT NULL,
    stop_requested   boolean NOT NULL,
    outcome          text NOT NULL,
    named_unreadable boolean NOT NULL,
    kept_old         boolean NOT NULL,
    limits           jsonb NOT NULL,
    addresses        bigint NOT NULL,
    skipped          bigint NOT NULL,
    files_fetched    bigint NOT NULL,
    files_failed     bigint NOT NULL,
    files_partial    bigint NOT NULL,
    cost             bigint NOT NULL,
    created_at       timestamptz NOT NULL,
    finished_at      timestamptz
);
CREATE UNIQUE INDEX one_harvest_at_a_time ON harvests (account_id) WHERE finished_at IS NULL;
CREATE INDEX ON harvests (account_id, shop, created_at);

CREATE TABLE harvest_files (
    harvest_id id NOT NULL REFERENCES harvests ON DELETE CASCADE,
    position   integer NOT NULL,
    url        text NOT NULL,
    level      integer NOT NULL,
    kind       text NOT NULL,
    status     integer NOT NULL,
    redirects  jsonb NOT NULL,
    bytes      bigint NOT NULL,
    duration   bigint NOT NULL,
    entries    bigint NOT NULL,
    duplicates bigint NOT NULL,
    skipped    bigint NOT NULL,
    partial    boolean NOT NULL,
    failed     boolean NOT NULL,
    warnings   jsonb NOT NULL,
    failure    text NOT NULL,
    charge     bigint NOT NULL,
    PRIMARY KEY (harvest_id, position)
);

-- A set has its harvest's id, and no expiry while it is being written.
CREATE TABLE entry_sets (
    id          id PRIMARY KEY REFERENCES harvests ON DELETE CASCADE,
    account_id  id NOT NULL,
    shop        text NOT NULL,
    sitemap_url text NOT NULL,
    expires_at  timestamptz
);
CREATE UNIQUE INDEX ON entry_sets (account_id, shop, md5(sitemap_url)) WHERE expires_at IS NOT NULL;

CREATE TABLE entry_blocks (
    set_id    id NOT NULL REFERENCES entry_sets ON DELETE CASCADE,
    position  integer NOT NULL,
    format    smallint NOT NULL,
    count     integer NOT NULL,
    source    text NOT NULL,
    addresses bytea NOT NULL,
    images    bytea NOT NULL,
    titles    bytea NOT NULL,
    facts     bytea NOT NULL,
    PRIMARY KEY (set_id, position)
);
-- The columns arrive compressed.
ALTER TABLE entry_blocks
    ALTER addresses SET STORAGE EXTERNAL,
    ALTER images SET STORAGE EXTERNAL,
    ALTER titles SET STORAGE EXTERNAL,
    ALTER facts SET STORAGE EXTERNAL;

CREATE TABLE idempotency_keys (
    account_id id NOT NULL REFERENCES accounts ON DELETE CASCADE,
    key        text NOT NULL,
    request    text NOT NULL,
    harvest_id id NOT NULL,
    answer     jsonb,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (account_id, key)
);
CREATE INDEX ON idempotency_keys (harvest_id);
