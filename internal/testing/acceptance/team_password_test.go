package acceptance

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
	"shelfmap/web"
)

const changedPassword = "another long password"

func signInWith(app *apptest.App, email, password string) *apptest.Visitor {
	visitor := app.Visitor()
	visitor.Post("/sign-in", "email", email, "password", password)
	return visitor
}

func TestTeamPasswordChangeEndsOtherSessions(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	owner := app.Account("1")
	here := owner.SignIn()
	elsewhere := signInWith(app, owner.Email, apptest.Password)
	change := func(current string) apptest.Reply {
		return here.Post("/settings/password", "current", current, "password", changedPassword)
	}
	require.Contains(t, change("wrong").Text("main"), "not your current password")
	require.False(t, isSignedOut(elsewhere))
	require.Contains(t, change(apptest.Password).Text("body"), "Password changed")
	require.False(t, isSignedOut(here))
	require.True(t, isSignedOut(elsewhere))
	require.True(t, isSignedOut(signInWith(app, owner.Email, apptest.Password)))

	for range 10 {
		require.Equal(t, 422, change("wrong").Status)
	}
	require.Equal(t, 429, change(changedPassword).Status)

	elsewhere = signInWith(app, owner.Email, changedPassword)
	require.False(t, isSignedOut(elsewhere))
	here.Post("/settings/sign-out-everywhere")
	require.True(t, isSignedOut(here))
	require.True(t, isSignedOut(elsewhere))
}

func TestTeamPasswordResetWithoutMailUsesTheCommandLine(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	owner := app.Account("1")
	old := owner.SignIn()
	require.Contains(t, app.Visitor().Get("/forgot-password").Text("main"), "shelfmap account password-link")
	link := oneTimePath.FindString(app.Command("account", "password-link", "--email", owner.Email))
	require.Equal(t, "/scrapers", app.Visitor().Post(link, "password", changedPassword).Path)
	require.True(t, isSignedOut(old))
	require.False(t, isSignedOut(signInWith(app, owner.Email, changedPassword)))
	require.Equal(t, 1, web.Main([]string{"account", "password-link", "--email=nobody@example.com", "--database-url=" + app.DatabaseURL}, io.Discard, io.Discard))
}

func TestTeamNewPasswordWorksAtOnceAfterTooManyGuesses(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	owner, visitor := app.Account("1"), app.Visitor()
	owner.SignIn()
	for range 11 {
		visitor.Post("/sign-in", "email", owner.Email, "password", "a wrong guess")
	}
	link := oneTimePath.FindString(app.Command("account", "password-link", "--email", owner.Email))
	require.Equal(t, 429, visitor.Post("/sign-in", "email", owner.Email, "password", apptest.Password).Status, "asking for a link lifts nothing")
	visitor.Post(link, "password", changedPassword)
	require.False(t, isSignedOut(signInWith(app, owner.Email, changedPassword)))
}
