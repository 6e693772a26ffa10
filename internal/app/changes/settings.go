package changes

import (
	"context"
	"fmt"
	"strings"

	"gorm.io/gorm"

	"shelfmap/internal/app/audit"
	"shelfmap/internal/app/run"
	"shelfmap/internal/app/scraper"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/internal/platform/secret"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

// MailEnabled reports whether this server can send a digest by mail.
func (s *Service) MailEnabled() bool { return s.mails.Enabled() }

func settingsOf(db *gorm.DB, scraperID string) (settings models.AlertSettings, err error) {
	err = db.Where("scraper_id = ?", scraperID).Find(&settings).Error
	return settings, err
}

// Alerts is a scraper's alert settings, with what they can choose from.
type Alerts struct {
	models.AlertSettings
	Team []models.User
	// Fields are the user's own, which can be watched.
	Fields []string
}

// Alerts returns a scraper's alert settings. Whoever may only read gets neither the webhook's address nor its secret.
func (s *Service) Alerts(ctx context.Context, actor models.Actor, scraperID string) (_ Alerts, err error) {
	defer errwrap.While("loading alert rules", &err)
	db := s.db.WithContext(ctx)
	found, err := scraper.Find(db, actor, scraperID)
	if err != nil {
		return Alerts{}, err
	}
	alerts, err := alertsOf(db, found)
	if actor.ReadOnly {
		alerts.WebhookURL, alerts.WebhookSecret = "", ""
	}
	return alerts, err
}

func alertsOf(db *gorm.DB, owner models.Scraper) (alerts Alerts, err error) {
	if alerts.AlertSettings, err = settingsOf(db, owner.ID); err != nil {
		return alerts, err
	}
	alerts.ScraperID, alerts.Fields = owner.ID, run.OwnFields(owner.Mapping)
	alerts.Team, err = TeamOf(db, owner.AccountID)
	return alerts, err
}

// AlertForm is the settings as they were typed. What is nil stays as it is.
type AlertForm struct {
	Webhook, Threshold        *string
	Mail, Health, MatchedOnly *bool
	// Direction is BOTH, DOWN, UP or NONE, and overrules what Kinds says of prices.
	Direction *string
	// Recipients are mail addresses of the team. With none, the admins get the mail.
	Kinds, Recipients, Watched *[]string
}

// SetAlerts saves the settings. Another webhook gets another secret, so the last receiver cannot sign for it.
func (s *Service) SetAlerts(ctx context.Context, actor models.Actor, scraperID string, form AlertForm) (alerts Alerts, err error) {
	defer errwrap.While("saving alert rules", &err)
	err = s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		locked, err := scraper.Lock(tx, actor, scraperID)
		if err != nil {
			return err
		}
		if alerts, err = alertsOf(tx, locked); err != nil {
			return err
		}
		before := alerts.WebhookURL
		if form.Webhook != nil {
			if alerts.WebhookURL, err = s.parseWebhook(*form.Webhook); err != nil {
				return err
			}
			if alerts.WebhookURL != before || before == "" {
				alerts.WebhookSecret, alerts.TriedAt, alerts.Failure = "whsec_"+secret.New(), nil, ""
			}
		}
		if err := alerts.applyRules(form); err != nil {
			return err
		}
		if err := tx.Save(&alerts.AlertSettings).Error; err != nil || alerts.WebhookURL == before {
			return err
		}
		return noteWebhookSetter(tx, actor, locked.Name, alerts.AlertSettings)
	})
	return alerts, err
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
