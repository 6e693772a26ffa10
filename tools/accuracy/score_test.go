package main

import (
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
)

func TestWrongMissingAndUnlabelledAnswersAllCount(t *testing.T) {
	priced := func(amount string) *row {
		return &row{Price: decimal.NewNullDecimal(decimal.RequireFromString(amount))}
	}
	pages := []*page{
		{Price: []string{"7", "12.50 "}, row: priced("12.5")},
		{Price: []string{"3"}, row: priced("4")},
		{Price: []string{"3"}},
		{Price: []string{"3"}, row: &row{}},
		{row: priced("1")},
		{},
	}
	s, misses := fields[0].scoreOn(pages)
	assert.Equal(t, score{right: 1, given: 3, labelled: 4}, s)
	assert.Equal(t, pages[1:5], misses)
	assert.InDelta(t, 2.0/7, s.f1(), 1e-9)
}
