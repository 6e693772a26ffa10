// Package teampages holds the pages about people: the team, invitations, passwords and the account itself.
package teampages

import (
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"shelfmap/internal/app/account"
	"shelfmap/models"
	"shelfmap/views/pages"
	"shelfmap/views/ui"
)

// TeamView is the team's page. Invited is set only in the answer that makes an invitation.
type TeamView struct {
	account.Roster
	Actor     models.Actor
	SendsMail bool
	Form      pages.Form
	Invited   account.Invited
}

// SettingsView is the settings page, with its two forms.
type SettingsView struct {
	Actor              models.Actor
	Balance            models.Money
	Password, Deletion pages.Form
}

var roleWithArticle = map[models.Role]string{models.RoleMember: "a member", models.RoleAdmin: "an admin"}

var mailWords = map[account.MailState]string{
	"":                  "–",
	account.MailQueued:  "Waiting to be sent",
	account.MailSent:    "Sent",
	account.MailFailed:  "Not sent: the mail server did not take it. Tries go on for about a day; or pass the link on yourself.",
	account.MailRefused: "Not sent: the mail server refused it. Check the address, or pass the link on yourself.",
}

func (v TeamView) awaitsMail() bool {
	return slices.ContainsFunc(v.Invitations, func(i models.Invitation) bool { return v.Mails[i.ID] == account.MailQueued })
}

func (v TeamView) admins() (n int) {
	for _, user := range v.Users {
		if user.Role == models.RoleAdmin {
			n++
		}
	}
	return n
}

func currentPassword(name, label string) ui.FieldProps {
	return ui.FieldProps{Name: name, Label: label, Type: "password", Required: true, Attrs: templ.Attributes{"autocomplete": "current-password"}}
}

func newPassword(label string) ui.FieldProps {
	return ui.FieldProps{
		Name: "password", Label: label, Type: "password", Required: true, Hint: fmt.Sprintf("At least %d characters.", account.MinPasswordLength),
		Attrs: templ.Attributes{"autocomplete": "new-password"},
	}
}
