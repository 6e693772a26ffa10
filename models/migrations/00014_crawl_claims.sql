-- +goose Up
ALTER TABLE crawls ADD claims integer NOT NULL DEFAULT 0;
