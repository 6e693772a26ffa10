-- +goose Up
-- The links of a list's latest preview, until they are confirmed: zstd lines of address, tab, title.
CREATE TABLE link_imports (
    list_id    id PRIMARY KEY REFERENCES link_lists ON DELETE CASCADE,
    id         id NOT NULL,
    links      bytea NOT NULL,
    created_at timestamptz NOT NULL
);
ALTER TABLE link_imports ALTER links SET STORAGE EXTERNAL;
