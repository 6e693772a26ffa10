package changes

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"

	"github.com/shopspring/decimal"
	"gorm.io/gorm"

	"shelfmap/internal/app/audit"
	"shelfmap/internal/app/scraper"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

// MailEnabled reports whether this server can send a digest by mail.
func (s *Service) MailEnabled() bool { return s.mails.Enabled() }

func settingsOf(db *gorm.DB, scraperID string) (settings models.AlertSettings, err error) {
	err = db.Where("scraper_id = ?", scraperID).Find(&settings).Error
	return settings, err
}

// Alerts returns a scraper's alert settings.
func (s *Service) Alerts(ctx context.Context, actor models.Actor, scraperID string) (models.AlertSettings, error) {
	db := s.db.WithContext(ctx)
	if _, err := scraper.Find(db, actor, scraperID); err != nil {
		return models.AlertSettings{}, err
	}
	return settingsOf(db, scraperID)
}

// AlertForm is the settings as they were typed.
type AlertForm struct {
	Webhook, Threshold string
	Mail               bool
}

// SetAlerts saves the settings. Another webhook gets another secret, so the last receiver cannot sign for it.
func (s *Service) SetAlerts(ctx context.Context, actor models.Actor, scraperID string, form AlertForm) error {
	return s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		locked, err := scraper.Lock(tx, actor, scraperID)
		if err != nil {
			return err
		}
		settings, err := settingsOf(tx, scraperID)
		if err != nil {
			return err
		}
		webhook, err := s.parseWebhook(form.Webhook)
		if err != nil {
			return err
		}
		changed := webhook != settings.WebhookURL
		if changed || webhook == "" {
			settings = models.AlertSettings{WebhookURL: webhook, WebhookSecret: "whsec_" + strings.ToLower(rand.Text())}
		}
		if settings.Threshold, err = parseThreshold(form.Threshold); err != nil {
			return err
		}
		settings.ScraperID, settings.Mail = scraperID, form.Mail
		if err := tx.Save(&settings).Error; err != nil || !changed {
			return err
		}
		return noteWebhookSetter(tx, actor, locked.Name, settings)
	})
}

// noteWebhookSetter logs only the host, since the rest of a webhook's address is often a secret.
func noteWebhookSetter(tx *gorm.DB, actor models.Actor, scraperName string, settings models.AlertSettings) error {
	err := tx.Exec("UPDATE alert_settings SET webhook_set_by = NULLIF(?, '') WHERE scraper_id = ?", actor.UserID, settings.ScraperID).Error
	if err != nil {
		return fmt.Errorf("note who set the webhook: %w", err)
	}
	if settings.WebhookURL == "" {
		return audit.Admin(tx, actor, "Removed the webhook of %s", scraperName)
	}
	return audit.Admin(tx, actor, "Set the webhook of %s to an address at %s", scraperName, weburl.Shop(settings.WebhookURL))
}

func (s *Service) parseWebhook(typed string) (string, error) {
	if strings.TrimSpace(typed) == "" {
		return "", nil
	}
	parsed, err := weburl.Parse(typed)
	if err != nil {
		return "", models.Invalid("webhook", "The webhook cannot be used: %v.", err)
	}
	if s.client.Forbids(parsed.String()) {
		return "", models.Invalid("webhook", "The address is on a private network, which Shelfmap may not reach.")
	}
	return parsed.String(), nil
}

var percentPattern = regexp.MustCompile(`^\d{1,3}(\.\d{1,2})?$`)

func parseThreshold(typed string) (decimal.Decimal, error) {
	text := cmp.Or(strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(typed), "%")), "0")
	if text = strings.Replace(text, ",", ".", 1); !percentPattern.MatchString(text) {
		return decimal.Zero, models.Invalid("threshold", "Type a percentage from 0 to 999 with at most two decimals, such as 5 or 2.5.")
	}
	return decimal.NewFromString(text)
}
