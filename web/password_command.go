package web

import (
	"context"
	"fmt"

	"gorm.io/gorm"

	"shelfmap/internal/app/account"
)

type passwordLinkCommand struct {
	Email string `required:"" help:"The mail address that the user signs in with."`

	DatabaseSettings
}

func (c *passwordLinkCommand) Run(ctx context.Context, term console) error {
	return c.with(ctx, func(db *gorm.DB) error {
		base, err := lastServerAddress(ctx, db)
		if err != nil {
			return err
		}
		token, err := operatorAccounts(db).PasswordLink(ctx, c.Email)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(term.out, "Choose a new password at %s\nThe link works once, for 24 hours.\n", base+account.SetupPath(token))
		return err
	})
}
