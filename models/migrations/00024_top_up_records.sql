-- +goose Up
ALTER TABLE top_ups
    -- As they were when it was paid. The first server to start fills in those of earlier receipts.
    ADD seller_details text,
    -- When Stripe was last asked about it.
    ADD asked_at timestamptz;
CREATE INDEX ON top_ups (created_at) WHERE method = 'card' AND status IN ('pending', 'processing');

CREATE INDEX ON audit_events (account_id) WHERE action LIKE 'Deleted the account%';
