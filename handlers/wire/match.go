package wire

import (
	"shelfmap/internal/app/catalogue"
	"shelfmap/internal/app/matching"
	"shelfmap/models"
)

// Match ties one of the user's products to a rival's offer.
type Match struct {
	ID          string            `json:"id"`
	SKU         string            `json:"sku"`
	ScraperID   string            `json:"scraperId"`
	URL         string            `json:"url"`
	Variant     *string           `json:"variant"`
	State       models.MatchState `json:"state" doc:"MATCHED, SUGGESTED or REJECTED"`
	Reason      string            `json:"reason"`
	Decided     bool              `json:"decided" doc:"The state is the user's decision"`
	ProductName string            `json:"productName"`
	Offer       Offer             `json:"offer"`
	OfferImage  *string           `json:"offerImage"`
	Product     OwnProduct        `json:"product"`
	// The portal marks these in the two titles.
	OnlyInProduct []string `json:"onlyInProduct" doc:"Words of the product's title that the offer's lacks"`
	OnlyInOffer   []string `json:"onlyInOffer"`
}

func MatchOf(m matching.Match) Match {
	product, offer := m.Titles()
	return Match{
		ID: m.ID, SKU: m.SKU, ScraperID: m.ScraperID, URL: m.Offer.URL, Variant: OrNull(m.Offer.Variant), State: m.State, Reason: m.Reason,
		Decided: m.Decided, ProductName: m.Product.Name, Offer: OfferOf(m.Offer.Offer), OfferImage: OrNull(m.Offer.Image),
		Product: OwnProductOf(catalogue.Product{CatalogueProduct: m.Product}), OnlyInProduct: differing(product), OnlyInOffer: differing(offer),
	}
}

func differing(title []matching.Part) []string {
	words := []string{}
	for _, part := range title {
		if part.Differs {
			words = append(words, part.Text)
		}
	}
	return words
}

// UndoneMatch is what is left of a match without the user's decision.
type UndoneMatch struct {
	Match *Match `json:"match,omitempty" doc:"Left out if Shelfmap itself does not propose the pair"`
}

func UndoneMatchOf(m matching.Match, kept bool) UndoneMatch {
	if !kept {
		return UndoneMatch{}
	}
	return UndoneMatch{new(MatchOf(m))}
}

// NewMatch is a match of the user's choosing.
type NewMatch struct {
	SKU     string `json:"sku"`
	OfferID int64  `json:"offerId,omitempty" doc:"From a search. Give this or url."`
	URL     string `json:"url,omitempty"`
	Variant string `json:"variant,omitempty" doc:"The label, if the page at url has several"`
}

func (n NewMatch) Choice() matching.Choice {
	return matching.Choice{OfferID: n.OfferID, URL: n.URL, Variant: n.Variant}
}

// RivalOffer is an offer with its shop.
type RivalOffer struct {
	Offer
	ScraperID string `json:"scraperId"`
	Shop      string `json:"shop"`
}

// FoundOffers is what a search for a match gave.
type FoundOffers struct {
	Offers []RivalOffer `json:"offers"`
	More   bool         `json:"more" doc:"There are others. Add a word to narrow them."`
	Advice *string      `json:"advice" doc:"Why an address has no offer, and what to do next"`
}

func FoundOffersOf(found matching.Found) FoundOffers {
	offers := ListOf(found.Offers, func(o matching.Offer) RivalOffer { return RivalOffer{OfferOf(o.Offer), o.ScraperID, o.Shop} })
	return FoundOffers{offers, found.More, OrNull(found.Advice)}
}
