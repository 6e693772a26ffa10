-- +goose Up
CREATE TABLE groups (
    id         id PRIMARY KEY,
    account_id id NOT NULL REFERENCES accounts ON DELETE CASCADE,
    name       text NOT NULL,
    is_default boolean NOT NULL
);
CREATE INDEX ON groups (account_id);
CREATE UNIQUE INDEX ON groups (account_id) WHERE is_default;

CREATE TABLE scrapers (
    id             id PRIMARY KEY,
    account_id     id NOT NULL REFERENCES accounts ON DELETE CASCADE,
    group_id       id NOT NULL REFERENCES groups ON DELETE CASCADE,
    name           text NOT NULL,
    description    text NOT NULL,
    type           text NOT NULL,
    mapping        jsonb NOT NULL,
    disabled       boolean NOT NULL,
    url            text NOT NULL,
    sitemap_url    text NOT NULL,
    start_type     text NOT NULL,
    last_run_at    timestamptz,
    last_run_state text NOT NULL,
    created_at     timestamptz NOT NULL
);
CREATE INDEX ON scrapers (account_id, created_at);
CREATE INDEX ON scrapers (group_id);

CREATE TABLE link_lists (
    id            id PRIMARY KEY,
    scraper_id    id NOT NULL UNIQUE REFERENCES scrapers ON DELETE CASCADE,
    link_count    bigint NOT NULL CHECK (link_count >= 0),
    last_position bigint NOT NULL,
    -- The last replace or removal: when, how many links it took, and which positions it brought.
    undo_at       timestamptz,
    undo_count    bigint NOT NULL,
    undo_after    bigint NOT NULL,
    undo_through  bigint NOT NULL,
    updated_at    timestamptz NOT NULL
);

-- No foreign key: checking one for each row more than doubles a bulk add.
-- Writers lock the list's row, and the trigger below does the cascade.
CREATE TABLE links (
    list_id   id NOT NULL,
    position  bigint NOT NULL,
    key       bytea NOT NULL,
    url       text NOT NULL,
    title     text NOT NULL,
    state     text NOT NULL,
    last_seen timestamptz NOT NULL,
    PRIMARY KEY (list_id, position),
    UNIQUE (list_id, key)
);

CREATE TABLE removed_links (LIKE links);
CREATE INDEX ON removed_links (list_id);

-- How far a bulk add has come, written beside its transaction so that any instance can show it.
CREATE UNLOGGED TABLE link_progress (
    list_id    id PRIMARY KEY,
    added      bigint NOT NULL,
    updated_at timestamptz NOT NULL
);

-- +goose StatementBegin
CREATE FUNCTION delete_links() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM links WHERE list_id = OLD.id;
    DELETE FROM removed_links WHERE list_id = OLD.id;
    DELETE FROM link_progress WHERE list_id = OLD.id;
    RETURN OLD;
END $$;
-- +goose StatementEnd
CREATE TRIGGER cascade_links AFTER DELETE ON link_lists FOR EACH ROW EXECUTE FUNCTION delete_links();
