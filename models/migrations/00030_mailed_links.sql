-- +goose Up
-- Empty for an invitation that is not mailed, or is older than this column.
ALTER TABLE invitations ADD mail_state text NOT NULL DEFAULT '';

-- Each try at mailing an invitation makes a link of its own.
CREATE TABLE invitation_links (
    hash          bytea PRIMARY KEY,
    invitation_id id NOT NULL REFERENCES invitations ON DELETE CASCADE
);
CREATE INDEX ON invitation_links (invitation_id);

-- Mail that is still waiting gives up its secret, and gets a new one as it goes out.
-- River's tables come after these migrations, so a new database has none yet.
-- +goose StatementBegin
DO $$ BEGIN
    IF to_regclass('river_job') IS NOT NULL THEN
        UPDATE river_job job SET kind = 'link_mail', args = args || jsonb_build_object(
            'text', replace(args ->> 'text', link[2], '<secret>'),
            'link', jsonb_build_object('kind', link[1], 'hash', encode(sha256(convert_to(link[2], 'UTF8')), 'hex')))
        FROM (
            SELECT id, regexp_match(args ->> 'text', '/(join|setup)/([a-z2-7]{26})\n') AS link FROM river_job
            WHERE kind = 'mail' AND args ->> 'subject' IN ('You are invited to a team on Shelfmap', 'Choose a new Shelfmap password')
        ) found
        WHERE found.id = job.id AND link IS NOT NULL;
    END IF;
END $$;
-- +goose StatementEnd
