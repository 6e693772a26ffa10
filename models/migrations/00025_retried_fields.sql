-- +goose Up
-- A retry reads with the scraper's present fields, so one run's rows can come from several mappings.
ALTER TABLE runs
    ADD remapped boolean NOT NULL DEFAULT false,
    ADD earlier_mapping jsonb;
