-- +goose Up
ALTER TABLE scrapers ADD currency text NOT NULL DEFAULT '';

-- no_price counts an ended run's rows without a price. It is unknown where they were deleted before this count existed.
-- afresh counts the products that a run could not compare, as another reader had read them last.
ALTER TABLE runs
    ADD currency text NOT NULL DEFAULT '',
    ADD no_price bigint,
    ADD afresh bigint NOT NULL DEFAULT 0;
UPDATE runs SET no_price = (SELECT count(*) FROM run_rows WHERE run_id = runs.id AND price IS NULL)
WHERE finished_at IS NOT NULL AND (items = 0 OR NOT pruned AND scraper_id IS NOT NULL);

-- reader is the version of the product reader. All that was read before it was noted has 0.
ALTER TABLE run_rows
    ADD mpn text NOT NULL DEFAULT '',
    ADD no_price_reason text NOT NULL DEFAULT '',
    ADD reader integer NOT NULL DEFAULT 0;
ALTER TABLE run_pages ADD reader integer NOT NULL DEFAULT 0;
ALTER TABLE product_states ADD reader integer NOT NULL DEFAULT 0;
ALTER TABLE price_points ADD afresh boolean NOT NULL DEFAULT false;

-- The last reader of each page on which another might find more: a category's, or one that gave no product.
-- changed_in is the run in which it took over.
CREATE TABLE page_readers (
    scraper_id id NOT NULL REFERENCES scrapers ON DELETE CASCADE,
    url_hash   text NOT NULL,
    reader     integer NOT NULL DEFAULT 0,
    changed_in id NOT NULL DEFAULT '',
    PRIMARY KEY (scraper_id, url_hash)
);
INSERT INTO page_readers (scraper_id, url_hash)
SELECT scraper_id, md5(url) FROM runs JOIN run_pages ON run_id = runs.id
WHERE scraper_id IS NOT NULL AND NOT trial AND (code = 'NO_PRODUCT' OR code = 'OK' AND type = 'MULTIPLE_PRODUCTS')
UNION
SELECT scraper_id, md5(url) FROM link_lists JOIN links ON list_id = link_lists.id WHERE state = 'NO_PRODUCT';
