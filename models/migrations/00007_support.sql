-- +goose Up
ALTER TABLE accounts ADD suspended boolean NOT NULL DEFAULT false;

ALTER TABLE wallets
    ADD debt bigint NOT NULL DEFAULT 0 CHECK (debt >= 0),
    ADD low_level bigint NOT NULL DEFAULT 0 CHECK (low_level >= 0),
    ADD low_noticed boolean NOT NULL DEFAULT false;

-- Spending by UTC day and scraper, kept in step with the ledger so that the wallet page never scans it.
CREATE TABLE wallet_days (
    account_id id NOT NULL REFERENCES wallets ON DELETE CASCADE,
    day        date NOT NULL,
    scraper_id id NOT NULL,
    spent      bigint NOT NULL,
    PRIMARY KEY (account_id, day, scraper_id)
);
INSERT INTO wallet_days
SELECT e.account_id, (e.created_at AT TIME ZONE 'UTC')::date, coalesce(h.scraper_id, r.scraper_id, ''), -sum(e.amount)
FROM wallet_entries e LEFT JOIN harvests h ON h.id = e.subject_id LEFT JOIN runs r ON r.id = e.subject_id
WHERE e.amount < 0 GROUP BY 1, 2, 3;

-- No foreign key: what staff did to an account stays on record after the account is gone.
CREATE TABLE audit_events (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    account_id  id NOT NULL,
    actor_email text NOT NULL,
    by_staff    boolean NOT NULL,
    action      text NOT NULL,
    created_at  timestamptz NOT NULL
);
CREATE INDEX ON audit_events (account_id, id);

CREATE TABLE request_errors (
    correlation_id text PRIMARY KEY,
    account_id     id REFERENCES accounts ON DELETE CASCADE,
    route          text NOT NULL,
    code           text NOT NULL,
    message        text NOT NULL,
    created_at     timestamptz NOT NULL
);
CREATE INDEX ON request_errors (account_id, created_at);
CREATE INDEX ON harvests (created_at);
CREATE INDEX ON harvests (correlation_id);
CREATE INDEX ON runs (number);
CREATE INDEX ON runs (correlation_id);

CREATE TABLE quotas (
    caller    text PRIMARY KEY,
    used      integer NOT NULL,
    resets_at timestamptz NOT NULL
);

CREATE TABLE quota_slots (
    id         id NOT NULL,
    caller     text NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (caller, id)
);
