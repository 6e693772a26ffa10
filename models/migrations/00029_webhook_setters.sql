-- +goose Up
-- A webhook stops when whoever set it leaves the team. For an older one that is known only in a team of one.
ALTER TABLE alert_settings ADD webhook_set_by id REFERENCES users ON DELETE SET NULL;
CREATE INDEX ON alert_settings (webhook_set_by);
UPDATE alert_settings SET webhook_set_by = (
    SELECT min(users.id) FROM users JOIN scrapers USING (account_id) WHERE scrapers.id = scraper_id HAVING count(*) = 1
) WHERE webhook_url <> '';
