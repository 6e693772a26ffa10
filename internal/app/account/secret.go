package account

import (
	"crypto/rand"
	"crypto/sha256"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/bcrypt"

	"shelfmap/models"
)

const (
	// MinPasswordLength is in characters.
	MinPasswordLength = 10
	// bcrypt reads no further.
	maxPasswordBytes = 72
)

// newSecret has 130 random bits, so a fast hash is enough to store it.
func newSecret() string { return strings.ToLower(rand.Text()) }

func digest(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

func (s *Service) hashPassword(password string) (string, error) {
	if utf8.RuneCountInString(password) < MinPasswordLength {
		return "", models.Invalid("password", "Use at least %d characters.", MinPasswordLength)
	}
	if len(password) > maxPasswordBytes {
		return "", models.Invalid("password", "Use at most %d characters; accented ones count double.", maxPasswordBytes)
	}
	hash, err := bcrypt.GenerateFromPassword([]byte(password), s.options.PasswordCost)
	return string(hash), err
}

func (s *Service) passwordMatches(user *models.User, password string) bool {
	if user == nil || user.PasswordHash == "" {
		decoy, _ := s.decoyHash()
		_ = bcrypt.CompareHashAndPassword(decoy, []byte(password))
		return false
	}
	return bcrypt.CompareHashAndPassword([]byte(user.PasswordHash), []byte(password)) == nil
}
