package comparison

import (
	"strings"

	"shelfmap/internal/app/changes"
	"shelfmap/models"
)

var signInWords = strings.NewReplacer("+", "Up ", "-", "Down ")

// Shown is the price as its page gives it, or "".
func (o Offer) Shown() string { return changes.Amount(o.Price, o.Currency) }

// Moved says what became of the offer since the chosen moment, or is "".
func (o Offer) Moved() string {
	switch {
	case o.SoldOut:
		return "Newly sold out"
	case o.Was.Valid:
		// A spreadsheet would take a leading sign for a formula.
		return signInWords.Replace(changes.Percent(models.PercentMove(o.Was, o.Price))) + " from " + changes.Amount(o.Was, o.Currency)
	case o.Arrived:
		return "New or back in stock"
	}
	return ""
}
