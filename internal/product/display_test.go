package product

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/shopspring/decimal"
)

func TestDisplayPrices(t *testing.T) {
	for text, want := range map[string]string{
		"1.299,00 €": "1299 EUR", "1 299 kr": "1299", "CHF 1'049.95": "1049.95 CHF", "from $5": "5", "12,000円": "12000 JPY",
		"₹1,23,456.50": "123456.5 INR", "١٢٫٥٠٠ د.ك": "12.5 KWD", "KWD 1.250": "1.25 KWD", "￥１２，８００": "12800", "Rs. 499": "499",
		"-20% 39,99 zł": "39.99 PLN", "$10 - $20": "10", "10–20 €": "10 EUR", "19€99": "19.99 EUR", "$19⁹⁹": "19.99", "1.299,-": "1299",
		"Was $30 Now $25": "25", "Save $5 $20": "20", "2 for £6": "6 GBP", "R$ 1.299,90": "1299.9 BRL", "$.99": "0.99", "5 $ CAD": "5 CAD",
		"Rp 140.000": "140000 IDR", "€12/kg €3": "3 EUR", "Call us": "none", "-20%": "none", "Ships in 3 days": "none",
		"1e999999": "none", "25.12.2026": "none", "-5.00": "none", "99999999999999999999": "none",
	} {
		got := "none"
		if amount, currency, ok := ParseDisplayPrice(text); ok {
			got = strings.TrimSpace(amount.String() + " " + currency)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestAnyAmountIsReadBackInAnyStyle(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	marks := [][2]string{{",", "."}, {".", ","}, {" ", ","}, {"\u202f", ","}, {"’", "."}, {"", "."}, {"", ","}}
	labels := [][2]string{{"€%s", "EUR"}, {"%s\u00a0€", "EUR"}, {"from $%s", ""}, {"%s kr", ""}, {"CHF %s", "CHF"}, {"%s Kč", "CZK"}, {"%s", ""}}
	for range 5000 {
		mark, label := marks[random.IntN(len(marks))], labels[random.IntN(len(labels))]
		whole := 1 + random.Int64N(10<<random.IntN(28))
		number, want := strconv.FormatInt(whole, 10), decimal.NewFromInt(whole)
		for at := len(number) - 3; at > 0; at -= 3 {
			number = number[:at] + mark[0] + number[at:]
		}
		if cents := random.Int64N(150); cents < 100 {
			number, want = fmt.Sprintf("%s%s%02d", number, mark[1], cents), want.Add(decimal.New(cents, -2))
		}
		text := fmt.Sprintf(label[0], number)
		if got, currency, ok := ParseDisplayPrice(text); !ok || !got.Equal(want) || currency != label[1] {
			t.Fatalf("%q: got %s %q, want %s", text, got, currency, want)
		}
	}
}
