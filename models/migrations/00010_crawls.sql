-- +goose Up
-- A crawl with no account is the operator's own.
CREATE TABLE crawls (
    id         id PRIMARY KEY,
    account_id id REFERENCES accounts ON DELETE CASCADE,
    shop       text NOT NULL,
    plan       jsonb NOT NULL,
    status     text NOT NULL,
    problem    text NOT NULL,
    known      integer NOT NULL,
    pending    integer NOT NULL,
    completed  integer NOT NULL,
    failed     integer NOT NULL,
    refusals   integer NOT NULL,
    batch      integer NOT NULL,
    worker     id NOT NULL,
    touched_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON crawls (account_id);
CREATE INDEX ON crawls (expires_at);

CREATE TABLE crawl_pages (
    crawl_id id NOT NULL REFERENCES crawls ON DELETE CASCADE,
    key      bytea NOT NULL,
    position integer NOT NULL,
    url      text NOT NULL,
    depth    integer NOT NULL,
    tries    integer NOT NULL,
    pending  boolean NOT NULL,
    -- Documents are numbered as they are stored, so that a page of them never changes.
    number   integer,
    document bytea,
    PRIMARY KEY (crawl_id, key)
);
CREATE INDEX ON crawl_pages (crawl_id, position) WHERE pending;
CREATE INDEX ON crawl_pages (crawl_id, number) WHERE number IS NOT NULL;

CREATE INDEX ON quota_slots (id);
