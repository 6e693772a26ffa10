-- +goose Up
CREATE DOMAIN id AS text COLLATE "C";

CREATE TABLE accounts (
    id         id PRIMARY KEY,
    plan       text NOT NULL CHECK (plan IN ('free', 'subscription')),
    created_at timestamptz NOT NULL
);

CREATE TABLE users (
    id            id PRIMARY KEY,
    account_id    id NOT NULL REFERENCES accounts ON DELETE CASCADE,
    email         text NOT NULL UNIQUE,
    password_hash text NOT NULL,
    role          text NOT NULL CHECK (role IN ('member', 'admin')),
    staff         boolean NOT NULL,
    created_at    timestamptz NOT NULL
);
CREATE INDEX ON users (account_id);

CREATE TABLE sessions (
    hash       bytea PRIMARY KEY,
    user_id    id NOT NULL REFERENCES users ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON sessions (user_id);

-- A link with no user makes the first admin.
CREATE TABLE setup_links (
    hash       bytea PRIMARY KEY,
    user_id    id REFERENCES users ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);

CREATE TABLE api_keys (
    id           id PRIMARY KEY,
    account_id   id NOT NULL REFERENCES accounts ON DELETE CASCADE,
    name         text NOT NULL,
    access       text NOT NULL CHECK (access IN ('read', 'full')),
    hash         bytea NOT NULL UNIQUE,
    hint         text NOT NULL,
    created_at   timestamptz NOT NULL,
    last_used_at timestamptz
);
CREATE INDEX ON api_keys (account_id);

CREATE TABLE throttles (
    key       bytea PRIMARY KEY,
    attempts  integer NOT NULL,
    resets_at timestamptz NOT NULL
);

-- What the installation remembers about itself.
CREATE TABLE notes (
    name  text PRIMARY KEY,
    value text NOT NULL
);
