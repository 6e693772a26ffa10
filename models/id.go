package models

import (
	"crypto/rand"
	"strings"
)

// NewID returns an opaque id whose prefix tells a person what it names.
func NewID(prefix string) string {
	return prefix + "_" + strings.ToLower(rand.Text()[:20])
}
