package harvest

import (
	"gorm.io/gorm"

	"shelfmap/internal/app/scraper"
	"shelfmap/models"
)

// Answer is what a caller learns from a harvest. It is stored as JSON for replays, so its tags must stay.
type Answer struct {
	HarvestID    string         `json:"harvestId"`
	Shop         string         `json:"shop"`
	Addresses    int            `json:"addresses"`
	Outcome      models.Outcome `json:"outcome"`
	FilesFetched int            `json:"filesFetched"`
	FilesFailed  int            `json:"filesFailed"`
	FilesPartial int            `json:"filesPartial"`
	Skipped      int            `json:"skipped"`
	Limits       []string       `json:"limits"`
	Cost         models.Money   `json:"cost"`
	Unreadable   bool           `json:"unreadable"`
}

func answerFrom(h models.Harvest) Answer {
	return Answer{
		HarvestID: h.ID, Shop: h.Shop, Addresses: h.Addresses, Outcome: h.Outcome, Limits: h.Limits, Skipped: h.Skipped,
		FilesFetched: h.FilesFetched, FilesFailed: h.FilesFailed, FilesPartial: h.FilesPartial, Cost: h.Cost,
		Unreadable: h.NamedUnreadable,
	}
}

// answerOf gives the stored count when the old entries stayed, with the files of the read that failed to replace them.
func answerOf(db *gorm.DB, h models.Harvest) (Answer, error) {
	if !h.KeptOld {
		return answerFrom(h), nil
	}
	stored, err := storedFor(db, sourceOfHarvest(h))
	if err != nil || stored == nil {
		return Answer{HarvestID: h.ID, Shop: h.Shop, Outcome: models.OutcomeInterrupted}, err
	}
	answer := *stored.answer()
	answer.HarvestID, answer.FilesFetched, answer.FilesFailed = h.ID, h.FilesFetched, h.FilesFailed
	return answer, nil
}

// err is the refusal that an answer stands for, if any.
func (a Answer) err() error {
	switch {
	case a.Outcome == models.OutcomeRefused:
		return scraper.PrivateNetwork(scraper.FieldURL, a.Shop)
	case a.Outcome == models.OutcomeInterrupted:
		return models.Errorf(models.CodeUnavailable, "The read was interrupted on the server. Nothing was charged. Try again.")
	case a.Unreadable && a.Outcome == models.OutcomeBlocked:
		return models.Errorf(models.CodeSitemapUnreachable,
			"%s names a sitemap, but blocks automated visitors from reading it. This read cost %s.", a.Shop, a.Cost)
	case a.Unreadable:
		return models.Errorf(models.CodeSitemapUnreachable,
			"%s names a sitemap, but it could not be read. This read cost %s. Try again later.", a.Shop, a.Cost)
	}
	return nil
}
