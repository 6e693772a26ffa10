package account

import (
	"context"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/internal/platform/secret"
	"shelfmap/models"
)

const setupLinkLife = 7 * 24 * time.Hour

var errLinkSpent = models.Errorf(models.CodeNotFound, "This link has been used or has run out. Sign in, or ask for a new one.")

// SetupPath is the page at which a set-up link is used.
func SetupPath(token string) string { return "/setup/" + token }

// HasUsers reports whether anyone has been set up yet.
func (s *Service) HasUsers(ctx context.Context) (_ bool, err error) {
	defer errwrap.While("looking for any user", &err)
	return hasUsers(s.db.WithContext(ctx))
}

func hasUsers(db *gorm.DB) (bool, error) {
	var exists bool
	err := db.Raw("SELECT EXISTS (SELECT FROM users)").Scan(&exists).Error
	return exists, err
}

// FirstAdminLink returns the token that makes the first admin, or "" once there is a user.
func (s *Service) FirstAdminLink(ctx context.Context) (_ string, err error) {
	defer errwrap.While("making the first admin's link", &err)
	if exists, err := s.HasUsers(ctx); exists || err != nil {
		return "", err
	}
	return issueSetupLink(s.db.WithContext(ctx), nil, setupLinkLife)
}

func issueSetupLink(db *gorm.DB, userID *string, life time.Duration) (string, error) {
	token := secret.New()
	return token, db.Create(&models.SetupLink{Hash: secret.Hash(token), UserID: userID, ExpiresAt: db.NowFunc().Add(life)}).Error
}

// SetupLinkEmail returns whose password a link sets, and "" for the first admin's link.
func (s *Service) SetupLinkEmail(ctx context.Context, token string) (_ string, err error) {
	defer errwrap.While("reading a set-up link", &err)
	user, err := setupLinkUser(s.db.WithContext(ctx), token)
	return user.Email, err
}

func setupLinkUser(db *gorm.DB, token string) (models.User, error) {
	link, err := database.One[models.SetupLink](db.Where("hash = ? AND expires_at > ?", secret.Hash(token), db.NowFunc()), errLinkSpent)
	if err != nil {
		return models.User{}, err
	}
	if link.UserID == nil {
		// The link stands in a log for a week, and must not outlive the need for it.
		staff, err := database.Optional[models.User](db.Where("staff"))
		if staff != nil {
			return models.User{}, errLinkSpent
		}
		return models.User{}, err
	}
	return database.One[models.User](db.Where("id = ?", *link.UserID), errLinkSpent)
}

// UseSetupLink spends a link and returns a session token. The first admin is also staff, being the operator.
func (s *Service) UseSetupLink(ctx context.Context, token string, input Credentials) (_ string, err error) {
	defer errwrap.While("using a set-up link", &err)
	if _, err := s.SetupLinkEmail(ctx, token); err != nil {
		return "", err
	}
	return s.signInAfter(ctx, input.Password, func(tx *gorm.DB, passwordHash string) (models.User, error) {
		if err := database.Lock(tx, "setup links"); err != nil {
			return models.User{}, err
		}
		user, err := setupLinkUser(tx, token)
		if err != nil {
			return user, err
		}
		if user.ID != "" {
			return user, setPassword(tx, user.ID, passwordHash)
		}
		// Each start prints a link of its own; the first one used ends them all.
		if err := tx.Where("user_id IS NULL").Delete(&models.SetupLink{}).Error; err != nil {
			return user, err
		}
		return s.open(tx, NewAccount{Email: input.Email, Credit: s.options.WelcomeCredit, Plan: models.PlanFree, Staff: true}, passwordHash)
	})
}

// setPassword also ends every session, link and connection that the old password's holder may have, and the connections' feeds.
func setPassword(tx *gorm.DB, userID, passwordHash string) error {
	return tx.Exec(`
		WITH sessions AS (DELETE FROM sessions WHERE user_id = @user),
		     links AS (DELETE FROM setup_links WHERE user_id = @user),
		     feeds AS (DELETE FROM sheet_feeds WHERE connection_id IN (SELECT id FROM connections WHERE user_id = @user)),
		     connections AS (DELETE FROM connections WHERE user_id = @user)
		UPDATE users SET password_hash = @hash WHERE id = @user`, map[string]any{"user": userID, "hash": passwordHash}).Error
}
