// Package audit keeps the log of what admins and staff do. An event joins the transaction of the thing that it records.
package audit

import (
	"cmp"
	"fmt"

	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// Operator stands for whoever runs a command on the server.
var Operator = models.Actor{Email: "command line", Staff: true}

// Server records what Shelfmap did or found by itself.
func Server(tx *gorm.DB, accountID, format string, args ...any) error {
	return record(tx, models.Actor{Email: "Shelfmap"}, accountID, false, fmt.Sprintf(format, args...))
}

// Admin records what a user did in their own account, such as "Revoked the key Price sheet".
func Admin(tx *gorm.DB, actor models.Actor, format string, args ...any) error {
	return record(tx, actor, actor.AccountID, false, fmt.Sprintf(format, args...))
}

// Staff records what staff did to an account, or saw of it.
func Staff(tx *gorm.DB, actor models.Actor, accountID, format string, args ...any) error {
	return record(tx, actor, accountID, true, fmt.Sprintf(format, args...))
}

func record(tx *gorm.DB, actor models.Actor, accountID string, byStaff bool, action string) error {
	return tx.Create(&models.AuditEvent{
		AccountID: accountID, ActorEmail: cmp.Or(actor.Email, "API key"), ByStaff: byStaff, Action: models.Shortened(models.Storable(action), 1000),
	}).Error
}

// List returns one account's events, or with "" everyone's, newest first.
func List(db *gorm.DB, accountID string, paging models.Paging) (models.Page[models.AuditEvent], error) {
	query := db.Model(&models.AuditEvent{})
	if accountID != "" {
		query = query.Where("account_id = ?", accountID)
	}
	return database.Paginate[models.AuditEvent](query, "id DESC", paging)
}
