package models

import (
	"time"

	"github.com/shopspring/decimal"
)

// ChangeKind is what happened to a product.
type ChangeKind string

const (
	ChangePriceDown   ChangeKind = "PRICE_DOWN"
	ChangePriceUp     ChangeKind = "PRICE_UP"
	ChangeBackInStock ChangeKind = "BACK_IN_STOCK"
	ChangeOutOfStock  ChangeKind = "OUT_OF_STOCK"
	ChangeNew         ChangeKind = "NEW"
	ChangeGone        ChangeKind = "GONE"
)

// ChangeKinds is the order in which they are shown.
var ChangeKinds = []ChangeKind{ChangePriceDown, ChangePriceUp, ChangeBackInStock, ChangeOutOfStock, ChangeNew, ChangeGone}

var changeLabels = map[ChangeKind]string{
	ChangePriceDown: "Price down", ChangePriceUp: "Price up", ChangeBackInStock: "Back in stock",
	ChangeOutOfStock: "Out of stock", ChangeNew: "New", ChangeGone: "Gone",
}

// Label is the kind in words, or "" if there is no such kind.
func (k ChangeKind) Label() string { return changeLabels[k] }

// Change is one thing that a run found different. OldPrice is set when the price moved or the product is gone.
type Change struct {
	RunID    string
	Number   int
	Kind     ChangeKind
	URL      string
	Name     string
	OldPrice decimal.NullDecimal
	Price    decimal.NullDecimal
	Currency string
	// Percent has two decimals, and is unknown for a rise from zero.
	Percent decimal.NullDecimal
}

// PricePoint is a product's state from one moment until its next point.
type PricePoint struct {
	SeenAt   time.Time
	Price    decimal.NullDecimal
	Currency string
	InStock  *bool
	Gone     bool
	// Afresh marks a new reader's first point, which may differ from the one before though the shop changed nothing.
	Afresh bool
}

// AlertSettings says who hears of a scraper's changes.
type AlertSettings struct {
	ScraperID     string `gorm:"primaryKey"`
	WebhookURL    string
	WebhookSecret string
	// Threshold is the least move of a price that is told, in percent.
	Threshold decimal.Decimal
	Mail      bool
	// TriedAt is the webhook's last attempt, and Failure is empty if that was accepted.
	TriedAt *time.Time
	Failure string
}
