-- +goose Up
-- The use cases do these themselves. CASCADE takes the triggers retried_run, sum_spending and place_run along.
DROP FUNCTION compare_again, sum_spending, place_run CASCADE;

-- It rises when one of the scraper's ended runs is pruned or retried.
ALTER TABLE scrapers ADD rows_revision bigint NOT NULL DEFAULT 0;
