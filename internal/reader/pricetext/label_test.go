package pricetext

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/bojanz/currency"
	"github.com/shopspring/decimal"
)

func paid(text string) (amount decimal.Decimal, currency string, ok bool) {
	label := Read(text, "")
	return label.Price.Decimal, label.Sign.Code(), label.Price.Valid
}

func TestEveryCurrencyIsReadInItsOwnCountry(t *testing.T) {
	for _, locale := range strings.Fields(`en-US de-CH fr-SN ru-RU uk-UA ka-GE hy-AM kk-KZ he-IL ar-EG ar-KW fa-AF hi-IN bn-BD th-TH vi-VN ko-KR ja-JP zh-TW
		pt-BR pt-AO es-PY es-CR es-PE sw-TZ en-NG en-KE cs-CZ pl-PL hu-HU sq-AL mk-MK bs-BA is-IS tr-TR id-ID ms-MY mn-MN km-KH lo-LA si-LK az-AZ`) {
		code, _ := currency.ForCountryCode(locale[3:])
		amount, err := currency.NewAmount("12345", code)
		if err != nil {
			t.Fatal(err)
		}
		text := currency.NewFormatter(currency.NewLocale(locale)).Format(amount)
		if got := Read(text, ""); got.Price.Decimal.String() != "12345" || got.Sign == nil || !got.Sign.Allows(code) {
			t.Errorf("%s: %q gave %s %v", locale, text, got.Price.Decimal, got.Sign)
		}
	}
}

func TestDisplayPrices(t *testing.T) {
	for text, want := range map[string]string{
		"1.299,00 €": "1299 EUR", "1 299 kr": "1299", "CHF 1'049.95": "1049.95 CHF", "from $5": "5", "12,000円": "12000 JPY",
		"₹1,23,456.50": "123456.5 INR", "١٢٫٥٠٠ د.ك": "12.5 KWD", "KWD 1.250": "1.25 KWD", "￥１２，８００": "12800", "Rs. 499": "499",
		"-20% 39,99 zł": "39.99 PLN", "$10 - $20": "10", "10–20 €": "10 EUR", "19€99": "19.99 EUR", "$19⁹⁹": "19.99", "1.299,-": "1299",
		"Was $30 Now $25": "25", "Save $5 $20": "20", "2 for £6": "6 GBP", "R$ 1.299,90": "1299.9 BRL", "$.99": "0.99", "5 $ CAD": "5 CAD",
		"Rp 140.000": "140000 IDR", "€12/kg €3": "3 EUR", "Call us": "none", "-20%": "none", "Ships in 3 days": "none",
		"249, 90 zł": "249.9 PLN", "2.410, 55 €": "2410.55 EUR", "$72. 45": "72.45", "18€ 50": "18.5 EUR", "1 299 € 00": "1299 EUR", "$1, 299. 00": "1299",
		"99 ,90 €": "99.9 EUR", "$19 99": "19.99", "18€ 50% off": "18 EUR", "18 € 25 €": "18 EUR", "5,99 €, 10 left": "5.99 EUR", "$5.99, 20% off": "5.99",
		"4500 рублей": "4500", "890 Dinara": "890", "120 kn": "120 HRK", "75 KM": "75 BAM", "5000 FCFA": "5000", "44 890 тг.": "44890 KZT", "1 290 Ft": "1290 HUF",
		"US $12": "12 USD", "12 000 ֏": "12000 AMD", "Kz 900": "900 AOA", "25.000 IQD": "25000 IQD", "Rs. 499/-": "499", "Free": "0", "Free shipping": "none",
		"75 km": "none", "6 ft": "none", "5 L": "none", "Regular price $9": "9", "Was $9": "none",
		"129 99 zł": "129.99 PLN", "199 руб. 90 коп.": "199.9", "85p": "0.85 GBP", "1.299.00": "1299", "۱۲۰،۰۰۰ تومان": "120000", "12&nbsp;990 Kč": "12990 CZK",
		"Rp 150k": "150000 IDR", "$9999999999M": "none", "$1.5M": "1500000", "1万2800円": "12800 JPY", "3만원": "30000 KRW", "$5 M": "5", "4K": "none", "N5,000": "5000", "129 aed": "129", "499 each": "499",
		"$30 Now $20": "20", "10x de R$ 19,90 ou R$ 199,00": "199 BRL", "Free shipping $25": "25", "MRP ₹499": "499 INR",
		"1e999999": "none", "25.12.2026": "none", "-5.00": "none", "99999999999999999999": "none",
	} {
		got := "none"
		if amount, currency, ok := paid(text); ok {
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
		if got, currency, ok := paid(text); !ok || !got.Equal(want) || currency != label[1] {
			t.Fatalf("%q: got %s %q, want %s", text, got, currency, want)
		}
	}
}
