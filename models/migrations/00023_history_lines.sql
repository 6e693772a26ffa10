-- +goose Up
-- A stretch is the part of a ledger from one credit to the next, named by that credit's entry number.
ALTER TABLE wallets ADD stretch bigint NOT NULL DEFAULT 0;
ALTER TABLE wallet_entries ADD address text NOT NULL DEFAULT '';

-- A line now sums a subject's entries within one stretch, and its balance is worked out when it is read.
TRUNCATE wallet_lines;
ALTER TABLE wallet_lines
    DROP balance,
    DROP CONSTRAINT wallet_lines_account_id_kind_subject_id_key,
    ADD stretch bigint NOT NULL DEFAULT 0,
    ADD first_entry bigint NOT NULL DEFAULT 0;
INSERT INTO wallet_lines (account_id, number, kind, subject_id, stretch, first_entry, amount, reason, created_at)
SELECT account_id, row_number() OVER (PARTITION BY account_id ORDER BY min(number)), kind, subject_id, stretch,
    min(number), sum(amount), min(reason), min(created_at)
FROM (SELECT *, coalesce(max(number) FILTER (WHERE amount > 0) OVER (PARTITION BY account_id ORDER BY number), 0) AS stretch
    FROM wallet_entries) entries
GROUP BY account_id, kind, subject_id, stretch;
UPDATE wallets SET line_count = counted.lines, stretch = counted.stretch
FROM (SELECT account_id, count(*) AS lines, max(stretch) AS stretch FROM wallet_lines GROUP BY 1) counted
WHERE counted.account_id = wallets.account_id;

-- The subject comes first, so that support can find a charge without knowing its account.
ALTER TABLE wallet_lines ADD UNIQUE (subject_id, kind, account_id, stretch);
CREATE INDEX ON wallet_lines (account_id, created_at) WHERE kind = 'refund';
