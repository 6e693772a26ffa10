package entries

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"shelfmap/models"
)

// SortField is what entries are ordered by.
type SortField int

const (
	BySitemap SortField = iota
	ByURL
	ByImageTitle
	ByLastModified
)

// Order sorts entries. Those with no value come last either way, and ties keep their sitemap order.
type Order struct {
	Field      SortField
	Descending bool
}

type sortKey struct {
	text   string
	number int64
	place  place
}

func (o Order) column() columns {
	return map[SortField]columns{ByURL: addressColumn, ByImageTitle: titleColumn, ByLastModified: factColumn}[o.Field]
}

func (o Order) key(b *block, i int) sortKey {
	key := sortKey{place: place{int32(b.position), int32(i)}}
	switch o.Field {
	case ByURL:
		key.text = b.addresses[i]
	case ByImageTitle:
		key.text = b.lowerTitle(i)
	default:
		key.number = b.modified(i)
	}
	return key
}

func (k sortKey) blank() bool { return k.text == "" && k.number == 0 }

func (k sortKey) detached() sortKey {
	k.text = strings.Clone(k.text)
	return k
}

func (o Order) compare(a, b sortKey) int {
	byValue := strings.Compare(a.text, b.text)
	if o.Field == ByLastModified {
		byValue = cmp.Compare(a.number, b.number)
	}
	switch {
	case byValue == 0:
		return cmp.Or(cmp.Compare(a.place.block, b.place.block), cmp.Compare(a.place.index, b.place.index))
	case a.blank():
		return 1
	case b.blank():
		return -1
	case o.Descending:
		return -byValue
	}
	return byValue
}

const (
	sampleSize = 8192
	// A rank read off the sample is wrong by at most 45 sample steps, as a standard deviation.
	sampleMargin = 180
)

// sorted finds one page without holding or sorting the whole set. A random sample of the keys brackets
// the page, and a second scan counts the keys before the bracket and collects those in it.
func (s *Set) sorted(ctx context.Context, filter Filter, order Order, paging models.Paging) ([]place, int, error) {
	sample, total, err := s.sample(ctx, filter, order)
	if err != nil || paging.Offset() >= total {
		return nil, total, err
	}
	first, end := paging.Offset(), min(paging.Offset()+paging.Size, total)
	bound := func(i int) *sortKey {
		if i < 0 || i >= len(sample) {
			return nil
		}
		return &sample[i]
	}
	for margin := sampleMargin; ; margin *= 4 {
		low, high := bound(first*len(sample)/total-margin), bound(end*len(sample)/total+margin)
		before, keys, err := s.between(ctx, filter, order, low, high)
		if err != nil {
			return nil, 0, err
		}
		if before > first || before+len(keys) < end {
			continue
		}
		slices.SortFunc(keys, order.compare)
		var places []place
		for _, key := range keys[first-before : end-before] {
			places = append(places, key.place)
		}
		return places, total, nil
	}
}

// tally is some keys, and a count of others.
type tally struct {
	count int
	keys  []sortKey
}

func (t *tally) add(other tally) error {
	t.count += other.count
	t.keys = append(t.keys, other.keys...)
	return nil
}

func (s *Set) sample(ctx context.Context, filter Filter, order Order) ([]sortKey, int, error) {
	step := s.count/sampleSize + 1
	var all tally
	err := scan(ctx, s, s.positions, filter.columns()|order.column(), borrowing, func(b *block) (part tally) {
		kept := filter.keep(b)
		part.count = len(kept)
		// One from each stretch, so that a pattern in the sitemap cannot bias the sample.
		for start := 0; start < len(kept); start += step {
			if at := start + rand.IntN(step); at < len(kept) {
				part.keys = append(part.keys, order.key(b, kept[at]).detached())
			}
		}
		return part
	}, all.add)
	slices.SortFunc(all.keys, order.compare)
	return all.keys, all.count, err
}

// between counts the keys before low and collects those from low to high. A nil bound is open.
func (s *Set) between(ctx context.Context, filter Filter, order Order, low, high *sortKey) (int, []sortKey, error) {
	var all tally
	err := scan(ctx, s, s.positions, filter.columns()|order.column(), borrowing, func(b *block) (part tally) {
		for _, i := range filter.keep(b) {
			switch key := order.key(b, i); {
			case low != nil && order.compare(key, *low) < 0:
				part.count++
			case high == nil || order.compare(key, *high) <= 0:
				part.keys = append(part.keys, key.detached())
			}
		}
		return part
	}, all.add)
	return all.count, all.keys, err
}
