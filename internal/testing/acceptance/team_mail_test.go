package acceptance

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
	"shelfmap/internal/testing/pgtest"
)

func mailsSent(app *apptest.App, box *apptest.Mailbox) int {
	apptest.Eventually(app.T, "the mail queue to empty", func() bool {
		return app.Count("SELECT count(*) FROM river_job WHERE kind IN ('mail', 'link_mail') AND finalized_at IS NULL") == 0
	})
	return box.Count()
}

func requireNoLinkInTheQueue(app *apptest.App) {
	require.Zero(app.T, app.Count(`SELECT count(*) FROM river_job job WHERE job::text ~ '/(join|setup)/\w'`))
}

func TestTeamMailQueuedByAnEarlierReleaseLosesItsSecretAndGoesOut(t *testing.T) {
	t.Parallel()
	const secret = "abcdefghijklmnopqrstuvwxyz"
	dump, err := os.ReadFile("testdata/release-2.sql")
	require.NoError(t, err)
	url := pgtest.Empty(t)
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), string(dump)+`; SET search_path = public;
		INSERT INTO setup_links SELECT sha256('`+secret+`'), id, now() + '1 hour' FROM users WHERE email = 'admin@example.com';
		INSERT INTO invitations SELECT 'inv_old', account_id, id, 'late@example.com', 'member', sha256('`+secret+`'), now(), now() + '1 day'
			FROM users WHERE email = 'admin@example.com';
		INSERT INTO river_job (kind, max_attempts, args) SELECT 'mail', 14, jsonb_build_object('to', address, 'subject', subject, 'text', text) FROM (VALUES
			('admin@example.com', 'Choose a new Shelfmap password', E'Here:\nhttp://shelfmap.example/setup/`+secret+`\n\nIt works once.'),
			('late@example.com', 'You are invited to a team on Shelfmap', E'Here:\nhttp://shelfmap.example/join/`+secret+`\n\nIt works once.'),
			('plain@example.com', 'Your Shelfmap balance is low', 'Top up.')) queued (address, subject, text)`)
	require.NoError(t, err)

	box := apptest.NewMailbox(t).Start()
	app := apptest.StartOn(t, url, clockwork.NewRealClock(), box.Flags()...)
	requireNoLinkInTheQueue(app)
	require.Contains(t, box.Await("plain@example.com").Text, "Top up.")
	for _, address := range []string{"admin@example.com", "late@example.com"} {
		link := oneTimePath.FindString(box.Await(address).Text)
		require.NotContains(t, link, secret)
		require.Equal(t, "/scrapers", app.Visitor().Post(link, "password", changedPassword).Path, address)
	}
}

func TestTeamInvitationThatTheMailServerRefusesSaysSo(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		fmt.Fprint(conn, "220 ready\r\n")
		for lines := bufio.NewScanner(conn); lines.Scan(); {
			if strings.HasPrefix(lines.Text(), "RCPT") {
				fmt.Fprint(conn, "550 no such user\r\n")
			} else {
				fmt.Fprint(conn, "250 ok\r\n")
			}
		}
	}()
	app := apptest.Start(t, "--smtp-url=smtp://"+listener.Addr().String()+"?tls=off", "--mail-from=shelfmap@example.com")
	boss := app.Account("1").SignIn()
	boss.Post("/team/invitations", "email", "typo@example.com", "role", "member", "by", "mail")
	apptest.Eventually(t, "the tries to end", func() bool { return app.Count("SELECT count(*) FROM river_job WHERE state = 'cancelled'") == 1 })
	require.Contains(t, boss.Get("/team").Text("#invitations"), "the mail server refused it")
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
		return app.Count("SELECT count(*) FROM river_job WHERE kind = 'link_mail' AND cardinality(errors) > 0") == 1
	})
	require.Contains(t, boss.Get("/team").Text("#invitations"), "Not sent")
	requireNoLinkInTheQueue(app)
	mailed := oneTimePath.FindString(box.Start().Await("buyer@example.com").Text)
	mailsSent(app, box)
	require.Contains(t, boss.Get("/team").Text("#invitations"), "Sent")
	require.Equal(t, []int{200, 200}, []int{app.Visitor().Get(shown).Status, app.Visitor().Get(mailed).Status})

	for _, status := range []int{200, 200, 429} {
		require.Equal(t, status, invite().Status)
		mailsSent(app, box)
	}
	require.Equal(t, 404, app.Visitor().Get(mailed).Status, "a replaced invitation")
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
	requireNoLinkInTheQueue(app)
	require.Zero(t, app.Count("SELECT count(*) FROM setup_links WHERE user_id IS NOT NULL AND expires_at - now() NOT BETWEEN '50 min' AND '1 hour'"))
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
