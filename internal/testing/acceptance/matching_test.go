package acceptance

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/stretchr/testify/require"

	"shelfmap/handlers/wire"
	"shelfmap/internal/app/catalogue"
	"shelfmap/internal/app/matching"
	"shelfmap/internal/testing/apptest"
	"shelfmap/models"
)

func init() {
	accessTable["GET /catalogue/matches"] = access{needs: member}
	accessTable["GET /catalogue/product"] = access{needs: member, body: "sku={sku}&search=moss"}
	accessTable["POST /catalogue/matches"] = access{needs: member, body: "sku={sku}&offer={offer}"}
	accessTable["POST /catalogue/matches/:id"] = access{needs: member, id: "{match}", body: "state=REJECTED"}
	accessTable["GET "+api+"/catalogue/matches"] = access{needs: readKey}
	accessTable["GET "+api+"/catalogue/offers"] = access{needs: readKey, body: "search=moss"}
	accessTable["POST "+api+"/catalogue/matches"] = access{needs: fullKey, body: `{"sku":"{sku}","offerId":{offer}}`}
	accessTable["PUT "+api+"/catalogue/matches/:id"] = access{needs: fullKey, id: "{match}", body: `{"state":"MATCHED"}`}
	accessTable["DELETE "+api+"/catalogue/matches/:id/decision"] = access{needs: fullKey, id: "{match}"}
	match := func(w *accessWorld) wire.Match {
		if len(matchesOf(w.owner, "")) == 0 {
			addProducts(w.owner, "kettle", "1")
			newRival(w.owner, "North", "kettle", "2,EUR,InStock")
			awaitStandings(w.owner)
		}
		return matchesOf(w.owner, "")[0]
	}
	moreThings["match"] = func(w *accessWorld) string { return match(w).ID }
	moreThings["offer"] = func(w *accessWorld) string { return fmt.Sprint(match(w).Offer.ID) }
}

func matchesOf(account *apptest.Account, query string) []wire.Match {
	return apptest.As[wire.Page[wire.Match]](account.Reader.Get("/catalogue/matches?" + query)).Content
}

// matchLines leaves out the suggestions of another ware, which are the matcher's affair.
func matchLines(account *apptest.Account) string {
	var lines []string
	for _, match := range matchesOf(account, "") {
		if match.State != models.Suggested || strings.HasSuffix(match.URL, match.SKU) {
			lines = append(lines, match.SKU+" "+string(match.State))
		}
	}
	return strings.Join(lines, ", ")
}

func decideMatch(account *apptest.Account, id, state string) {
	require.Equal(account.App.T, state, account.Call("PUT", "/catalogue/matches/"+id, object{"state": state}).Object()["state"])
}

func TestMatchesFollowRunsAndDecisionsLast(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account := app.Account("1")
	north := newRival(account, "North", "kettle", "105,EUR,InStock", "toaster", "70,EUR,InStock")
	addProducts(account, "kettle", "100", "toaster", "80")
	settled := func(want string) {
		t.Helper()
		awaitStandings(account)
		require.Equal(t, want, matchLines(account))
	}
	settled("kettle MATCHED, toaster MATCHED")
	first := matchesOf(account, "state=matched")
	require.Contains(t, first[0].Reason, "GTIN")
	account.Get("/catalogue/matches?state=MAYBE").Refused(400, "INVALID_REQUEST")
	account.Call("PUT", "/catalogue/matches/"+first[0].ID, object{"state": ""}).Refused(400, "INVALID_REQUEST")

	const lastWrite = "SELECT max(xmin::text::bigint) FROM match_hashes"
	written := app.Count(lastWrite)
	decideMatch(account, first[1].ID, "REJECTED")
	require.Equal(t, "toaster UNRANKED", standings(account, "")[1])
	north.sells("kettle", "99,EUR,InStock")
	addProducts(account, "kettle", "101")
	settled("kettle MATCHED, toaster REJECTED")
	require.Equal(t, written, app.Count(lastWrite), "prices and decisions match no offer again")

	north.Fail("/kettle", http.StatusNotFound)
	north.sells()
	north.sells()
	settled("toaster REJECTED")
	north.sells("kettle", "99,EUR,InStock")
	settled("kettle MATCHED, toaster REJECTED")

	for _, change := range []string{"DELETE FROM catalogue_products", "UPDATE catalogues SET own_scraper_id = (SELECT id FROM scrapers)"} {
		app.Exec(change)
		_, err := (&matching.Service{DB: app.DB, Turn: time.Minute}).Update(t.Context(), catalogueOf(account))
		require.NoError(t, err)
		require.Empty(t, matchLines(account), change)
		app.Exec("UPDATE catalogues SET own_scraper_id = NULL")
		addProducts(account, "kettle", "100", "toaster", "80")
		settled("kettle MATCHED, toaster REJECTED")
	}
	require.Equal(t, first[0].ID, matchesOf(account, "sku=kettle&state=MATCHED")[0].ID)
	decideMatch(account, first[0].ID, "SUGGESTED")
	account.Call("DELETE", "/catalogue/matches/"+first[1].ID+"/decision", nil).Object()
	settled("kettle SUGGESTED, toaster MATCHED")

	// Each turn ends after one batch, and the next knows only what is stored, as after a kill.
	app.Exec("UPDATE catalogue_products SET gtin = '', name = 'Anvil', brand = '' WHERE sku = 'toaster'")
	turns := 0
	for more := true; more; turns++ {
		var err error
		more, err = (&matching.Service{DB: app.DB}).Update(t.Context(), catalogueOf(account))
		require.NoError(t, err)
		require.Less(t, turns, 10)
	}
	require.Greater(t, turns, 1)
	require.Equal(t, "kettle SUGGESTED", matchLines(account))

	account.Call("DELETE", "/scraper/"+north.id, nil).Object()
	for _, table := range []string{"matches", "match_scans", "match_hashes", "match_candidates", "match_backlog", "offer_revisions"} {
		require.Zero(t, app.Count("SELECT count(*) FROM "+table), table)
	}
}

func catalogueOf(account *apptest.Account) models.Catalogue {
	found, err := catalogue.Load(account.App.DB, account.AccountID)
	require.NoError(account.App.T, err)
	return found
}

func TestReviewingAndAddingMatches(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account := app.Account("1")
	addProducts(account, "kettle", "100", "toaster", "80", "blender", "60")
	north := newRival(account, "North", "kettle", "105,EUR,InStock", "toaster", "70,EUR,InStock", "blender", "50,EUR,InStock")
	north.Set("/boot/", sized("Boot", "41 50 InStock", "42 60 InStock"))
	referrers := make(chan string, 100)
	north.Handle("/picture.svg", func(w http.ResponseWriter, r *http.Request) {
		referrers <- r.Referer()
		w.Header().Set("Content-Type", "image/svg+xml")
		fmt.Fprint(w, `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle cx="4.5" cy="4.5" r="4" fill="teal"/></svg>`)
	})
	account.Call("POST", "/scraper/"+north.id+"/site/links", object{"links": north.URLs("/boot/")}).Object()
	north.sells()
	awaitStandings(account)
	for _, match := range matchesOf(account, "state=MATCHED") {
		decideMatch(account, match.ID, "SUGGESTED")
	}
	awaitStandings(account)
	app.Exec("UPDATE offers SET image = ?, variant = coalesce(nullif(variant, ''), '<b>steel</b>')", north.URL+"/picture.svg")

	b := apptest.NewBrowser(t)
	b.SignInAs(account.SignIn())
	b.Open(app.URL + "/catalogue/matches")
	b.See("Moss kettle <b>steel</b>")
	marked := b.MustEval(`() => [...document.querySelectorAll("[data-match] a mark")].map(e => e.textContent).join(" ")`).Str()
	require.Contains(t, marked, "steel")
	require.NotContains(t, marked, "Moss", "both sides have this word")
	apptest.Eventually(t, "the picture", func() bool {
		return b.MustEval("() => document.querySelector('[data-picture]').naturalWidth > 0").Bool()
	})
	require.Empty(t, <-referrers)
	b.Check("matches")
	after := func(want string, keys ...input.Key) {
		require.NoError(t, b.Keyboard.Type(keys...))
		apptest.Eventually(t, want, func() bool { return matchLines(account) == want })
	}
	after("blender MATCHED, kettle SUGGESTED, toaster REJECTED", input.KeyA, input.KeyS, input.KeyR)
	after("blender MATCHED, kettle SUGGESTED, toaster MATCHED", input.KeyU)
	b.See("Sure match")
	b.Check("matches-decided")
	require.NoError(t, b.Keyboard.Type(input.KeyS, input.Enter))
	b.See("You have been through the list")

	b.Open(app.URL + "/catalogue/product?sku=kettle")
	b.Fill("Search offers", "HTTP"+north.URL[4:]+"/boot?utm_source=mail#top")
	b.See("This page has 2 offers")
	b.Check("matches-product")
	b.Click("Match Boot, 42")
	b.See("Added by you")
	require.Equal(t, "kettle UNDERCUT 100/60 #2", standings(account, "")[1])
	b.Fill("Search offers", north.URL+"/unread")
	b.See("No run has read a product at this address")
	b.Check("matches-unread")
	b.Click("Add it to the link list")
	b.See("The list has not been changed yet")
	require.Zero(t, north.Hits("/unread"))

	search := func(text string) wire.FoundOffers {
		return apptest.As[wire.FoundOffers](account.Reader.Get("/catalogue/offers?search=" + url.QueryEscape(text)))
	}
	require.Len(t, search("41 BOOT").Offers, 1)
	require.Len(t, search(north.URL+"/boot?variant=7").Offers, 2)
	require.Contains(t, *search("shop.example/p/1").Advice, "No scraper reads this shop")
	account.Call("POST", "/catalogue/matches", object{"sku": "toaster", "url": north.URL + "/boot"}).Refused(400, "INVALID_REQUEST")
	added := apptest.As[wire.Match](account.Call("POST", "/catalogue/matches", object{"sku": "toaster", "url": north.URL + "/boot", "variant": "41"}))
	require.Empty(t, account.Call("DELETE", "/catalogue/matches/"+added.ID+"/decision", nil).Object())
	stranger := app.Account("1")
	addProducts(stranger, "kettle", "1")
	require.Equal(t, 404, stranger.Call("POST", "/catalogue/matches", object{"sku": "kettle", "offerId": added.Offer.ID}).Status)
}

func TestARejectedSuggestionMakesRoomForTheNext(t *testing.T) {
	t.Parallel()
	account, shop := apptest.Start(t).Account("1"), apptest.NewShop(t)
	for _, style := range []string{"rustic", "classic", "modern"} {
		shop.Set("/"+style, offer("Fjord dining table "+style, "500,EUR,InStock"))
	}
	comparedRun(account, scraperWith(account, shop, "/rustic", "/classic", "/modern"))
	account.Call("PUT", "/catalogue", object{"products": []object{{"sku": "table", "name": "Fjord dining table extendable"}}}).Object()
	awaitStandings(account)
	first := matchesOf(account, "state=SUGGESTED")
	require.Len(t, first, 2)
	decideMatch(account, first[0].ID, "REJECTED")
	require.Len(t, matchesOf(account, "state=SUGGESTED"), 2)
	account.Call("DELETE", "/catalogue/matches/"+first[0].ID+"/decision", nil).Object()
	require.Equal(t, first, matchesOf(account, ""))
}
