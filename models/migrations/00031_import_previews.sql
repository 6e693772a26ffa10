-- +goose Up
-- A preview has an address of its own, so what it shows is kept, and what the user gave where it is needed again.
ALTER TABLE link_imports
    ADD preview jsonb NOT NULL DEFAULT '{}',
    ADD pasted bytea,
    ADD file bytea,
    ADD file_name text NOT NULL DEFAULT '';
ALTER TABLE link_imports ALTER pasted SET STORAGE EXTERNAL, ALTER file SET STORAGE EXTERNAL;
