-- +goose Up
-- A run that is under way keeps its pages, which its worker may be writing. The nightly pruning takes those.
-- +goose StatementBegin
CREATE OR REPLACE FUNCTION delete_run_data() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM run_rows WHERE run_id = OLD.id;
    IF TG_OP = 'DELETE' OR OLD.finished_at IS NOT NULL THEN
        DELETE FROM run_pages WHERE run_id = OLD.id;
    END IF;
    RETURN OLD;
END $$;
-- +goose StatementEnd

-- When Stripe last told of it.
ALTER TABLE payment_reversals ADD noted_at timestamptz NOT NULL DEFAULT now();
