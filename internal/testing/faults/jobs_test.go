package faults

import (
	"net"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func TestAKilledWorkersMailIsSentByAnother(t *testing.T) {
	t.Parallel()
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer silent.Close()
	stuck := serve(t, apptest.Migrated(t), "--smtp-url=smtp://"+silent.Addr().String()+"?tls=off", "--mail-from=shelfmap@example.com")
	account := stuck.Account("0")
	stuck.Visitor().Post("/forgot-password", "email", account.Email)
	apptest.Eventually(t, "the delivery to begin", func() bool { return stuck.Count("SELECT count(*) FROM river_job WHERE state = 'running'") == 1 })
	stuck.kill()

	box := apptest.NewMailbox(t).Start()
	other := serve(t, stuck.DatabaseURL, box.Flags()...)
	secret := regexp.MustCompile(`/setup/(\w+)`).FindStringSubmatch(box.Await(account.Email).Text)
	require.NotNil(t, secret)
	require.Zero(t, other.Count("SELECT count(*) FROM river_job WHERE strpos(args::text, ?) > 0", secret[1]))
}

func TestACrawlThatKeepsKillingItsWorkerIsGivenUp(t *testing.T) {
	t.Parallel()
	server, shop := serve(t, apptest.Migrated(t)), apptest.NewShop(t, "/", "<h1>Home</h1>")
	shop.Hold("/")
	account := server.Account("1")
	id := account.Send("POST", "/v1/crawl", object{"url": shop.URL}).Object()["id"].(string)
	for claim := 1; claim <= 5; claim++ {
		apptest.Eventually(t, "the next try", func() bool { return shop.Hits("/") == claim })
		server.kill()
		server.Exec("UPDATE page_jobs SET leased_until = now()") // spares the wait for its lease
		server = serve(t, server.DatabaseURL)
	}
	apptest.Eventually(t, "the crawl to fail", func() bool {
		return server.Client(account.FullKey).Send("GET", "/v1/crawl/"+id, nil).Object()["status"] == "failed"
	})
	require.Equal(t, []int{5, euro}, []int{shop.Hits("/"), server.Client(account.FullKey).Balance()})
}
