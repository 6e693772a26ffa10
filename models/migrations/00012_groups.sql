-- +goose Up
CREATE TABLE page_checks (
    set_id  id NOT NULL REFERENCES entry_sets ON DELETE CASCADE,
    url     text NOT NULL,
    product boolean NOT NULL
);
CREATE UNIQUE INDEX ON page_checks (set_id, md5(url));
