package acceptance

import (
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func TestTheComparisonByKeyboardAlone(t *testing.T) {
	t.Parallel()
	b := apptest.NewBrowser(t)
	k := keyboard{t, b}
	app := apptest.Start(t)
	account := app.Account("1")
	newRival(account, "North", "kettle", "95,EUR,InStock", "toaster", "100,EUR,InStock")
	// Focus starts again at the top of each new page.
	useOn := func(pageText, control string) {
		t.Helper()
		b.See(pageText)
		k.skipToContent()
		k.use(control)
	}
	b.SignInAs(account.SignIn())
	b.Open(app.URL + "/comparison")
	useOn("See where you are dearer", "My products")

	b.See("Add products from a sheet")
	k.skipToContent()
	k.tabTo("Or paste cells")
	// A paste, since a typed tab would leave the field.
	b.MustInsertText("SKU\tName\tGTIN\tPrice\nkettle\tMoss kettle\t" + wares["kettle"] + "\t100\ntoaster\tMoss toaster\t" + wares["toaster"] + "\t80")
	k.use("Preview")
	useOn("Nothing is stored yet", "Confirm")
	b.See("Upload or paste a sheet")
	awaitStandings(account)
	useOn("2 products, in EUR", "Prices")

	b.See("You lose")
	k.skipToContent()
	k.tabTo("Search products")
	k.write("kettle")
	b.See("1 product, in EUR")
	k.tabPastDate("Moves since")
	k.use("Moss kettle")
	useOn("Lowest rival", "Comparison")
	useOn("You lose", "Settings")

	b.See("VAT and delivery")
	k.skipToContent()
	k.tabTo("VAT, in percent")
	k.write("25")
	k.use("Save")
	b.See("Saved.")
	require.Equal(t, "25", catalogueOf(account).Terms.VATRate.Decimal.String())
	awaitStandings(account)
	useOn("VAT and delivery", "Prices")

	b.See("2 products, in EUR")
	k.skipToContent()
	k.tabPastDate("Moves since")
	k.use("Other formats")
	k.press(input.ArrowUp)
	k.awaitFocus("Live feed for Google Sheets or Excel")
	k.press(input.Enter)
	useOn("New feed", "Make the feed")
	b.See("=IMPORTDATA(")
	feed := strings.TrimPrefix(b.MustElements("code")[1].MustText(), app.URL)
	require.Contains(t, app.Client("").Send("GET", feed, nil).Body, ",EUR,100,95,North,")
}

// tabPastDate does not look at the last of a date's four stops: Chromium's calendar button, whose ring no script can see.
func (k keyboard) tabPastDate(label string) {
	k.t.Helper()
	k.tabTo(label)
	k.press(input.Tab, input.Tab, input.Tab)
}
