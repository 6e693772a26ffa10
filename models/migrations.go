// Package models holds the stored records and the few types that every layer shares.
package models

import "embed"

// Migrations are applied in order at start. A released one is never edited.
//
//go:embed migrations/*.sql
var Migrations embed.FS
