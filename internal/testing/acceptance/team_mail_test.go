package acceptance

import (
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func mailsSent(app *apptest.App, box *apptest.Mailbox) int {
	apptest.Eventually(app.T, "the mail queue to empty", func() bool {
		return app.Count("SELECT count(*) FROM river_job WHERE kind = 'mail' AND finalized_at IS NULL") == 0
	})
	return box.Count()
}

func TestTeamInvitationMailArrivesAfterAnOutage(t *testing.T) {
	t.Parallel()
	box := apptest.NewMailbox(t)
	app := apptest.Start(t, box.Flags()...)
	boss := app.Account("1").SignIn()
	invite := func() apptest.Reply {
		return boss.Post("/team/invitations", "email", "buyer@example.com", "role", "member", "by", "mail")
	}
	shown := oneTimePath.FindString(invite().Body)
	apptest.Eventually(t, "a failed delivery", func() bool {
		return app.Count("SELECT count(*) FROM river_job WHERE kind = 'mail' AND cardinality(errors) > 0") == 1
	})
	require.Contains(t, box.Start().Await("buyer@example.com").Text, app.URL+shown)
	require.Equal(t, 200, app.Visitor().Get(shown).Status)

	require.Equal(t, []int{200, 200, 429}, []int{invite().Status, invite().Status, invite().Status})
	inviteByLink(boss, "buyer@example.com", "member")
	require.Equal(t, 3, mailsSent(app, box))
}

func TestTeamPasswordResetByMail(t *testing.T) {
	t.Parallel()
	box := apptest.NewMailbox(t).Start()
	app := apptest.Start(t, box.Flags()...)
	owner, visitor := app.Account("1"), app.Visitor()
	old := owner.SignIn()
	ask := func(email string) apptest.Reply { return visitor.Post("/forgot-password", "email", email) }
	for _, status := range []int{200, 200, 200, 429} {
		known, unknown := ask(owner.Email), ask("nobody@example.com")
		require.Equal(t, []int{status, status}, []int{known.Status, unknown.Status})
		require.Equal(t, known.Text("main"), unknown.Text("main"))
	}
	require.Equal(t, 3, mailsSent(app, box))
	require.Equal(t, 3, app.Count("SELECT count(*) FROM setup_links WHERE user_id IS NOT NULL AND expires_at - now() BETWEEN '50 min' AND '1 hour'"))
	require.False(t, isSignedOut(old))

	link := oneTimePath.FindString(box.Await(owner.Email).Text)
	require.Equal(t, "/scrapers", visitor.Post(link, "password", changedPassword).Path)
	require.Equal(t, 404, app.Visitor().Post(link, "password", apptest.Password).Status)
	require.True(t, isSignedOut(old))
}

func TestTeamAdminsGetOneLowBalanceMail(t *testing.T) {
	t.Parallel()
	box := apptest.NewMailbox(t).Start()
	app := apptest.Start(t, box.Flags()...)
	owner, later := app.Account("1"), app.Account("1")
	joinTeam(owner.SignIn(), "buyer@example.com", "member")
	// The second account's mail shows that another sweep has passed over the first.
	for i, account := range []*apptest.Account{owner, later} {
		app.Exec("UPDATE wallets SET low_level = balance + 1 WHERE account_id = ?", account.AccountID)
		app.Another(box.Flags()...)
		require.Equal(t, "Your Shelfmap balance is low", box.Await(account.Email).Subject)
		require.Equal(t, i+1, mailsSent(app, box))
	}
}
