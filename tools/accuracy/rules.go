package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/pageread"
	"shelfmap/internal/reader/pointing"
)

// leastRightRules is the share of a shop's other pages on which a rule learnt from one page must be right.
const leastRightRules = 0.9

var priceField = pointing.Field{Name: "price"}

// pair is the rule that one page taught, tried on another page of its shop. With no selector, none was learnt.
type pair struct {
	teacher, other *page
	selector, got  string
}

func (p pair) right() bool {
	return slices.ContainsFunc(p.other.Price, func(label string) bool { return spellAmount(label) == p.got })
}

func (p *page) fetched() (htmldoc.Page, error) {
	unpacked, err := gzip.NewReader(bytes.NewReader(p.gzipped))
	if err != nil {
		return htmldoc.Page{}, fmt.Errorf("unpacking page %s: %w", p.id, err)
	}
	body, err := io.ReadAll(unpacked)
	return htmldoc.Page{URL: p.URL, ContentType: "text/html; charset=utf-8", Body: body}, err
}

// ruleFrom types the page's right price, as a user would. The learner sees no other page.
func ruleFrom(ctx context.Context, teacher *page) (string, error) {
	fetched, err := teacher.fetched()
	if err != nil {
		return "", err
	}
	for _, label := range teacher.Price {
		learnt, err := pageread.Learn(ctx, priceField, []htmldoc.Page{fetched}, map[int]pointing.Pick{0: {Typed: spellAmount(label)}})
		if !errors.Is(err, pointing.ErrNoValue) && !errors.Is(err, pointing.ErrNoRule) {
			return learnt.Selector, err
		}
	}
	return "", nil
}

// tryRules has each page with a price teach in turn, and reads the shop's others by the rule alone.
func tryRules(ctx context.Context, labelled []*page) (pairs []pair, err error) {
	priced := those(labelled, func(p *page) bool { return len(p.Price) > 0 })
	for _, teacher := range priced {
		others := those(priced, func(p *page) bool { return p.shop == teacher.shop && p != teacher })
		if len(others) == 0 {
			continue
		}
		selector, err := ruleFrom(ctx, teacher)
		if err != nil {
			return nil, fmt.Errorf("learning from page %s: %w", teacher.id, err)
		}
		for _, other := range others {
			fetched, err := other.fetched()
			if err != nil {
				return nil, err
			}
			read, err := pageread.Read(ctx, fetched, pageread.Want{Question: &pointing.Question{Field: priceField, Selectors: []string{selector}}})
			if err != nil {
				return nil, fmt.Errorf("trying a rule on page %s: %w", other.id, err)
			}
			pairs = append(pairs, pair{teacher, other, selector, read.Answer.Values[0]})
		}
	}
	return pairs, nil
}

// withReadPrices copies the pages that gave a price, with that price as their label.
func withReadPrices(pages []*page) (copies []*page) {
	for _, p := range pages {
		if p.row != nil && p.row.Price.Valid {
			labelled := *p
			labelled.Price = []string{priceOf(*p.row)}
			copies = append(copies, &labelled)
		}
	}
	return copies
}

// reportRules returns the number of targets missed. Unlabelled pairs are held against the automatic price, and have no target.
func reportRules(out io.Writer, labelled, unlabelled []pair) (missed int) {
	fmt.Fprintln(out, "\n| Price rules: shops | Pairs of pages | Right | Wrong price | Nothing found | No rule learnt | Target |\n|---|---|---|---|---|---|---|")
	for _, part := range parts {
		counted := tallyOf(slices.DeleteFunc(slices.Clone(labelled), func(p pair) bool { return !part.holds(p.teacher) }))
		target := ""
		if part.name == "all" {
			if target = "≥ 90%"; share(counted.right, counted.all) < leastRightRules {
				target, missed = target+": **missed**", 1
			}
		}
		fmt.Fprintf(out, "| %s | %s | %s |\n", part.name, counted, target)
	}
	fmt.Fprintf(out, "| typed, against the automatic price | %s | |\n\nMisses of rules:\n", tallyOf(unlabelled))
	for _, p := range slices.Concat(labelled, unlabelled) {
		if !p.right() {
			fmt.Fprintf(out, "- %s, from %s on %s: %q got %q, want %q\n", p.teacher.shop, p.teacher.id, p.other.id, p.selector, p.got, p.other.Price)
		}
	}
	return missed
}

type ruleTally struct{ all, right, wrong, unlearnt int }

// tallyOf counts a page that taught no rule as a miss on each of the others.
func tallyOf(pairs []pair) (t ruleTally) {
	for _, p := range pairs {
		switch t.all++; {
		case p.right():
			t.right++
		case p.selector == "":
			t.unlearnt++
		case p.got != "":
			t.wrong++
		}
	}
	return t
}

func (t ruleTally) String() string {
	return fmt.Sprintf("%d | %d, %.1f%% | %d | %d | %d", t.all, t.right, 100*share(t.right, t.all), t.wrong, t.all-t.right-t.wrong-t.unlearnt, t.unlearnt)
}
