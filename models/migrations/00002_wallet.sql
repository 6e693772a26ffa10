-- +goose Up
CREATE TABLE wallets (
    account_id  id PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    balance     bigint NOT NULL DEFAULT 0 CHECK (balance >= 0),
    entry_count bigint NOT NULL DEFAULT 0,
    line_count  bigint NOT NULL DEFAULT 0
);

-- Entries and lines are numbered without gaps, so any page of them is an index range.
CREATE TABLE wallet_entries (
    account_id id NOT NULL REFERENCES wallets ON DELETE CASCADE,
    number     bigint NOT NULL,
    key        text NOT NULL,
    kind       text NOT NULL,
    subject_id id NOT NULL,
    amount     bigint NOT NULL CHECK (amount <> 0),
    balance    bigint NOT NULL CHECK (balance >= 0),
    reason     text NOT NULL,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (account_id, number),
    UNIQUE (account_id, key)
);

-- One line sums the entries of one harvest, run or top-up.
CREATE TABLE wallet_lines (
    account_id id NOT NULL REFERENCES wallets ON DELETE CASCADE,
    number     bigint NOT NULL,
    kind       text NOT NULL,
    subject_id id NOT NULL,
    amount     bigint NOT NULL,
    balance    bigint NOT NULL,
    reason     text NOT NULL,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (account_id, number),
    UNIQUE (account_id, kind, subject_id)
);

CREATE TABLE wallet_holds (
    id         id PRIMARY KEY,
    account_id id NOT NULL REFERENCES wallets ON DELETE CASCADE,
    amount     bigint NOT NULL CHECK (amount >= 0),
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON wallet_holds (account_id);

-- +goose StatementBegin
CREATE FUNCTION keep_wallet_entries() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' AND NOT EXISTS (SELECT FROM wallets WHERE account_id = OLD.account_id) THEN
        RETURN OLD;
    END IF;
    RAISE EXCEPTION 'wallet entries are append-only';
END $$;
-- +goose StatementEnd
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON wallet_entries
    FOR EACH ROW EXECUTE FUNCTION keep_wallet_entries();
