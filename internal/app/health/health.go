// Package health judges a run against what its scraper read before.
package health

import (
	"fmt"
	"math"
	"slices"

	"shelfmap/models"
)

// Cause is why a product that had a price has none from this run, or what else is wrong.
type Cause string

const (
	NoPrice    Cause = "NO_PRICE"
	NoVariants Cause = "NO_VARIANTS"
	Failed     Cause = "FAILED"
	Blocked    Cause = "BLOCKED"
	// Lost pages answer 404, lead elsewhere or have left their category. Delisted ones were marked by Keep in sync.
	Lost     Cause = "LOST"
	Delisted Cause = "DELISTED"
	Untried  Cause = "UNTRIED"
	// Factor is all prices moving alike.
	Factor Cause = "FACTOR"
)

const (
	// A scraper is broken past brokenShare of its pages, and degraded from degradedShare.
	brokenShare, degradedShare = 0.5, 0.1
	// fewestPages keeps a small list's ordinary losses from counting as a break.
	fewestPages = 5
	// Prices moved by one factor if alikeShare of them are within alikeWithin of the median, and that is at least leastMove.
	alikeShare, alikeWithin, leastMove = 0.9, 0.01, 0.05
	// wildFactor, or its inverse, is more than a sale or a tax explains.
	wildFactor = 2
)

// Tally is what became of the pages that gave a price before.
type Tally struct {
	// Expected leaves out the pages that were Carried over unread.
	Expected, Carried int
	Missing           map[Cause]int
	// Factors has each compared page's new price over its old. OnSale counts those that show the old one too.
	Factors []float64
	OnSale  int
}

// Verdict is a run's health. Its message gives the reason and the next step.
type Verdict struct {
	Health  models.Health
	Cause   Cause
	Message string
}

var troubles = map[Cause]struct{ what, next string }{
	NoPrice:    {"no longer give a price", "The shop has probably changed its pages. Point at the price under Fields, then run again."},
	NoVariants: {"no longer list their sizes or colours", "The shop has probably changed its pages. Open one, and see whether it still sells them."},
	Failed:     {"could not be read", "See why under Runs and errors, and retry later."},
	Blocked:    {"were refused by the shop", "Retry later, or ask the shop to let Shelfmap in."},
	Lost:       {"are no longer at their address", "The shop may have moved them. Read its sitemap again, and add the new links."},
	Delisted:   {"have left the shop's list", "See them under Changes, and check that the shop has not moved them."},
}

// Judge gives the worst that can be said of a run.
func Judge(run models.Run, tally Tally) Verdict {
	verdicts := []Verdict{tally.byPages(), tally.byFactor(), byRows(run), byStop(run)}
	for _, health := range []models.Health{models.HealthBroken, models.HealthDegraded} {
		if i := slices.IndexFunc(verdicts, func(v Verdict) bool { return v.Health == health }); i >= 0 {
			return withShells(verdicts[i], run)
		}
	}
	return Verdict{Health: models.HealthOK}
}

// Inconclusive reports a run that stopped before it could show that a broken scraper works again.
func Inconclusive(run models.Run, tally Tally) bool {
	return run.Untried() > 0 && tally.Expected-tally.Missing[Untried] < fewestPages
}

// withShells names the likelier reason, when the pages that gave no price were empty shells.
func withShells(verdict Verdict, run models.Run) Verdict {
	if run.Shells > 0 && (slices.Contains([]Cause{NoPrice, Blocked, Failed}, verdict.Cause) || run.StopReason == models.StopShopBlocking) {
		verdict.Message = fmt.Sprintf("%d of %d pages gave no price, and look empty without their scripts. They probably need a run in the browser.", run.Shells, run.Attempted())
	}
	return verdict
}

func (t Tally) byPages() Verdict {
	tried, worst, missing := t.Expected-t.Missing[Untried], NoPrice, 0
	for _, cause := range []Cause{NoPrice, NoVariants, Blocked, Failed, Lost, Delisted} {
		if missing += t.Missing[cause]; t.Missing[cause] > t.Missing[worst] {
			worst = cause
		}
	}
	// Keep in sync has its own doubts before it marks a link, so those are no sign of a break.
	unexplained := missing - t.Missing[Delisted]
	verdict := Verdict{Cause: worst}
	switch {
	case unexplained >= fewestPages && float64(unexplained) > brokenShare*float64(tried-t.Missing[Delisted]), unexplained == t.Expected+t.Carried && unexplained > t.Missing[Lost]:
		verdict.Health = models.HealthBroken
	case missing > 0 && float64(missing) >= degradedShare*float64(tried) && (missing >= fewestPages || unexplained > t.Missing[Lost]):
		verdict.Health = models.HealthDegraded
	default:
		return Verdict{}
	}
	verdict.Message = fmt.Sprintf("%d of %d pages that had a price %s", t.Missing[worst], tried, troubles[worst].what)
	if others := missing - t.Missing[worst]; others > 0 {
		verdict.Message += fmt.Sprintf(", and %d more gave none for other reasons", others)
	}
	verdict.Message += ". " + troubles[worst].next
	return verdict
}

func (t Tally) byFactor() Verdict {
	if len(t.Factors) < fewestPages || float64(t.OnSale) >= alikeShare*float64(len(t.Factors)) {
		return Verdict{}
	}
	median, alike := slices.Sorted(slices.Values(t.Factors))[len(t.Factors)/2], 0
	for _, factor := range t.Factors {
		if math.Abs(factor-median) <= alikeWithin*median {
			alike++
		}
	}
	if float64(alike) < alikeShare*float64(len(t.Factors)) || math.Abs(median-1) < leastMove {
		return Verdict{}
	}
	moved := fmt.Sprintf("The prices of %d of %d pages moved by one factor, %.4g. ", alike, len(t.Factors), median)
	if median >= wildFactor || median < 1.0/wildFactor {
		return Verdict{models.HealthBroken, Factor, moved + "That looks like another currency or a misread price. Check a page under Fields."}
	}
	return Verdict{models.HealthDegraded, Factor, moved + "That may be a sale, or the shop may now show another tax or currency. Check a page in the shop."}
}

// byRows needs no past.
func byRows(run models.Run) Verdict {
	switch {
	case run.Items == 0 && run.StopReason == models.StopShopBlocking:
		return Verdict{models.HealthBroken, Blocked, "The shop refused every page. " + troubles[Blocked].next}
	case run.Items == 0 && run.Failed >= fewestPages:
		return Verdict{models.HealthBroken, Failed, "No page gave a product. See why under Runs and errors."}
	case run.Items == 0 && run.Failed > 0:
		return Verdict{models.HealthDegraded, Failed, "No page gave a product. See why under Runs and errors."}
	case run.Items > 0 && run.NoPrice != nil && *run.NoPrice == run.Items:
		return Verdict{models.HealthDegraded, NoPrice, "No page gave a price. Point at it under Fields, then run again."}
	}
	return Verdict{}
}

func byStop(run models.Run) Verdict {
	next := map[models.StopReason]string{
		models.StopWalletBudget: "The wallet ran out, with %d of %d pages unread. Top it up, then retry.",
		models.StopSpendingCap:  "The run reached its spending cap, with %d of %d pages unread. Raise the cap under Schedule, then retry.",
		models.StopShopBlocking: "The shop turned Shelfmap away, with %d of %d pages unread. " + troubles[Blocked].next,
	}[run.StopReason]
	if next == "" {
		return Verdict{}
	}
	return Verdict{models.HealthDegraded, Untried, fmt.Sprintf(next, run.Total-run.Succeeded, run.Total)}
}
