package account

import (
	"context"
	"fmt"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"shelfmap/internal/app/audit"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/mail"
	"shelfmap/models"
)

const invitationLife = 7 * 24 * time.Hour

var errInvitationSpent = models.Errorf(models.CodeNotFound, "This invitation has been used, was revoked or has run out. Sign in, or ask for a new one.")

// Invitee is whom to invite, and how.
type Invitee struct {
	Email  string
	Role   models.Role
	ByMail bool
}

// Invited holds an invitation's link, which cannot be shown again.
type Invited struct {
	Email, Link string
	Mailed      bool
}

// Invite makes a link to join the account. It replaces an earlier one for the same address.
func (t *Team) Invite(ctx context.Context, actor models.Actor, invitee Invitee) (Invited, error) {
	invitee, err := t.checkedInvitee(ctx, actor, invitee)
	if err != nil {
		return Invited{}, err
	}
	token := newSecret()
	invited := Invited{Email: invitee.Email, Link: t.mails.BaseURL + "/join/" + token, Mailed: invitee.ByMail}
	return invited, t.administer(ctx, actor, func(tx *gorm.DB) error {
		if err := storeInvitation(tx, actor, invitee, token); err != nil || !invited.Mailed {
			return err
		}
		return t.mails.Send(tx, mail.Message{To: invited.Email, SenderID: actor.AccountID, Subject: "You are invited to a team on Shelfmap", Text: fmt.Sprintf(
			"%s invites you to their team on Shelfmap, which collects names, prices and stock from shops.\n\n"+
				"Choose a password to join:\n%s\n\nThe link works once, for 7 days. If you did not expect it, ignore this mail.\n", actor.Email, invited.Link)})
	})
}

func (t *Team) checkedInvitee(ctx context.Context, actor models.Actor, invitee Invitee) (_ Invitee, err error) {
	if err := mayRestructure(actor); err != nil {
		return invitee, err
	}
	if invitee.Email, err = checkedEmail(invitee.Email); err != nil {
		return invitee, err
	}
	if err := checkRole(invitee.Role); err != nil {
		return invitee, err
	}
	allowances := []allowance{{"invite from " + actor.AccountID, 30}}
	if invitee.ByMail = invitee.ByMail && t.SendsMail(); invitee.ByMail {
		allowances = append(allowances, allowance{"invite " + invitee.Email, 3})
	}
	return invitee, t.attempt(ctx, allowances...)
}

// mayRestructure refuses all but the admins of an account that is not suspended.
func mayRestructure(actor models.Actor) error {
	if err := actor.MayAdminister(); err != nil {
		return err
	}
	return actor.MayChange()
}

func storeInvitation(tx *gorm.DB, actor models.Actor, invitee Invitee, token string) error {
	if err := refuseKnownAddress(tx, actor, invitee.Email); err != nil {
		return err
	}
	if err := tx.Where("account_id = ? AND email = ?", actor.AccountID, invitee.Email).Delete(&models.Invitation{}).Error; err != nil {
		return err
	}
	err := tx.Create(&models.Invitation{
		ID: models.NewID("inv"), AccountID: actor.AccountID, InvitedBy: actor.UserID, Email: invitee.Email, Role: invitee.Role,
		Hash: digest(token), ExpiresAt: tx.NowFunc().Add(invitationLife),
	}).Error
	if err != nil {
		return err
	}
	return audit.Admin(tx, actor, "Invited %s as %s", invitee.Email, invitee.Role)
}

func refuseKnownAddress(tx *gorm.DB, actor models.Actor, email string) error {
	user, err := userByEmail(tx, email)
	switch {
	case user == nil:
		return err
	case user.AccountID == actor.AccountID:
		return models.Invalid("email", "This person is already in your team.")
	default:
		return models.Invalid("email", "This mail address already has an account, and can be in only one. Invite another address, or ask them to leave their team first.")
	}
}

// RevokeInvitation ends a link at once.
func (t *Team) RevokeInvitation(ctx context.Context, actor models.Actor, id string) error {
	return t.administer(ctx, actor, func(tx *gorm.DB) error {
		var invitation models.Invitation
		err := database.Changed(tx.Clauses(clause.Returning{}).Where("id = ? AND account_id = ?", id, actor.AccountID).Delete(&invitation), errInvitationSpent)
		if err != nil {
			return err
		}
		return audit.Admin(tx, actor, "Revoked the invitation of %s", invitation.Email)
	})
}

// Offer is what the holder of an invitation is told.
type Offer struct {
	AccountID, Email, From string
	Role                   models.Role
}

// Offer looks at an invitation without spending it.
func (t *Team) Offer(ctx context.Context, token string) (Offer, error) {
	return database.One[Offer](t.db.WithContext(ctx).Table("invitations i").Select(`i.account_id, i.email, i.role, users.email AS "from"`).
		Joins("JOIN users ON users.id = invited_by").Where("hash = ? AND expires_at > ?", digest(token), t.db.NowFunc()), errInvitationSpent)
}

// Join spends an invitation and returns a session token. It only ever adds a user, and never one who is staff.
func (t *Team) Join(ctx context.Context, token, password string) (string, error) {
	offer, err := t.Offer(ctx, token)
	if err != nil {
		return "", err
	}
	return t.signInAfter(ctx, password, func(tx *gorm.DB, passwordHash string) (models.User, error) {
		user := models.User{AccountID: offer.AccountID, Email: offer.Email, PasswordHash: passwordHash, Role: offer.Role}
		if err := lockTeam(tx, user.AccountID); err != nil {
			return user, err
		}
		if err := database.Changed(tx.Where("hash = ?", digest(token)).Delete(&models.Invitation{}), errInvitationSpent); err != nil {
			return user, err
		}
		if err := addUser(tx, &user); err != nil {
			return user, err
		}
		return user, audit.Admin(tx, models.Actor{AccountID: user.AccountID, Email: user.Email}, "Joined the team as %s", user.Role)
	})
}
