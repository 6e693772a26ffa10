package acceptance

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
	"shelfmap/models"
)

func init() {
	for route, row := range map[string]access{
		"GET /join/:token":                   {needs: anyone, id: "spent"},
		"POST /join/:token":                  {needs: anyone, id: "spent"},
		"GET /forgot-password":               {needs: anyone},
		"POST /forgot-password":              {needs: anyone},
		"GET /team":                          {needs: admin},
		"GET /team/activity":                 {needs: admin},
		"POST /team/invitations":             {needs: admin},
		"POST /team/invitations/:id/revoke":  {needs: admin, id: "{spareInvitation}"},
		"POST /team/users/:id/role":          {needs: admin, id: "{spareUser}", body: "role=admin"},
		"POST /team/users/:id/remove":        {needs: admin, id: "{spareUser}"},
		"GET /settings":                      {needs: member},
		"POST /settings/password":            {needs: member},
		"POST /settings/sign-out-everywhere": {needs: member, signsOut: true},
		"POST /settings/leave":               {needs: member, signsOut: true},
		"GET /settings/data":                 {needs: admin},
		"POST /settings/delete":              {needs: admin},
	} {
		accessTable[route] = row
	}
	moreThings["spareUser"] = func(w *accessWorld) string {
		id := models.NewID("usr")
		w.app.Exec("INSERT INTO users VALUES (?, ?, ?, '', 'member', false, now())", id, w.owner.AccountID, id+"@example.com")
		return id
	}
	moreThings["spareInvitation"] = func(w *accessWorld) string {
		email := models.NewID("guest") + "@example.com"
		inviteByLink(w.roles[admin], email, "member")
		return idByEmail(w.app, "invitations", email)
	}
}

var oneTimePath = regexp.MustCompile(`/(join|setup)/\w+`)

func idByEmail(app *apptest.App, table, email string) (id string) {
	require.NoError(app.T, app.DB.Table(table).Select("id").Where("email = ?", email).Scan(&id).Error)
	require.NotEmpty(app.T, id, email)
	return id
}

func teamUserPath(app *apptest.App, email string) string {
	return "/team/users/" + idByEmail(app, "users", email)
}

func inviteByLink(inviter *apptest.Visitor, email, role string) string {
	reply := inviter.Post("/team/invitations", "email", email, "role", role, "by", "link")
	require.Equal(inviter.App.T, 200, reply.Status, reply.Text("main"))
	return oneTimePath.FindString(reply.Body)
}

func joinTeam(inviter *apptest.Visitor, email, role string) *apptest.Visitor {
	guest := inviter.App.Visitor()
	require.Equal(inviter.App.T, "/scrapers", guest.Post(inviteByLink(inviter, email, role), "password", apptest.Password).Path)
	return guest
}

func isSignedOut(visitor *apptest.Visitor) bool {
	return strings.HasPrefix(visitor.Get("/settings").Path, "/sign-in")
}

func TestTeamInvitationWorksOnceAndNeverMakesStaff(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	owner := app.Account("1", apptest.Staff)
	boss, guest := owner.SignIn(), app.Visitor()
	require.Contains(t, boss.Get("/team").Text("main"), "sends no mail")
	replaced := inviteByLink(boss, "buyer@example.com", "member")
	link := inviteByLink(boss, " Buyer@Example.com ", "admin")
	require.Equal(t, 404, guest.Get(replaced).Status)
	require.NotContains(t, boss.Get("/team").Body, link)
	require.Equal(t, 1, app.Count("SELECT count(*) FROM invitations WHERE hash = sha256(convert_to(?, 'UTF8'))", strings.TrimPrefix(link, "/join/")))

	require.Contains(t, guest.Get(link).Text("main"), owner.Email+" invites you as an admin")
	require.Equal(t, 422, guest.Post(link, "password", "short").Status)
	require.Equal(t, "/scrapers", guest.Post(link, "password", apptest.Password).Path)
	require.Equal(t, 404, app.Visitor().Post(link, "password", apptest.Password).Status)
	require.Equal(t, 1, app.Count("SELECT count(*) FROM users WHERE email = 'buyer@example.com' AND role = 'admin' AND NOT staff AND account_id = ?", owner.AccountID))
	require.Contains(t, guest.Post(teamUserPath(app, owner.Email)+"/remove").Text("body"), "only staff can remove")
	require.Contains(t, boss.Post("/settings/leave").Text("body"), "last support staff")

	revoked, expired := inviteByLink(boss, "sales@example.com", "member"), inviteByLink(boss, "stock@example.com", "member")
	boss.Post("/team/invitations/" + idByEmail(app, "invitations", "sales@example.com") + "/revoke")
	require.Equal(t, 404, guest.Get(revoked).Status)
	app.Exec("UPDATE invitations SET expires_at = now() - interval '1 second'")
	require.Equal(t, 404, guest.Post(expired, "password", apptest.Password).Status)
}

func TestTeamInvitationLeavesExistingUsersAlone(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	owner := app.Account("1")
	boss := owner.SignIn()
	for email, message := range map[string]string{owner.Email: "already in your team", "nonsense": "Enter a mail address"} {
		require.Contains(t, boss.Post("/team/invitations", "email", email, "role", "member").Text("main"), message)
	}
	require.Equal(t, 422, boss.Post("/team/invitations", "email", "late@example.com", "role", "staff").Status)

	link := inviteByLink(boss, "late@example.com", "admin")
	app.Command("account", "create", "--email=late@example.com", "--staff")
	require.Contains(t, app.Visitor().Post(link, "password", apptest.Password).Text("main"), "not the password of late@example.com")
	require.Equal(t, 1, app.Count("SELECT count(*) FROM users WHERE email = 'late@example.com' AND password_hash = ''"))
}

func TestTeamRolesAndRemovalTakeEffectAtOnce(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	owner := app.Account("1")
	boss := owner.SignIn()
	buyer := joinTeam(boss, "buyer@example.com", "member")
	for _, path := range []string{"/settings/leave", teamUserPath(app, owner.Email) + "/role", teamUserPath(app, owner.Email) + "/remove"} {
		require.Contains(t, boss.Post(path, "role", "member").Text("body"), "is the last admin", path)
	}
	path := teamUserPath(app, "buyer@example.com")
	for _, fall := range []string{"/role", "/remove"} {
		boss.Post(path+"/role", "role", "admin")
		kept := inviteByLink(buyer, "again@example.com", "admin")
		boss.Post(path+fall, "role", "member")
		require.Equal(t, 404, app.Visitor().Get(kept).Status, fall)
	}
	require.True(t, isSignedOut(buyer))

	boss.Post("/keys", "name", "Sheet", "access", "read")
	boss.Post("/keys/" + regexp.MustCompile(`key_\w+`).FindString(boss.Get("/keys").Find("tbody form").AttrOr("action", "")) + "/revoke")
	log := boss.Get("/team/activity").Text("tbody")
	for _, event := range []string{"Created the account", "Invited buyer@", "Joined the team", "Changed the role of buyer@", "Removed buyer@", "Created the key Sheet", "Revoked the key Sheet"} {
		require.Contains(t, log, event)
	}
}

func TestTeamKeepsAnAdminWhenTwoRace(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	for round := range 9 {
		owner, email := app.Account("0"), models.NewID("second")+"@example.com"
		first := owner.SignIn()
		second := joinTeam(first, email, "admin")
		paths := [2]string{"/settings/leave", "/settings/leave"}
		if action := []string{"", "/role", "/remove"}[round%3]; action != "" {
			paths = [2]string{teamUserPath(app, email) + action, teamUserPath(app, owner.Email) + action}
		}
		rival := inBackground(func() apptest.Reply { return first.Post(paths[0], "role", "member") })
		require.Less(t, second.Post(paths[1], "role", "member").Status, 500)
		require.Less(t, rival().Status, 500)
		require.Equal(t, 1, app.Count("SELECT count(*) FROM users WHERE role = 'admin' AND account_id = ?", owner.AccountID), paths)
	}
}

func TestTeamPagesInTheBrowser(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, apptest.NewMailbox(t).Start().Flags()...)
	b := apptest.NewBrowser(t)
	b.Open(app.URL + "/sign-in")
	b.Click("Forgot your password?")
	b.See("You get a mail")
	b.Check("forgot password")

	boss := app.Account("5").SignIn()
	joinTeam(boss, "stock@example.com", "member")
	b.SignInAs(boss)
	b.Open(app.URL + "/team")
	b.Fill("Mail address", "buyer@example.com")
	b.Click("Invite")
	b.See("whether the mail to buyer@example.com went out")
	b.See("Sent")
	b.Check("team")
	link := oneTimePath.FindString(b.MustHTML())
	b.Click("Activity")
	b.See("Invited buyer@example.com as member")
	b.Check("team activity")
	b.Click("Settings")
	b.See("is lost")
	b.Check("settings")

	b.Fill("Current password", "a wrong guess")
	b.Fill("New password", changedPassword)
	b.Click("Change password")
	b.See("not your current password")
	apptest.Eventually(t, "the form's own address", func() bool { return b.MustInfo().URL == app.URL+"/settings" })
	b.Click("Leave the team")
	b.Click("Leave")
	b.See("is the last admin")

	known := app.Account("0")
	b.SignInAs(known.SignIn())
	b.Open(app.URL + inviteByLink(boss, known.Email, "member"))
	b.See("This address already has an account")
	b.Check("join with an account")

	b.Open(app.URL + link)
	b.See("but you are signed in as")
	b.Check("join as another")
	b.Click("Sign out and go on")
	b.See("You sign in as buyer@example.com")
	b.Check("join")
	b.Fill("Password", apptest.Password)
	b.Click("Join and sign in")
	b.Click("Settings")
	b.Click("Leave the team")
	b.Click("Leave")
	b.See("You have left the team.")
}
