package linklist

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/testing/pgtest"
	"shelfmap/models"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const shop = "https://shop.example"

var member = models.Actor{AccountID: "a", Role: models.RoleMember}

func migrate(address string) error {
	db, err := database.Open(address, time.Now)
	if err != nil {
		return err
	}
	defer database.Close(db)
	return database.Migrate(context.Background(), db)
}

func newService(t *testing.T) *Service {
	t.Parallel()
	db, err := database.Open(pgtest.Prepared(t, migrate), time.Now)
	require.NoError(t, err)
	t.Cleanup(func() { database.Close(db) })
	require.NoError(t, db.Create(&models.Account{ID: "a", Plan: models.PlanFree}).Error)
	require.NoError(t, db.Exec("INSERT INTO groups (id, account_id, name, is_default) VALUES ('g', 'a', 'All', true)").Error)
	return New(db, nil, nil)
}

// testList has the same id as its scraper.
type testList struct {
	*Service
	t  *testing.T
	id string
}

func newList(t *testing.T, s *Service) testList {
	id := models.NewID("scr")
	require.NoError(t, s.db.Create(&models.Scraper{ID: id, AccountID: "a", GroupID: "g", URL: shop, Mapping: map[string]string{}, List: models.LinkList{ID: id}}).Error)
	return testList{s, t, id}
}

func linksTo(addresses ...string) (links []Link) {
	for _, address := range addresses {
		links = append(links, Link{URL: address})
	}
	return links
}

// numbered has the shop's first n pages.
func numbered(n int) (links []Link) {
	for i := range n {
		links = append(links, Link{URL: fmt.Sprint(shop, "/", i)})
	}
	return links
}

func feedOf(links []Link) feed {
	return func(offer func([]Link) error) error { return offer(links) }
}

func (l testList) offer(from origin, links []Link) Added {
	added, err := l.add(l.t.Context(), member, l.id, from, func(models.Scraper) (feed, error) { return feedOf(links), nil })
	require.NoError(l.t, err)
	return added
}

// compareWith is the half of Sync that needs no stored sitemap.
func (l testList) compareWith(source []Link, whole bool) (synced Synced) {
	_, err := l.change(l.t.Context(), member, l.id, func(tx database.BulkTx, owner *models.Scraper) error {
		require.NoError(l.t, noteListed(tx, owner.List, feedOf(source)))
		return synced.compare(tx, owner.List, whole)
	})
	require.NoError(l.t, err)
	return synced
}

func (l testList) addresses() (addresses []string) {
	require.NoError(l.t, Filter{}.of(l.db, l.id).Order("position").Pluck("url", &addresses).Error)
	return addresses
}

func TestAListTakesEachPageOfItsShopOnce(t *testing.T) {
	l := newList(t, newService(t))
	added, err := l.Add(t.Context(), member, l.id, linksTo(
		` "SHOP.example/boot#reviews" `, "http://shop.example/boot", shop+"/boot?utm_source=mail", shop+"/boot?size=42", "www.shop.example/hat"))
	require.NoError(t, err)
	require.Equal(t, Added{Added: 3, AlreadyListed: 2, LinkCount: 3, Span: Span{0, 3}}, added)
	stored := []string{shop + "/boot", shop + "/boot?size=42", "https://www.shop.example/hat"}
	require.Equal(t, stored, l.addresses())

	for address, code := range map[string]models.Code{
		"https://other.example/boot": models.CodeLinkHostMismatch, "https://blog.shop.example/": models.CodeLinkHostMismatch, "ftp://shop.example/boot": models.CodeInvalid,
	} {
		_, err := l.Add(t.Context(), member, l.id, linksTo(shop+"/new", address))
		require.Equal(t, code, models.CodeOf(err), address)
		require.ErrorContains(t, err, "links[1].url")
	}
	require.Equal(t, stored, l.addresses(), "one bad typed link refuses them all")
	require.Equal(t, Added{Added: 1, AlreadyListed: 1, SkippedOtherHost: 1, LinkCount: 4, Span: Span{3, 4}},
		l.offer(collected, linksTo("https://other.example/boot", shop+"/boot", shop+"/new")))
}

func TestARemovedLinkStaysOffUntilItIsAskedFor(t *testing.T) {
	l := newList(t, newService(t))
	l.offer(collected, numbered(2))
	for _, typed := range []string{"shop.example/0", "shop.example/unknown"} {
		_, err := l.Remove(t.Context(), member, l.id, []string{typed})
		require.NoError(t, err)
	}
	l.offer(synchronised, numbered(3))
	require.Equal(t, []string{shop + "/1", shop + "/2"}, l.addresses())

	_, err := l.Restore(t.Context(), member, l.id, "")
	require.NoError(t, err, "removing nothing leaves the last removal to restore")
	require.Equal(t, []string{shop + "/0", shop + "/1", shop + "/2"}, l.addresses())
}

func TestManyLinksThatVanishAtOnceAreSpared(t *testing.T) {
	s := newService(t)
	for _, c := range []struct {
		had, left int
		want      Synced
	}{
		{6, 1, Synced{Gone: 5}}, {20, 14, Synced{Gone: 6}}, {19, 13, Synced{Spared: 6}}, {1, 0, Synced{Gone: 1}}, {2, 0, Synced{Spared: 2}},
	} {
		l := newList(t, s)
		l.offer(collected, numbered(c.had))
		require.Equal(t, c.want, l.compareWith(numbered(c.left), true), "%d of %d are left", c.left, c.had)
	}
}

func TestOnlyWholeReadsInARowMarkSparedLinksAsGone(t *testing.T) {
	l := newList(t, newService(t))
	l.offer(collected, numbered(10))
	l.offer(byHand, linksTo(shop+"/typed"))
	require.Equal(t, Synced{Spared: 8}, l.compareWith(numbered(2), true))
	require.Zero(t, l.compareWith(numbered(10), true), "the count starts again")
	for range ConvincingReads - 1 {
		require.Zero(t, l.compareWith(nil, false))
		require.Equal(t, Synced{Spared: 8}, l.compareWith(numbered(2), true))
	}
	require.Equal(t, Synced{Gone: 8}, l.compareWith(numbered(2), true))
	require.Equal(t, Synced{Back: 1}, l.compareWith(numbered(3), true))
}
