-- +goose Up
-- An invitation goes with its sender, so that a removed admin cannot return through a link they kept.
CREATE TABLE invitations (
    id         id PRIMARY KEY,
    account_id id NOT NULL REFERENCES accounts ON DELETE CASCADE,
    invited_by id NOT NULL REFERENCES users ON DELETE CASCADE,
    email      text NOT NULL,
    role       text NOT NULL CHECK (role IN ('member', 'admin')),
    hash       bytea NOT NULL UNIQUE,
    created_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL,
    UNIQUE (account_id, email)
);
CREATE INDEX ON invitations (invited_by);
