package faults

import (
	"net"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func TestSIGTERMDrains(t *testing.T) {
	t.Parallel()
	server := serve(t, apptest.Migrated(t), "--drain-delay=8s")
	account, products := server.Account("1"), newSlowShop(t, 100*time.Millisecond)
	runID := products.scraper(account, 800)
	held := apptest.NewShop(t, "/robots.txt", "Sitemap: SHOP/all.xml", "/all.xml", apptest.URLSet("/1", "/2"))
	readID, release, answer := account.Scraper(held.URL), held.Hold("/all.xml"), make(chan apptest.Reply, 1)
	go func() { defer close(answer); answer <- account.Harvest(readID, "") }()
	held.AwaitHit("/all.xml")
	account.StartRun(runID)
	apptest.Eventually(t, "the run to begin", func() bool { return products.pageHits.Load() > 0 })

	server.signal(syscall.SIGTERM)
	apptest.Eventually(t, "the readiness check to fail", func() bool { return server.Visitor().Get("/readyz").Status == 503 })
	require.Equal(t, 200, account.Get("/wallet").Status, "it serves on while a load balancer catches up")
	apptest.Eventually(t, "the listener to close", func() bool {
		connection, err := net.Dial("tcp", strings.TrimPrefix(server.URL, "http://"))
		return err != nil || connection.Close() != nil
	})
	require.True(t, server.alive())
	release()
	require.Equal(t, 2, (<-answer).Int())
	require.Zero(t, server.awaitExit())
	require.Zero(t, server.Count("SELECT count(*) FROM wallet_holds"))
	require.Equal(t, 1, server.Count("SELECT count(*) FROM runs WHERE finished_at IS NULL AND succeeded > 0"))

	next := serve(t, server.DatabaseURL)
	require.Equal(t, 800, next.Client(account.FullKey).AwaitRun(runID).ItemsQuantity)
	require.EqualValues(t, 800, products.pageHits.Load(), "no page was fetched twice")
	requireAllGivenBack(t, next.App)
	requireSoundBooks(t, next.App)
}
