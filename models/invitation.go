package models

import "time"

// Invitation lets the holder of its link join an account once, under one mail address.
type Invitation struct {
	ID        string
	AccountID string
	InvitedBy string
	Email     string
	Role      Role
	Hash      []byte
	CreatedAt time.Time
	ExpiresAt time.Time
}
