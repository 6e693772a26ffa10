package changes

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/shopspring/decimal"
	"gorm.io/gorm"

	"shelfmap/internal/platform/mail"
	"shelfmap/models"
)

// A digest counts every change, but lists only so many of each kind.
const (
	mailedOfEachKind = 10
	postedOfEachKind = 100
)

// Alert names the changes that one digest tells of. Queued jobs hold it as JSON, so its tags must stay.
type Alert struct {
	ScraperID string          `json:"scraperId"`
	RunID     string          `json:"runId"`
	After     int             `json:"after"`
	Through   int             `json:"through"`
	Threshold decimal.Decimal `json:"threshold"`
}

// changes holds the exact move against the threshold, not the rounded percent.
func (a Alert) changes(db *gorm.DB) *gorm.DB {
	return db.Model(&models.Change{}).Where("run_id = ? AND number > ? AND number <= ?", a.RunID, a.After, a.Through).
		Where("kind NOT IN ('PRICE_UP', 'PRICE_DOWN') OR abs(price - old_price) * 100 >= ? * old_price", a.Threshold)
}

type digest struct {
	scraperName, link string
	counts            Counts
	listed            []models.Change
}

func (s *Service) digestOf(db *gorm.DB, alert Alert, ofEachKind int) (d digest, err error) {
	d.link = s.mails.BaseURL + "/scrapers/" + alert.ScraperID + "/changes?run=" + alert.RunID
	if err := db.Raw("SELECT name FROM scrapers WHERE id = ?", alert.ScraperID).Scan(&d.scraperName).Error; err != nil {
		return d, err
	}
	if d.counts, err = countKinds(alert.changes(db)); err != nil {
		return d, err
	}
	ranked := alert.changes(db).Select("*, row_number() OVER (PARTITION BY kind ORDER BY number) AS place")
	err = db.Raw("SELECT * FROM (?) ranked WHERE place <= ? ORDER BY number", ranked, ofEachKind).Scan(&d.listed).Error
	return d, err
}

// alert tells of the run's changes after the one numbered told, in the transaction that found them.
func (s *Service) alert(tx *gorm.DB, run models.Run, told int) error {
	settings, err := settingsOf(tx, *run.ScraperID)
	if err != nil || !settings.Mail && settings.WebhookURL == "" {
		return err
	}
	alert := Alert{ScraperID: settings.ScraperID, RunID: run.ID, After: told, Threshold: settings.Threshold}
	if alert.Through, err = lastNumber(tx, run.ID); err != nil {
		return err
	}
	d, err := s.digestOf(tx, alert, mailedOfEachKind)
	if err != nil || len(d.listed) == 0 {
		return err
	}
	if settings.Mail {
		if err := s.mailAdmins(tx, run.AccountID, d); err != nil {
			return err
		}
	}
	if settings.WebhookURL == "" {
		return nil
	}
	return s.queue.EnqueueWebhook(tx, alert)
}

func (s *Service) mailAdmins(tx *gorm.DB, accountID string, d digest) error {
	var admins []string
	if err := tx.Model(&models.User{}).Where("account_id = ? AND role = ?", accountID, models.RoleAdmin).Pluck("email", &admins).Error; err != nil {
		return err
	}
	for _, admin := range admins {
		if err := s.mails.Send(tx, mail.Message{To: admin, Subject: d.subject(), Text: d.text()}); err != nil {
			return err
		}
	}
	return nil
}

func (d digest) subject() string {
	if d.counts.Total() == 1 {
		return "1 change in " + oneLine(d.scraperName)
	}
	return fmt.Sprint(d.counts.Total(), " changes in ", oneLine(d.scraperName))
}

func (d digest) text() string {
	text := []byte(d.subject() + "\n")
	for _, kind := range models.ChangeKinds {
		count := d.counts[kind]
		if count > 0 {
			text = fmt.Appendf(text, "\n%s (%d)\n", kind.Label(), count)
		}
		for _, change := range d.listed {
			if change.Kind == kind {
				text = fmt.Appendf(text, "- %s\n  %s\n", oneLine(cmp.Or(change.Name, "No name"))+prices(change), change.URL)
			}
		}
		if count > mailedOfEachKind {
			text = fmt.Appendf(text, "and %d more\n", count-mailedOfEachKind)
		}
	}
	return string(text) + "\nSee every change, or switch these mails off:\n" + d.link + "\n"
}

func prices(c models.Change) string {
	before, now := Amount(c.OldPrice, c.Currency), Amount(c.Price, c.Currency)
	switch {
	case c.Percent.Valid:
		return fmt.Sprintf(": %s to %s (%s)", before, now, Percent(c.Percent))
	case before != "" && now != "":
		return ": " + before + " to " + now
	case now != "":
		return ": " + now
	}
	return ""
}

// oneLine keeps a shop's text from posing as lines of the mail.
func oneLine(text string) string {
	return models.Shortened(strings.Join(strings.Fields(text), " "), 200)
}
