-- +goose Up
CREATE TABLE top_ups (
    id           id PRIMARY KEY,
    account_id   id NOT NULL REFERENCES accounts ON DELETE CASCADE,
    email        text NOT NULL,
    method       text NOT NULL CHECK (method IN ('card', 'transfer')),
    status       text NOT NULL CHECK (status IN ('pending', 'processing', 'paid', 'failed', 'expired', 'cancelled', 'declined')),
    reference    text NOT NULL UNIQUE,
    amount       bigint NOT NULL CHECK (amount > 0),
    received     bigint NOT NULL,
    taken_back   bigint NOT NULL CHECK (taken_back BETWEEN 0 AND received),
    adjustments  integer NOT NULL,
    session_id   text NOT NULL,
    checkout_url text NOT NULL,
    payment_id   text UNIQUE,
    note         text NOT NULL,
    created_at   timestamptz NOT NULL,
    paid_at      timestamptz
);
CREATE INDEX ON top_ups (account_id, created_at);

-- No foreign key: Stripe may tell of a refund before it tells of the payment.
CREATE TABLE payment_reversals (
    payment_id text NOT NULL,
    id         text NOT NULL,
    kind       text NOT NULL CHECK (kind IN ('refund', 'refund-total', 'dispute')),
    stage      integer NOT NULL,
    amount     bigint NOT NULL,
    PRIMARY KEY (payment_id, id)
);
