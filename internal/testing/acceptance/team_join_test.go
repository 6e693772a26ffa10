package acceptance

import (
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func TestTeamLinksDoNotSwitchUserUnasked(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	owner := app.Account("1")
	boss := owner.SignIn()
	link := inviteByLink(boss, "buyer@example.com", "member")
	require.Contains(t, boss.Post(link, "password", apptest.Password).Text("main"), "you are signed in as "+owner.Email)
	require.Contains(t, boss.Get(oneTimePath.FindString(app.Account("0").SetupURL)).Text("main"), "You are signed in as "+owner.Email)
	require.Equal(t, link, boss.Post("/sign-out", "next", link).Path)
	require.Equal(t, "/scrapers", boss.Post(link, "password", apptest.Password).Path)
}

func TestTeamInviteeWhoHasSignedUpCanJoin(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, "--open-signup")
	owner := app.Account("1")
	boss := owner.SignIn()
	inTeam := func(email string) bool {
		return app.Count("SELECT count(*) FROM users WHERE email = ? AND role = 'member' AND account_id = ?", email, owner.AccountID) == 1
	}

	link, eager := inviteByLink(boss, "eager@example.com", "member"), app.Visitor()
	eager.Post("/sign-up", "email", "eager@example.com", "password", changedPassword)
	require.Equal(t, 422, app.Visitor().Post(link, "password", apptest.Password).Status, "the link alone takes over nobody")
	require.Equal(t, "/scrapers", eager.Post(link, "password", changedPassword).Path)
	require.True(t, inTeam("eager@example.com"))
	require.Equal(t, 1, app.Count("SELECT count(*) FROM accounts"), "the unused account is closed")
	require.False(t, isSignedOut(signInWith(app, "eager@example.com", changedPassword)))

	busy := app.Account("3")
	alone := busy.SignIn()
	link = inviteByLink(boss, busy.Email, "member")
	join := func() apptest.Reply { return app.Visitor().Post(link, "password", apptest.Password) }
	require.Contains(t, join().Text("main"), "holds work or money")
	joinTeam(alone, "heir@example.com", "member")
	require.Contains(t, join().Text("main"), "is the last admin")
	alone.Post(teamUserPath(app, "heir@example.com")+"/role", "role", "admin")
	require.Equal(t, "/scrapers", join().Path)
	require.True(t, inTeam(busy.Email))
	require.True(t, isSignedOut(alone))
	require.Equal(t, 3*euro, busy.Balance())

	operator := app.Account("0", apptest.Staff)
	operator.SignIn()
	link = inviteByLink(boss, operator.Email, "member")
	require.Contains(t, join().Text("main"), "staff cannot change teams")
}

func TestTeamWebhookStopsWhenItsSetterGoes(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	owner, shop := app.Account("1"), smallShop(t)
	boss := owner.SignIn()
	buyer := joinTeam(boss, "buyer@example.com", "member")
	theirs, ours := "/scrapers/"+owner.Scraper(shop.URL)+"/alerts", "/scrapers/"+owner.Scraper(shop.URL)+"/alerts"
	buyer.Post(theirs, "webhook", shop.URL+"/theirs")
	boss.Post(ours, "webhook", shop.URL+"/ours")
	// Saving another setting does not make a webhook one's own.
	boss.Post(theirs, "webhook", shop.URL+"/theirs", "threshold", "5")
	buyer.Post(ours, "webhook", shop.URL+"/ours", "threshold", "5")

	boss.Post(teamUserPath(app, "buyer@example.com") + "/remove")
	require.NotContains(t, boss.Get(theirs).Body, "/theirs")
	require.Contains(t, boss.Get(theirs).Text("main"), "buyer@example.com set it")
	require.Contains(t, boss.Get(ours).Body, shop.URL+"/ours")
	log := boss.Get("/team/activity").Text("tbody")
	require.Regexp(t, `buyer@example.com ?Set the webhook`, log)
	require.Contains(t, log, "Stopped the webhook")
	require.NotContains(t, log, "/theirs")

	require.NotContains(t, boss.Get("/team").Text("main"), "not known who set")
	app.Exec("UPDATE alert_settings SET webhook_set_by = NULL")
	require.Contains(t, boss.Get("/team").Text("main"), "not known who set")
}
