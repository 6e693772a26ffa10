package harvest

import "gorm.io/gorm"

// BeforeErasure keeps the account's harvests from starting or ending until the transaction is over.
func BeforeErasure(tx *gorm.DB, accountID string) error { return lockAccount(tx, accountID) }
