package matching

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"gorm.io/gorm"

	"shelfmap/internal/matcher"
	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// Record is a row of matches. The JSON names are the columns.
type Record struct {
	ID        string            `json:"id"`
	AccountID string            `json:"account_id"`
	SKU       string            `json:"sku"`
	ScraperID string            `json:"scraper_id"`
	OfferID   int64             `json:"offer_id"`
	State     models.MatchState `json:"state"`
	Reason    string            `json:"reason"`
	// Decided means that the state is the user's word. Hidden means that the offer or the product is away for now.
	Decided bool `json:"decided"`
	Hidden  bool `json:"hidden"`
}

// TableName is for GORM.
func (Record) TableName() string { return "matches" }

// newRecord derives the id from the pair, so that a match which is dropped and found again keeps it.
func newRecord(accountID, sku, scraperID string, offerID int64) Record {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %s", accountID, offerID, sku))
	return Record{ID: fmt.Sprintf("mat_%x", sum[:12]), AccountID: accountID, SKU: sku, ScraperID: scraperID, OfferID: offerID}
}

func storeRecords(tx *gorm.DB, records ...Record) error {
	return database.Store(tx, "matches", "account_id, sku, offer_id", records)
}

// known is a stored match, and whether its two sides are there.
type known struct {
	Record
	HasOffer, HasProduct bool
}

// settle brings some products' matches at one shop in line with their candidates. The shop must be locked.
func settle(tx *gorm.DB, found models.Catalogue, scraperID string, skus []string) error {
	pairs, err := pairsOf(tx, scraperID, skus)
	if err != nil {
		return err
	}
	var stored []known
	err = tx.Raw(`SELECT m.*, EXISTS (SELECT FROM current_offers WHERE id = m.offer_id OFFSET 0) AS has_offer,
			EXISTS (SELECT FROM catalogue_products WHERE account_id = m.account_id AND sku = m.sku OFFSET 0) AS has_product
		FROM ? m`, rowsAt("matches", scraperID, skus)).Scan(&stored).Error
	if err != nil {
		return fmt.Errorf("loading matches: %w", err)
	}
	bySKU := map[string][]known{}
	for _, match := range stored {
		match.HasProduct = match.HasProduct && !isOwnShop(found, scraperID)
		bySKU[match.SKU] = append(bySKU[match.SKU], match)
	}
	var changed []Record
	var dropped []string
	for _, sku := range skus {
		write, drop := reconcile(bySKU[sku], propose(pairs[sku], bySKU[sku]), func(offerID int64) Record { return newRecord(found.AccountID, sku, scraperID, offerID) })
		changed, dropped = append(changed, write...), append(dropped, drop...)
	}
	if err := tx.Exec("DELETE FROM matches WHERE id = ANY(?)", database.Array(dropped)).Error; err != nil {
		return fmt.Errorf("dropping matches: %w", err)
	}
	return storeRecords(tx, changed...)
}

// rowsAt looks up each product on its own. Given "sku = ANY" and a shop that its statistics lack, the planner reads all of the shop's rows.
func rowsAt(table, scraperID string, skus []string) any {
	return gorm.Expr("(SELECT found.* FROM unnest(?::text[]) wanted (sku), LATERAL (SELECT * FROM "+table+" WHERE scraper_id = ? AND sku = wanted.sku OFFSET 0) found)",
		database.Array(skus), scraperID)
}

func pairsOf(tx *gorm.DB, scraperID string, skus []string) (map[string][]matcher.Pair, error) {
	var stored []struct {
		SKU, Evidence string
		OfferID       int64
	}
	err := tx.Raw("SELECT sku, offer_id, evidence::text FROM ? c ORDER BY offer_id", rowsAt("match_candidates", scraperID, skus)).Scan(&stored).Error
	if err != nil {
		return nil, fmt.Errorf("loading candidates: %w", err)
	}
	pairs := map[string][]matcher.Pair{}
	for _, row := range stored {
		// An earlier matcher's evidence may be unreadable. The scan that replaces it is then due, and settles the product again.
		if pair := (matcher.Pair{Offer: row.OfferID}); json.Unmarshal([]byte(row.Evidence), &pair.Evidence) == nil {
			pairs[row.SKU] = append(pairs[row.SKU], pair)
		}
	}
	return pairs, nil
}

// propose is the matcher's view without the rejected offers. One that is sure only for their absence is merely suggested:
// the user has just shown that the matcher misjudges this product.
func propose(pairs []matcher.Pair, stored []known) []matcher.Decision {
	left := slices.DeleteFunc(slices.Clone(pairs), func(pair matcher.Pair) bool {
		return slices.ContainsFunc(stored, func(k known) bool { return k.OfferID == pair.Offer && k.State == models.Rejected })
	})
	if len(left) == 0 {
		return nil
	}
	decisions := matcher.Decide(left)
	if len(left) < len(pairs) {
		among := matcher.Decide(pairs)
		for i, decision := range decisions {
			decisions[i].Sure = decision.Sure && slices.ContainsFunc(among, func(d matcher.Decision) bool { return d.Offer == decision.Offer && d.Sure })
		}
	}
	return decisions
}

// reconcile gives the records to write, and the ids to drop, for one product at one shop.
func reconcile(stored []known, decisions []matcher.Decision, create func(offerID int64) Record) (write []Record, drop []string) {
	proposed := make(map[int64]matcher.Decision, len(decisions))
	for _, decision := range decisions {
		proposed[decision.Offer] = decision
	}
	for _, was := range stored {
		now := was.Record
		now.Hidden = !was.HasOffer || !was.HasProduct
		decision, wanted := proposed[was.OfferID]
		delete(proposed, was.OfferID)
		switch {
		case was.Decided:
		case wanted:
			now = now.following(decision)
		case was.HasOffer || !was.HasProduct: // A gone offer keeps its match, so that its return is news of a matched product.
			drop = append(drop, was.ID)
			continue
		}
		if now != was.Record {
			write = append(write, now)
		}
	}
	for _, decision := range proposed {
		write = append(write, create(decision.Offer).following(decision))
	}
	return write, drop
}

func (r Record) following(decision matcher.Decision) Record {
	if r.State, r.Reason = models.Suggested, decision.Reason; decision.Sure {
		r.State = models.Matched
	}
	return r
}
