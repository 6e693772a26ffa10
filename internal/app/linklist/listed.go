package linklist

import (
	"fmt"

	"gorm.io/gorm"

	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

// A list takes each page once, by weburl.PageKey, and stores it under the key of the spelling that came first.
// Older lists may hold a page in several spellings, each with its history.

type (
	keySet map[weburl.Key]struct{}
	// spellings gives the stored keys of each page.
	spellings map[weburl.Key][]weburl.Key
)

func (s keySet) has(key weburl.Key) bool {
	_, found := s[key]
	return found
}

func linksOn(tx *gorm.DB, list models.LinkList) *gorm.DB { return Filter{}.of(tx, list.ID) }

// eachKey visits links, or rows like them. One with no url is known by its stored key alone.
func eachKey(query *gorm.DB, visit func(page, stored weburl.Key)) error {
	rows, err := query.Rows()
	if err != nil {
		return fmt.Errorf("read a list's keys: %w", err)
	}
	defer rows.Close()
	for rows.Next() {
		var stored []byte
		var url string
		if err := rows.Scan(&stored, &url); err != nil {
			return err
		}
		page := weburl.Key(stored)
		if url != "" {
			page = weburl.PageKey(url)
		}
		visit(page, weburl.Key(stored))
	}
	return rows.Err()
}

func pagesOf(links *gorm.DB) (keySet, error) {
	pages := keySet{}
	return pages, eachKey(links.Select("key, url"), func(page, _ weburl.Key) { pages[page] = struct{}{} })
}

func spellingsOf(links *gorm.DB) (spellings, error) {
	found := spellings{}
	return found, eachKey(links.Select("key, url"), func(page, stored weburl.Key) { found[page] = append(found[page], stored) })
}

// keysOutside returns the stored keys of the links that are none of these pages.
func keysOutside(links *gorm.DB, pages keySet) (keys [][]byte, err error) {
	err = eachKey(links.Select("key, url"), func(page, stored weburl.Key) {
		if !pages.has(page) {
			keys = append(keys, stored[:])
		}
	})
	return keys, err
}

// knownPages returns the pages that must not be added, and among them the gone links that may come back.
func knownPages(tx *gorm.DB, list models.LinkList, from origin) (listed keySet, gone spellings, err error) {
	if listed, err = pagesOf(linksOn(tx, list)); err != nil {
		return nil, nil, err
	}
	switch from {
	case synchronised:
		err = eachKey(tx.Raw("SELECT key, '' FROM unwanted_links WHERE list_id = ?", list.ID), func(key, _ weburl.Key) { listed[key] = struct{}{} })
	case byHand:
		gone, err = spellingsOf(linksOn(tx, list).Where("state = ?", models.LinkGone))
	}
	return listed, gone, err
}
