-- +goose Up
-- How many links a preview holds, which says how much memory confirming it takes.
ALTER TABLE link_imports ADD link_count integer NOT NULL DEFAULT 0;
