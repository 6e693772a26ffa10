package comparison

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"
	"gorm.io/gorm"

	"shelfmap/internal/app/catalogue"
	"shelfmap/internal/app/changes"
	"shelfmap/internal/app/scraper"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/internal/reader/pricetext"
	"shelfmap/models"
)

const mostSellerNames = 20

// Settings are what makes prices like for like, and who gets the morning mail.
type Settings struct {
	Catalogue models.Catalogue
	// Country is where the account sells, or "".
	Country string
	// Shops are the rivals, and any other scraper that has terms.
	Shops []Shop
	// Rates has the currencies of the matched offers, and any other for which the user has set one.
	Rates []Rate
	Team  []models.User
}

// Settings returns them.
func (s *Service) Settings(ctx context.Context, actor models.Actor) (settings Settings, err error) {
	defer errwrap.While("loading the comparison's settings", &err)
	db := s.DB.WithContext(ctx)
	if settings.Catalogue, err = catalogue.Load(db, actor.AccountID); err != nil {
		return settings, err
	}
	if settings.Country, err = scraper.CountryOf(db, actor.AccountID); err != nil {
		return settings, err
	}
	widened := settings.Catalogue
	var withTerms []string
	if err := db.Model(&models.Scraper{}).Where("account_id = ? AND terms IS NOT NULL", actor.AccountID).Pluck("id", &withTerms).Error; err != nil {
		return settings, fmt.Errorf("finding the shops with terms: %w", err)
	}
	widened.Summary.Rivals = union(widened.Summary.Rivals, withTerms)
	widened.Summary.Currencies = union(widened.Summary.Currencies, slices.Collect(maps.Keys(widened.OwnRates)))
	m, err := marketOf(db, widened)
	if err != nil {
		return settings, err
	}
	if settings.Shops, err = m.rivals(db); err != nil {
		return settings, err
	}
	settings.Rates = m.foreignRates()
	settings.Team, err = changes.TeamOf(db, actor.AccountID)
	return settings, err
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// TermsForm is a shop's terms as they were typed. Empty is unknown.
type TermsForm struct {
	VATRate, DeliveryFee, FreeFrom string
	WithoutVAT                     bool
}

// Form is the settings as they were typed. What is nil, or not in a map, stays as it is.
type Form struct {
	Country *string
	Own     *TermsForm
	// Shops is by scraper id. Rates is by currency, where an empty one goes back to the bank's.
	Shops map[string]TermsForm
	Rates map[string]string
	// MorningMail has mail addresses of the team.
	SellerNames, MorningMail *[]string
}

// Save keeps all of the form, or none.
func (s *Service) Save(ctx context.Context, actor models.Actor, form Form) (err error) {
	defer errwrap.While("saving the comparison's settings", &err)
	if err := actor.MayChange(); err != nil {
		return err
	}
	return s.DB.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		if form.Country != nil {
			if err := saveCountry(tx, actor.AccountID, *form.Country); err != nil {
				return err
			}
		}
		for _, id := range slices.Sorted(maps.Keys(form.Shops)) {
			if err := saveTerms(tx, actor, id, form.Shops[id]); err != nil {
				return err
			}
		}
		found, err := catalogue.LockForChange(tx, actor)
		if err != nil {
			return err
		}
		if err := form.apply(tx, &found); err != nil {
			return err
		}
		return tx.Select("Terms", "SellerNames", "OwnRates", "MorningRecipients", "MorningSince", "MorningAt").Updates(&found).Error
	})
}

func saveTerms(tx *gorm.DB, actor models.Actor, scraperID string, form TermsForm) error {
	found, err := scraper.Find(tx, actor, scraperID)
	if err != nil {
		return err
	}
	terms, err := form.checked(found.ID)
	if err != nil {
		return err
	}
	if err := tx.Exec("UPDATE scrapers SET terms = nullif(?::jsonb, '{}') WHERE id = ?", terms, found.ID).Error; err != nil {
		return fmt.Errorf("storing a shop's terms: %w", err)
	}
	return nil
}

func (f Form) apply(tx *gorm.DB, found *models.Catalogue) (err error) {
	if f.Own != nil {
		if found.Terms, err = f.Own.checked("own"); err != nil {
			return err
		}
	}
	if f.SellerNames != nil {
		if found.SellerNames, err = checkedNames(*f.SellerNames); err != nil {
			return err
		}
	}
	for currency, typed := range f.Rates {
		if err := setRate(tx, found, currency, typed); err != nil {
			return err
		}
	}
	if f.MorningMail == nil {
		return nil
	}
	return setMorningMail(tx, found, *f.MorningMail)
}

// checked names a field at fault as "vatRate-OWNER".
func (f TermsForm) checked(owner string) (terms models.Terms, err error) {
	terms.WithoutVAT = f.WithoutVAT
	if terms.VATRate, err = amountOf("vatRate-"+owner, strings.TrimSuffix(strings.TrimSpace(f.VATRate), "%")); err != nil {
		return terms, err
	}
	if terms.VATRate.Decimal.GreaterThan(decimal.NewFromInt(100)) {
		return terms, models.Invalid("vatRate-"+owner, "Type a VAT rate in percent, from 0 to 100.")
	}
	if terms.DeliveryFee, err = priceOf("deliveryFee-"+owner, f.DeliveryFee); err != nil {
		return terms, err
	}
	terms.FreeFrom, err = priceOf("freeFrom-"+owner, f.FreeFrom)
	return terms, err
}

var plainAmount = regexp.MustCompile(`^\d{1,12}([.,]\d{1,10})?$`)

func amountOf(field, typed string) (decimal.NullDecimal, error) {
	if typed = strings.TrimSpace(typed); typed == "" {
		return decimal.NullDecimal{}, nil
	}
	if !plainAmount.MatchString(typed) {
		return decimal.NullDecimal{}, models.Invalid(field, "Type a number with no sign or thousands separator, such as 4.95.")
	}
	amount, err := decimal.NewFromString(strings.Replace(typed, ",", ".", 1))
	return decimal.NewNullDecimal(amount), err
}

// likeThousands matches 1,000 and 1.500, but not the 1.125 of a currency with three decimals.
var likeThousands = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3}|\.\d\d0)$`)

func priceOf(field, typed string) (decimal.NullDecimal, error) {
	if typed = strings.TrimSpace(typed); likeThousands.MatchString(typed) {
		return decimal.NullDecimal{}, models.Invalid(field, "%s can mean two amounts. Type it with no thousands separator, such as 1000 or 4.95.", typed)
	}
	return amountOf(field, typed)
}

func checkedNames(typed []string) (names []string, err error) {
	for _, text := range typed {
		name, err := models.CheckedText("sellerNames", text, 200)
		if err != nil {
			return nil, err
		}
		if name != "" {
			names = append(names, name)
		}
	}
	if len(names) > mostSellerNames {
		return nil, models.Invalid("sellerNames", "Give at most %d names.", mostSellerNames)
	}
	return names, nil
}

func setRate(tx *gorm.DB, found *models.Catalogue, typedCurrency, typed string) error {
	currency := pricetext.Currency(strings.ToUpper(strings.TrimSpace(typedCurrency)))
	if currency == "" {
		return models.Invalid("rates", "Name each currency by its three-letter code, such as USD.")
	}
	worth, err := amountOf("rate-"+currency, typed)
	switch old := found.OwnRates[currency]; {
	case err != nil:
		return err
	case !worth.Valid:
		delete(found.OwnRates, currency)
	case worth.Decimal.IsZero() || currency == found.Currency:
		return models.Invalid("rate-"+currency, "Type what 1 of another currency is worth in %s, or leave it empty for the bank's rate.", found.Currency)
	case old.In != found.Currency || !old.Worth.Equal(worth.Decimal):
		if found.OwnRates == nil {
			found.OwnRates = map[string]models.OwnRate{}
		}
		found.OwnRates[currency] = models.OwnRate{Worth: worth.Decimal, In: found.Currency, SetAt: tx.NowFunc()}
	}
	return nil
}

func setMorningMail(tx *gorm.DB, found *models.Catalogue, emails []string) error {
	team, err := changes.TeamOf(tx, found.AccountID)
	if err != nil {
		return err
	}
	if found.MorningRecipients, err = changes.IDsOf(team, "morningMail", emails); err != nil {
		return err
	}
	if len(emails) == 0 {
		found.MorningSince, found.MorningAt = nil, nil
	} else if found.MorningAt == nil {
		zone, err := scraper.ZoneOf(tx, found.AccountID)
		if err != nil {
			return err
		}
		now := tx.NowFunc().In(zone)
		found.MorningSince, found.MorningAt = &now, nextMorning(now)
	}
	return nil
}
