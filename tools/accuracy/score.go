package main

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"shelfmap/models"
)

// field is one thing that is scored. Its labels and its answer are compared in one spelling.
type field struct {
	name   string
	labels func(*page) []string
	answer func(row) string
	spell  func(string) string
	// target is the least F1 on all labelled pages, or 0.
	target float64
}

var fields = []field{
	{"price", func(p *page) []string { return p.Price }, priceOf, spellAmount, 0.93},
	{"sku", func(p *page) []string { return p.SKU }, func(r row) string { return r.SKU }, strings.TrimSpace, 0.80},
	{"availability", func(p *page) []string { return p.Availability }, stockOf, strings.TrimSpace, 0.95},
	{"brand", func(p *page) []string { return p.Brand }, func(r row) string { return r.Brand }, spellName, 0},
	{"gtin", func(p *page) []string { return p.GTIN }, func(r row) string { return r.GTIN }, spellGTIN, 0},
}

func priceOf(r row) string {
	if !r.Price.Valid {
		return ""
	}
	return r.Price.Decimal.String()
}

// stockOf counts unknown stock as in stock, as the labels' authors do.
func stockOf(r row) string {
	if inStock, known := models.Stock(r.Availability); known && !inStock {
		return "OutOfStock"
	}
	return "InStock"
}

func spellAmount(text string) string {
	if amount, err := decimal.NewFromString(strings.TrimSpace(text)); err == nil {
		return amount.String()
	}
	return text
}

func spellName(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

func spellGTIN(text string) string { return strings.TrimLeft(strings.TrimSpace(text), "0") }

func (f field) answerFor(p *page) string {
	if p.row == nil {
		return f.answer(row{})
	}
	return f.answer(*p.row)
}

// score counts right answers, answers given and pages with a label.
type score struct{ right, given, labelled int }

// scoreOn also returns the pages with a wrong or missing answer. An answer where there is no label is wrong.
func (f field) scoreOn(pages []*page) (s score, misses []*page) {
	for _, p := range pages {
		answer, labels := f.answerFor(p), f.labels(p)
		if answer != "" {
			s.given++
		}
		if len(labels) > 0 {
			s.labelled++
		}
		if answer != "" && slices.ContainsFunc(labels, func(label string) bool { return f.spell(label) == f.spell(answer) }) {
			s.right++
		} else if answer != "" || len(labels) > 0 {
			misses = append(misses, p)
		}
	}
	return s, misses
}

func (s score) precision() float64 { return share(s.right, s.given) }
func (s score) recall() float64    { return share(s.right, s.labelled) }
func (s score) f1() float64        { return share(2*s.right, s.given+s.labelled) }

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
