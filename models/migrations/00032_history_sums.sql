-- +goose Up
-- The sum of each thousand lines of a history, so that a page deep in it need not add them all up.
CREATE TABLE wallet_line_sums (
    account_id id NOT NULL REFERENCES wallets ON DELETE CASCADE,
    thousand   bigint NOT NULL,
    amount     bigint NOT NULL,
    PRIMARY KEY (account_id, thousand)
);
INSERT INTO wallet_line_sums SELECT account_id, number / 1000, sum(amount) FROM wallet_lines GROUP BY 1, 2;
