-- +goose Up
-- Restore names the change that it takes back, so that an older page cannot take back a newer one.
ALTER TABLE link_lists ADD undo_id text NOT NULL DEFAULT '';
UPDATE link_lists SET undo_id = id WHERE undo_at IS NOT NULL;
