package product

import (
	"bytes"
	"cmp"
	"regexp"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/pricetext"
)

// CurrencyCode reads a currency's ISO code, in any letter case, or a sign that only one currency has. It is "" for anything else.
func CurrencyCode(text string) string { return pricetext.Currency(text) }

var (
	currencyProperty = regexp.MustCompile(`(?i)^<[^<>]*\b(?:itemprop|property)=["']?(?:\w+:)?priceCurrency\b[^<>]*>[^<>]*`)
	currencyValue    = regexp.MustCompile(`(?i)(?:content=["']?|>\s*)([a-z]{3})\b`)
	currencyInScript = regexp.MustCompile(`^urrency(?:_?[cC]ode)?\\?["']?\s*[:=]\s*(?:\{"active":)?\\?["']([A-Z]{3})\\?["']`)
)

// pageCurrency is the one currency that the page names apart from its product, of those that the price's sign can mean.
func (d *document) pageCurrency(sign pricetext.Sign) (code, source string) {
	var marked, inScripts []string
	for at := range offsets(d.Text, "priceCurrency") {
		tag := d.Text[max(0, at-200):min(len(d.Text), at+200)]
		tag = tag[max(0, bytes.LastIndexByte(tag[:min(at, 200)], '<')):]
		if value := currencyValue.FindSubmatch(currencyProperty.Find(tag)); value != nil {
			marked = append(marked, string(value[1]))
		}
	}
	if code := onlyCurrency(marked, sign); code != "" {
		return code, SourceMicrodata
	}
	if code := onlyCurrency([]string{htmldoc.Clean(cmp.Or(d.Meta["product:price:currency"], d.Meta["og:price:currency"]))}, sign); code != "" {
		return code, SourceOpenGraph
	}
	for _, script := range d.Scripts {
		for at := range offsets(script, "urrency") {
			if value := currencyInScript.FindSubmatch(script[at:min(len(script), at+40)]); value != nil {
				inScripts = append(inScripts, string(value[1]))
			}
		}
	}
	if code := onlyCurrency(inScripts, sign); code != "" {
		return code, SourceScript
	}
	return "", ""
}

func onlyCurrency(named []string, sign pricetext.Sign) (only string) {
	for _, name := range named {
		if code := CurrencyCode(name); code != "" && sign.Allows(code) {
			if differ(only, code) {
				return ""
			}
			only = code
		}
	}
	return only
}
