package web

import (
	"context"
	"fmt"

	"gorm.io/gorm"

	"shelfmap/internal/app/harvest"
)

type purgeCommand struct {
	DatabaseSettings
}

func (c *purgeCommand) Run(ctx context.Context, term console) error {
	return c.with(ctx, func(db *gorm.DB) error {
		wiped, err := harvest.PurgeNow(ctx, db)
		if err != nil {
			return err
		}
		fmt.Fprintf(term.out, "Sets of sitemap entries wiped: %d\n", wiped)
		return operatorAccounts(db).ForgetExpired(ctx)
	})
}
