-- +goose Up
ALTER TABLE accounts ADD time_zone text NOT NULL DEFAULT '';

ALTER TABLE scrapers
    ADD schedule jsonb NOT NULL DEFAULT '{}',
    ADD next_run_at timestamptz,
    ADD spending_cap bigint NOT NULL DEFAULT 0,
    ADD keep_runs integer NOT NULL DEFAULT 0,
    ADD sync jsonb NOT NULL DEFAULT '{}',
    ADD schedule_note text NOT NULL DEFAULT '';
CREATE INDEX ON scrapers (next_run_at) WHERE next_run_at IS NOT NULL;

ALTER TABLE runs
    ADD spending_cap bigint NOT NULL DEFAULT 0,
    ADD unchanged bigint NOT NULL DEFAULT 0,
    ADD saved bigint NOT NULL DEFAULT 0,
    ADD claims integer NOT NULL DEFAULT 0,
    ADD pruned boolean NOT NULL DEFAULT false;

-- modified is the sitemap's date in unix seconds, and read_modified what it was when the page was last read.
ALTER TABLE links
    ADD by_hand boolean NOT NULL DEFAULT true,
    ADD modified bigint NOT NULL DEFAULT 0,
    ADD read_modified bigint NOT NULL DEFAULT 0;
ALTER TABLE removed_links
    ADD by_hand boolean NOT NULL DEFAULT true,
    ADD modified bigint NOT NULL DEFAULT 0,
    ADD read_modified bigint NOT NULL DEFAULT 0;

-- Links that were removed by hand, which Keep in sync must not bring back.
CREATE TABLE unwanted_links (
    list_id id NOT NULL,
    key     bytea NOT NULL,
    PRIMARY KEY (list_id, key)
);

-- +goose StatementBegin
CREATE FUNCTION delete_unwanted_links() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM unwanted_links WHERE list_id = OLD.id;
    RETURN OLD;
END $$;
-- +goose StatementEnd
CREATE TRIGGER cascade_unwanted AFTER DELETE ON link_lists FOR EACH ROW EXECUTE FUNCTION delete_unwanted_links();
