package main

import (
	"fmt"
	"io"
	"slices"
)

// mostPricedOthers is the share of the pages that are no product's which may get a price.
const mostPricedOthers = 0.01

type part struct {
	name  string
	holds func(*page) bool
}

var parts = []part{
	{"tuning", func(p *page) bool { return !p.heldOut }},
	{"held out", func(p *page) bool { return p.heldOut }},
	{"all", func(*page) bool { return true }},
}

func those(pages []*page, holds func(*page) bool) []*page {
	return slices.DeleteFunc(slices.Clone(pages), func(p *page) bool { return !holds(p) })
}

func isPriced(p *page) bool { return p.row != nil && p.row.Price.Valid }

// report prints Markdown tables and each miss, and returns the number of targets missed.
func report(out io.Writer, labelled, typed []*page) (missed int) {
	verdict := func(part part, target string, met bool) string {
		if part.name != "all" {
			return ""
		}
		if !met {
			missed++
			target += ": **missed**"
		}
		return target
	}
	fmt.Fprintln(out, "| Field | Shops | Pages | Precision | Recall | F1 | Target |\n|---|---|---|---|---|---|---|")
	for _, f := range fields {
		for _, part := range parts {
			pages, target := those(labelled, part.holds), ""
			s, _ := f.scoreOn(pages)
			if f.target > 0 {
				target = verdict(part, fmt.Sprintf("≥ %.2f", f.target), s.f1() >= f.target)
			}
			fmt.Fprintf(out, "| %s | %s | %d | %.3f | %.3f | %.3f | %s |\n", f.name, part.name, len(pages), s.precision(), s.recall(), s.f1(), target)
		}
	}
	products := those(typed, func(p *page) bool { return p.Type == "product" })
	others := those(typed, func(p *page) bool { return p.Type != "product" })
	fmt.Fprintln(out, "\n| Shops | Product pages given a price | Other pages given a price | Target |\n|---|---|---|---|")
	for _, part := range parts {
		pages := those(others, part.holds)
		met := share(len(those(pages, isPriced)), len(pages)) <= mostPricedOthers
		fmt.Fprintf(out, "| %s | %s | %s | %s |\n", part.name, pricedShare(those(products, part.holds)), pricedShare(pages), verdict(part, "≤ 1%", met))
	}
	for _, part := range parts[:2] {
		fmt.Fprintf(out, "\nMisses, %s:\n", part.name)
		printMisses(out, those(labelled, part.holds), those(others, part.holds))
	}
	return missed
}

func pricedShare(pages []*page) string {
	priced := len(those(pages, isPriced))
	return fmt.Sprintf("%d of %d, %.1f%%", priced, len(pages), 100*share(priced, len(pages)))
}

func printMisses(out io.Writer, labelled, others []*page) {
	for _, f := range fields {
		_, misses := f.scoreOn(labelled)
		for _, p := range misses {
			from := "no product"
			if p.row != nil {
				from = p.row.Sources[f.name]
			}
			if p.row != nil && f.name == "price" && !isPriced(p) {
				from = p.row.NoPriceReason
			}
			fmt.Fprintf(out, "- %s %s %s: got %q (%s), want %q\n", f.name, p.id, p.shop, f.answerFor(p), from, f.labels(p))
		}
	}
	for _, p := range those(others, isPriced) {
		fmt.Fprintf(out, "- price %s %s: got %s (%s) on a page of type %s\n", p.id, p.shop, priceOf(*p.row), p.row.Sources["price"], p.Type)
	}
}
