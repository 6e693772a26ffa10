package matcher

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// These bound the work for one offer, whatever the size of the catalogue.
const (
	mostVisited    = 256
	mostRanked     = 20
	mostCompared   = 8
	mostCandidates = 4
)

// leastOdds is the Evidence.Odds under which a pair is not worth storing.
const leastOdds = -80

// Index is the user's catalogue, ready for looking up offers.
type Index struct {
	weights  *Weights
	products []profile
	postings postings
}

// NewIndex prepares the user's catalogue.
func NewIndex(products []Item) *Index { return fitted.NewIndex(products) }

// NewIndex prepares a catalogue for matching with other weights than the built-in ones.
func (w *Weights) NewIndex(products []Item) *Index {
	x := &Index{weights: w, products: make([]profile, len(products))}
	var entries []uint64
	for i, it := range products {
		x.products[i], _ = newProfile(it)
		for _, key := range x.products[i].keys() {
			entries = append(entries, uint64(key)<<32|uint64(i))
		}
	}
	x.postings = newPostings(entries)
	for i := range x.products {
		x.weigh(&x.products[i])
	}
	return x
}

// rarity is near 1 for a key that one product has. A small catalogue counts as part of a larger one, since its counts say little.
func (x *Index) rarity(products int) float32 {
	all := float64(len(x.products) + 200)
	return float32(math.Log(all/float64(max(products, 1))) / math.Log(all))
}

func (x *Index) weigh(p *profile) {
	for i := range p.words {
		w := &p.words[i]
		w.weight = 0.1
		if w.kind != fillerWord {
			w.weight = x.rarity(len(x.postings.of(w.key)))
		}
	}
}

// keys are what an item is looked up by. Pairs of words, and words joined with the facts, stay rare where each word is common.
func (p *profile) keys() []uint32 {
	keys := make([]uint32, 0, 64)
	var facts, name uint32
	for _, f := range p.facts {
		facts += f.key()
	}
	for i, w := range p.words {
		if w.kind == fillerWord {
			continue
		}
		keys = append(keys, w.key)
		if w.start < p.brand.end-p.brand.start && strings.HasPrefix(p.flat, p.text(p.brand)) {
			continue // shops put the brand in the name or leave it out
		}
		name += w.key
		if i+1 < len(p.words) {
			keys = append(keys, hash(p.text(part{w.start, p.words[i+1].end})))
		}
		if facts != 0 && i < 5 && w.kind != factWord {
			keys = append(keys, mix(w.key, facts))
		}
	}
	keys = p.appendNumbers(keys)
	if name != 0 {
		keys = append(keys, mix(name, 1), mix(name, hash(p.text(p.brand))))
	}
	var room [6]string
	for _, code := range append(p.modelNumbers(room[:0]), p.sku) {
		if code != "" {
			keys = append(keys, hash(code), mix(hash(strings.TrimLeft(code, "0")), 2))
		}
		if len(code) >= 5 && code != p.sku {
			keys = append(keys, mix(hash(code[:5]), 3)) // shops add endings for colour and country
		}
	}
	if p.gtin != 0 {
		keys = append(keys, p.gtinKey())
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// appendNumbers adds each number with the two characters before it, so that MDREX55WH meets "MDR EX-55".
func (p *profile) appendNumbers(keys []uint32) []uint32 {
	start := 0
	for end := 1; end <= len(p.flat); end++ {
		if p.gaps[end] == inside {
			continue
		}
		if isDigit(p.flat[start]) && end-start >= 2 {
			keys = append(keys, mix(hash(p.flat[max(start-2, 0):end]), 5))
		}
		start = end
	}
	return keys
}

func (p *profile) gtinKey() uint32 { return mix(uint32(p.gtin>>32)+4, uint32(p.gtin)) }

type ranked struct {
	product int
	score   float32
}

func best(list []ranked, most int) []ranked {
	top := list[:0]
	for _, r := range list {
		at := len(top)
		for at > 0 && top[at-1].score < r.score {
			at--
		}
		if at < most {
			top = slices.Insert(top[:min(len(top), most-1)], at, r)
		}
	}
	return top
}

// shortlist gives the products that share the offer's GTIN or the most of its rarest keys.
func (x *Index) shortlist(offer *profile) []ranked {
	lists := make([][]uint64, 0, 64)
	for _, key := range offer.keys() {
		if list := x.postings.of(key); len(list) > 0 {
			lists = append(lists, list)
		}
	}
	slices.SortFunc(lists, func(a, b []uint64) int { return len(a) - len(b) })
	var slots [2 * mostVisited]uint16 // a hash table of positions in found, from 1
	found, left := make([]ranked, 0, mostVisited), mostVisited
	for _, list := range lists {
		if len(list) > left && left < mostVisited {
			break
		}
		score := x.rarity(len(list))
		if offer.gtin != 0 && uint32(list[0]>>32) == offer.gtinKey() {
			score = 1000
		}
		for _, entry := range list[:min(len(list), left)] {
			product := int(uint32(entry))
			slot := int(mix(0, uint32(product))) % len(slots)
			for slots[slot] != 0 && found[slots[slot]-1].product != product {
				slot = (slot + 1) % len(slots)
			}
			if slots[slot] == 0 {
				found = append(found, ranked{product: product})
				slots[slot] = uint16(len(found))
			}
			found[slots[slot]-1].score += score * score
			left--
		}
	}
	top := best(found, mostRanked)
	for i, r := range top {
		top[i].score += 6 * overlap(&x.products[r.product], offer)
	}
	return slices.Clone(best(top, mostCompared))
}

// overlap is the share of a's weight in words that b has too, common words included.
func overlap(a, b *profile) float32 {
	var found, all float32
	for _, w := range a.words {
		all += w.weight
		if slices.ContainsFunc(b.words, func(o word) bool { return o.key == w.key }) {
			found += w.weight
		}
	}
	return found / max(all, 0.1)
}

// comparisons visits each product on the offer's shortlist.
func (x *Index) comparisons(it Item, visit func(product int, c *comparison)) {
	offer, _ := newProfile(it)
	x.weigh(&offer)
	for _, r := range x.shortlist(&offer) {
		c := x.compare(&x.products[r.product], &offer)
		visit(r.product, &c)
	}
}

// judgement is a candidate, with what its product states and the offer does not.
type judgement struct {
	Candidate
	openFacts   measures
	openVariant bool
	modelFit    float64
}

// isSiblingOf is true if the offer does not say which of the two products it is.
func (j judgement) isSiblingOf(o judgement) bool {
	a, b := j.Evidence, o.Evidence
	return j.Product != o.Product && b.Doubt == noDoubt && a.Basis == b.Basis && j.modelFit <= o.modelFit && a.Odds < b.Odds+7 &&
		(j.openFacts&o.openFacts&^(1<<rating) != 0 || j.openVariant && o.openVariant)
}

// Candidates gives the few best products for an offer, the best first. It is safe for concurrent use.
func (x *Index) Candidates(offer Item) []Candidate {
	var judged []judgement
	var room [96]float64
	x.comparisons(offer, func(product int, c *comparison) {
		if e := c.evidence(x.weights.Pair.odds(c.features(room[:0]))); e.Odds > leastOdds {
			judged = append(judged, judgement{Candidate{product, e}, c.ofProduct.facts, c.ofProduct.variant, c.ofProduct.stem + c.ofProduct.mpn})
		}
	})
	slices.SortStableFunc(judged, func(a, b judgement) int { return cmp.Compare(b.Evidence.Odds, a.Evidence.Odds) })
	var found []Candidate
	for _, j := range judged {
		if j.Evidence.Doubt == noDoubt && slices.ContainsFunc(judged, j.isSiblingOf) {
			j.Evidence.Doubt = otherProduct
		}
		found = append(found, j.Candidate)
	}
	for i := range found {
		rival := int16(leastOdds)
		if i > 0 {
			rival = found[0].Evidence.Odds
		} else if len(found) > 1 {
			rival = found[1].Evidence.Odds
		}
		found[i].Evidence.Lead = found[i].Evidence.Odds - rival
	}
	// An offer whose GTIN names one product is not worth a review against those that have another.
	if slices.ContainsFunc(found, func(c Candidate) bool { return c.Evidence.Basis == sameGTIN && c.Evidence.Doubt == noDoubt }) {
		found = slices.DeleteFunc(found, func(c Candidate) bool { return c.Evidence.Basis != sameGTIN && x.products[c.Product].gtin != 0 })
	}
	return found[:min(len(found), mostCandidates)]
}
