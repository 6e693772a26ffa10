package acceptance

import (
	"fmt"
	"path"
	"strings"
	"sync"
	"testing"

	"shelfmap/internal/testing/apptest"
	"shelfmap/models"
)

// walkWorld is an account that starts with nothing, whose admin is also staff. Its {names} are made on first use.
type walkWorld struct{ *accessWorld }

func newWalkWorld(t *testing.T) *walkWorld {
	app := apptest.Start(t, append(apptest.NewMailbox(t).Start().Flags(), accessFlags...)...)
	w := &walkWorld{&accessWorld{app: app, shop: apptest.NewShop(t), owner: app.Account("0", apptest.Staff), things: map[string]func() string{}}}
	owner := w.owner.SignIn()
	w.roles = map[level]*apptest.Visitor{admin: owner, staff: owner}
	w.name("account", func() string { return w.owner.AccountID })
	w.name("scraper", func() string { return w.owner.Scraper("shop.example") })
	w.name("ranScraper", w.things["scraper"])
	w.name("product", func() string { return "shop.example" })
	w.name("harvest", func() string {
		w.credit("1")
		return w.owner.Harvest(w.owner.Scraper(w.shop.URL), "").Header.Get("X-Harvest-Id")
	})
	w.name("charge", func() string {
		w.credit("1")
		return w.owner.Harvest(w.owner.Scraper(smallShop(t).URL), "").Header.Get("X-Harvest-Id")
	})
	w.name("run", func() string {
		w.credit("1")
		return w.owner.Run(scraperWith(w.owner, w.shop, "/gone")).ID
	})
	w.name("sku", func() string { return addProducts(w.owner, "kettle", "1") })
	w.name("topUp", func() string { return startTransfer(owner) })
	w.name("setupToken", func() string { return path.Base(app.Account("0").SetupURL) })
	w.name("authorization", func() string { return registerApp(app, "Price helper", nowhere).query() })
	w.name("joinToken", func() string {
		return path.Base(inviteByLink(app.Account("0").SignIn(), "guest@example.com", "member"))
	})
	return w
}

func (w *walkWorld) name(name string, create func() string) { w.things[name] = sync.OnceValue(create) }

func (w *walkWorld) credit(euros string) {
	w.roles[staff].Post("/staff/accounts/"+w.owner.AccountID+"/credit", "amount", euros, "reason", unbroken("Goodwill", 90), "token", models.NewID("form"))
}

// unbroken is a long word, which a layout cannot wrap at a space.
func unbroken(word string, length int) string { return strings.Repeat(word, length)[:length] }

// fillUp gives the account more than a page of everything, with long names and big sums.
func (w *walkWorld) fillUp() {
	w.credit("9876.543211")
	w.app.Exec("DELETE FROM catalogue_products") // With one, those who join would land on the comparison.
	owner := w.roles[admin]
	for i := range models.DefaultPageSize + 5 {
		id := w.owner.Scraper(fmt.Sprintf("%s.%s.example/%d", unbroken("shop", 60), unbroken("outlet", 60), i))
		w.app.Exec("UPDATE scrapers SET name = ? WHERE id = ?", unbroken("Warehouse", 110)+fmt.Sprint(i), id)
	}
	for i := range 3 {
		email := fmt.Sprintf("%s%d@%s.example.com", unbroken("purchasing", 60), i, unbroken("department", 60))
		owner.Post("/keys", "name", unbroken("PriceSheet", 80), "access", "full")
		joinTeam(owner, email, "member")
		inviteByLink(owner, "new"+email, "admin")
		newConnection(owner, unbroken("Assistant", 100), "https://"+unbroken("host", 60)+".example/back", "full")
	}
	w.name("authorization", func() string {
		return registerApp(w.app, unbroken("Assistant", 100), "com.example."+unbroken("app", 80)+"://back").query()
	})
	paid := startTransfer(owner)
	owner.Post("/staff/transfers/"+paid+"/confirm", "amount", "10000")
	w.name("topUp", func() string { return paid })
	w.fillScraper()
	w.fillCatalogue()
}

// fillCatalogue matches more than a page of products with a rival's offers, and holds every other match for review.
func (w *walkWorld) fillCatalogue() {
	addProducts(w.owner, "kettle", "100")
	newRival(w.owner, unbroken("Rival", 100), "kettle", "1234567.89,EUR,InStock")
	var products []object
	for i := range models.DefaultPageSize + 2 {
		products = append(products, object{"sku": unbroken("SKU", 60) + fmt.Sprint(i), "name": unbroken("Cupboard", 150), "brand": unbroken("Brand", 80), "price": 1234567.89, "cost": 5})
	}
	w.owner.Call("PUT", "/catalogue", object{"products": products}).Object()
	offer := offersOf(w.owner, w.things["scraper"](), "")[0]
	for i, product := range products {
		id := w.owner.Call("POST", "/catalogue/matches", object{"sku": product["sku"], "offerId": offer.ID}).Object()["id"].(string)
		decideMatch(w.owner, id, []string{"MATCHED", "SUGGESTED"}[i%2])
	}
	awaitStandings(w.owner)
	w.name("sku", func() string { return products[0]["sku"].(string) })
}

// fillScraper reads a sitemap with a broken file, then runs twice while prices change.
func (w *walkWorld) fillScraper() {
	shop, folder := w.shop, "/products/"+unbroken("oak", 150)
	paths := []string{"/about", "/blog/news", "/de/produkt/1"}
	for i := range models.DefaultPageSize + 2 {
		paths = append(paths, fmt.Sprint(folder, i))
	}
	shop.Set("/about", "<html><h1>About</h1>")
	shop.Set("/sitemap.xml", apptest.Index(folder+".xml", "/missing.xml"))
	shop.Set(folder+".xml", apptest.URLSet(paths...))
	id := scraperWith(w.owner, shop, paths...)
	w.app.Exec("UPDATE scrapers SET name = ?, url = ? WHERE id = ?", unbroken("Furniture", 120), shop.URL+paths[3], id)
	harvest := w.owner.Harvest(id, "").Header.Get("X-Harvest-Id")
	var run string
	for _, terms := range []string{"1234567.89,EUR,InStock", "999.5,EUR,SoldOut"} {
		for _, product := range paths[3:] {
			shop.Set(product, offer(unbroken("Wardrobe", 200), terms))
		}
		run = comparedRun(w.owner, id).ID
	}
	w.roles[admin].Post("/scrapers/"+id+"/alerts", "threshold", "5", "webhook", shop.URL+folder)
	w.roles[admin].Post("/scrapers/"+id+"/schedule", "startType", "WEEKLY", "daysOfWeek", "Monday", "hour", "6", "source", "sitemap", "filter", "{}")
	w.app.Exec("UPDATE runs SET total = total + 500000, succeeded = succeeded + 500000, pages_charged = pages_charged + 500000, cost = 12345678900 WHERE id = ?", run)
	for name, value := range map[string]string{"scraper": id, "ranScraper": id, "harvest": harvest, "run": run, "product": shop.URL + paths[3]} {
		w.name(name, func() string { return value })
	}
}
