package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// page is one stored page, with its labels and what the scraper made of it.
type page struct {
	URL  string
	Type string
	// Any listed value is right.
	Price, SKU, Availability, Brand, GTIN []string

	id, shop string
	address  *url.URL
	gzipped  []byte
	// heldOut pages are of every third shop in alphabetical order. The reader is not tuned on them.
	heldOut bool
	// row is nil if the page gave no product.
	row *row
}

func loadPages(folder, set string) ([]*page, error) {
	index, err := os.ReadFile(filepath.Join(folder, set+".json"))
	if err != nil {
		return nil, err
	}
	var byID map[string]*page
	if err := json.Unmarshal(index, &byID); err != nil {
		return nil, fmt.Errorf("reading %s.json: %w", set, err)
	}
	var pages []*page
	var shops []string
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		p := byID[id]
		if p.address, err = url.Parse(p.URL); err != nil {
			return nil, fmt.Errorf("reading the address of page %s: %w", id, err)
		}
		if p.gzipped, err = os.ReadFile(filepath.Join(folder, set, id+".html.gz")); err != nil {
			return nil, err
		}
		p.id, p.shop = id, strings.TrimPrefix(p.address.Hostname(), "www.")
		pages, shops = append(pages, p), append(shops, p.shop)
	}
	slices.Sort(shops)
	shops = slices.Compact(shops)
	for _, p := range pages {
		p.heldOut = slices.Index(shops, p.shop)%3 == 2
	}
	return pages, nil
}

// site serves pages at their own paths, since an address can name the product or its variant.
type site map[string]*page

// sitesOf spreads pages over as few sites as their paths allow.
func sitesOf(pages []*page) (sites []site) {
	for _, p := range pages {
		key := keyOf(p.address)
		i := slices.IndexFunc(sites, func(s site) bool { return s[key] == nil })
		if i < 0 {
			i, sites = len(sites), append(sites, site{})
		}
		sites[i][key] = p
	}
	return sites
}

func keyOf(u *url.URL) string { return strings.Trim(u.Path, "/") + "?" + u.Query().Encode() }

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p := s[keyOf(r.URL)]
	if p == nil {
		http.NotFound(w, r)
		return
	}
	// The pages were stored as UTF-8, whatever they declare.
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Encoding", "gzip")
	_, _ = w.Write(p.gzipped)
}
