package comparison

import (
	"context"
	"fmt"
	"slices"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/app/changes"
	"shelfmap/internal/platform/calendar"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/internal/platform/mail"
	"shelfmap/models"
)

// MorningHour leaves the runs of the default hour time to end.
const MorningHour = 7

const linesOfEachKind = 15

func nextMorning(now time.Time) *time.Time {
	return calendar.Next(models.StartDaily, models.Schedule{Hour: MorningHour}, now.Location(), now, nil)
}

// section is one kind of news. It counts all of it, and keeps the first lines.
type section struct {
	title string
	count int
	text  []byte
}

func (s *section) add(line, address string) {
	if s.count++; s.count <= linesOfEachKind {
		s.text = fmt.Appendf(s.text, "- %s\n  %s\n", changes.OneLine(line), address)
	}
}

type morningNews struct{ undercut, raised, soldOut, broken section }

// SendMorningMail is the catalogue's step that tells what moved since the last one, once it is due.
func (s *Service) SendMorningMail(ctx context.Context, found models.Catalogue) (more bool, err error) {
	defer errwrap.While("sending the morning mail", &err)
	db := s.DB.WithContext(ctx)
	if found.MorningAt == nil || found.MorningAt.After(db.NowFunc()) {
		return false, nil
	}
	table, err := s.Open(ctx, models.Actor{AccountID: found.AccountID}, Query{Filter: FilterMoved, Sort: SortByGap, Since: found.MorningSince.Format(time.RFC3339Nano)})
	if err != nil {
		return false, err
	}
	// As shown, a trade shop's price without VAT would undercut a dearer one with it.
	if slices.ContainsFunc(table.Rivals, func(rival Shop) bool { return rival.Terms.WithoutVAT != found.Terms.WithoutVAT }) {
		table.Basis = models.BasisNet
	}
	news, err := s.gather(ctx, table)
	if err != nil {
		return false, err
	}
	now := table.market.now
	return false, db.Transaction(func(tx *gorm.DB) error {
		// Another try at the same job finds the time moved on, and sends nothing.
		moved := tx.Exec("UPDATE catalogues SET morning_since = ?, morning_at = ? WHERE account_id = ? AND morning_at = ?", now, nextMorning(now), found.AccountID, found.MorningAt)
		if moved.Error != nil || moved.RowsAffected == 0 {
			return moved.Error
		}
		return s.sendNews(tx, found, news)
	})
}

func (s *Service) gather(ctx context.Context, table *Table) (morningNews, error) {
	news := morningNews{section{title: "Undercut you" + basisNotes[table.Basis]}, section{title: "Raised a price"}, section{title: "Sold out"}, section{title: "Broken shops"}}
	err := table.each(ctx, func(row Row) error {
		for _, offer := range row.Offers {
			news.note(row, offer, table.Catalogue.Currency)
		}
		return nil
	})
	if err != nil {
		return news, err
	}
	var broken []models.Scraper
	err = s.DB.WithContext(ctx).Where("account_id = ? AND health = ? AND NOT disabled", table.Catalogue.AccountID, models.HealthBroken).Order("name").Find(&broken).Error
	if err != nil {
		return news, fmt.Errorf("finding the broken scrapers: %w", err)
	}
	for _, shop := range broken {
		news.broken.add(shop.Name+": "+shop.HealthMessage, s.Mails.BaseURL+"/scrapers/"+shop.ID+"/runs")
	}
	return news, nil
}

func (n *morningNews) note(row Row, offer Offer, currency string) {
	name := models.Shortened(row.Product.Name, 80) + " at " + models.Shortened(offer.Shop, 40)
	cut := offer.Was.Valid && offer.Price.Decimal.LessThan(offer.Was.Decimal)
	switch {
	case offer.Mark == MarkNotInStock && offer.SoldOut:
		n.soldOut.add(name, offer.URL)
	case offer.Mark != "" && offer.Mark != MarkNoRate:
	case (cut || offer.Arrived) && offer.Compared.Valid && offer.Compared.Decimal.LessThan(row.Price.Decimal):
		n.undercut.add(fmt.Sprintf("%s: %s, against your %s", name, changes.Amount(offer.Compared, currency), changes.Amount(row.Price, currency)), offer.URL)
	case offer.Was.Valid && !cut:
		n.raised.add(fmt.Sprintf("%s: %s to %s", name, changes.Amount(offer.Was, offer.Currency), offer.Shown()), offer.URL)
	}
}

func (s *Service) sendNews(tx *gorm.DB, found models.Catalogue, news morningNews) error {
	var text []byte
	for _, part := range []section{news.undercut, news.raised, news.soldOut, news.broken} {
		if part.count > 0 {
			text = fmt.Appendf(text, "%s (%d)\n%s", part.title, part.count, part.text)
			if part.count > linesOfEachKind {
				text = fmt.Appendf(text, "and %d more\n", part.count-linesOfEachKind)
			}
			text = append(text, '\n')
		}
	}
	if len(text) == 0 {
		return nil
	}
	text = fmt.Appendf(text, "See the comparison:\n%[1]s/comparison\n\nSwitch this mail off:\n%[1]s/comparison/settings\n", s.Mails.BaseURL)
	var emails []string
	err := tx.Model(&models.User{}).Where("account_id = ? AND id = ANY(?)", found.AccountID, database.Array(found.MorningRecipients)).Pluck("email", &emails).Error
	if err != nil {
		return fmt.Errorf("finding who gets the morning mail: %w", err)
	}
	for _, email := range emails {
		if err := s.Mails.Send(tx, mail.Message{To: email, Subject: "Your rivals since yesterday", Text: string(text)}); err != nil {
			return err
		}
	}
	return nil
}
