package acceptance

import (
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func TestBrowserDropsAFieldsErrorOnceItIsChanged(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, bankDetailsFlag)
	b := apptest.NewBrowser(t)
	b.SignInAs(app.Account("0").SignIn())
	b.Open(app.URL + "/wallet/top-up")
	b.Fill("Amount in euros", "2")
	b.Click("Pay by bank transfer")
	b.See("Choose an amount from €5.00 to €10,000.00.")
	require.Equal(t, "amount", b.MustEval(`() => document.activeElement.name`).Str())
	b.Check("top-up-refused")
	b.Fill("Amount in euros", "2000")
	b.See("€2,000.00 buys about 20,000,000 pages")
	require.False(t, b.MustHas("[aria-invalid], #field-amount-error"))
}
