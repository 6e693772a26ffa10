package web

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"gorm.io/gorm"

	"shelfmap/internal/app/account"
	"shelfmap/internal/app/wallet"
	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

type accountCreateCommand struct {
	Email  string      `required:"" help:"Mail address of the account's admin."`
	Credit euroSum     `default:"0" help:"Euros to open the wallet with."`
	Plan   models.Plan `default:"free" enum:"free,subscription" help:"free or subscription."`
	Staff  bool        `help:"Make the admin support staff too."`
	JSON   bool        `name:"json" help:"Print the result as JSON."`
	DatabaseSettings
}

// euroSum is a flag that can run into thousands, so 1.000 is refused as unclear.
type euroSum models.Money

func (s *euroSum) UnmarshalText(typed []byte) error {
	amount, err := models.ParseSum(string(typed))
	*s = euroSum(amount)
	return err
}

func (c *accountCreateCommand) Run(ctx context.Context, term console) error {
	return c.with(ctx, func(db *gorm.DB) error {
		base, err := lastServerAddress(ctx, db)
		if err != nil {
			return err
		}
		created, err := operatorAccounts(db).Create(ctx, account.NewAccount{Email: c.Email, Credit: models.Money(c.Credit), Plan: c.Plan, Staff: c.Staff})
		if err != nil {
			return err
		}
		setupURL := base + account.SetupPath(created.SetupToken)
		if c.JSON {
			return json.NewEncoder(term.out).Encode(map[string]string{
				"accountId": created.AccountID, "fullKey": created.FullKey, "readKey": created.ReadKey, "setupUrl": setupURL,
			})
		}
		_, err = fmt.Fprintf(term.out, "Account:   %s\nFull key:  %s\nRead key:  %s\nChoose a password at %s\nThe keys and the link are not shown again.\n",
			created.AccountID, created.FullKey, created.ReadKey, setupURL)
		return err
	})
}

// operatorAccounts serves commands, which neither charge for pages nor take passwords.
func operatorAccounts(db *gorm.DB) *account.Service {
	return account.New(db, wallet.New(db, nil), account.Options{})
}

const serverAddressNote = "server address"

// lastServerAddress lets a command print links that work, whatever flags the server was given.
func lastServerAddress(ctx context.Context, db *gorm.DB) (string, error) {
	base, err := database.Note(ctx, db, serverAddressNote)
	return cmp.Or(base, "http://127.0.0.1:3000"), err
}
