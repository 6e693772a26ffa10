-- +goose Up
-- What a run remembers between batches, to notice one page being sent for link after link.
ALTER TABLE runs ADD repeats jsonb NOT NULL DEFAULT '{}';
