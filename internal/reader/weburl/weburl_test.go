package weburl

import (
	"encoding/hex"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/zeebo/xxh3"
)

func TestParseReadsWhatPeopleType(t *testing.T) {
	for typed, want := range map[string]string{
		"shop.example": "https://shop.example",
		"\ufeff “Shop.Example/Shoes#top”\u00a0": "https://shop.example/Shoes",
		"HTTP://shop.example:80/a?b=c d":        "http://shop.example/a?b=c%20d",
		"shop.example:8080/x":                   "https://shop.example:8080/x",
		"//shop.example./100%-wool":             "https://shop.example/100%25-wool",
		"shop.example/?to=https://a.example":    "https://shop.example/?to=https://a.example",
		"localhost:3000":                        "http://localhost:3000",
		"192.0.2.1/x":                           "http://192.0.2.1/x",
		"[2001:DB8::1]:81":                      "http://[2001:db8::1]:81",
		"Bücher.example":                        "https://xn--bcher-kva.example",
	} {
		if got, err := Parse(typed); assert.NoError(t, err, typed) {
			assert.Equal(t, want, got.String())
		}
	}
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	for typed, want := range map[string]error{
		` "" `: errEmpty, "shoes": errMalformed, "red shoes.example": errMalformed, "12.99": errMalformed, "https://": errMalformed,
		"ftp://shop.example": errScheme, "javascript:alert(1)": errScheme, "tel:12345": errScheme,
		"admin@example.com": errMail, "mailto:admin@example.com": errMail, "https://a:b@shop.example": errCredentials,
		"shop.example/\x00": errUnreadable, "shop.example/\xff": errUnreadable, "shop.example:70000": errPort,
		"shop.example/" + strings.Repeat("a", MaxLength-15): errTooLong,
	} {
		_, err := Parse(typed)
		assert.ErrorIs(t, err, want, typed)
	}
}

func TestShopAndPath(t *testing.T) {
	for addr, want := range map[string][2]string{
		"https://www.shop.example/a/b?c#d":    {"shop.example", "/a/b"},
		"HTTP://WWW.Shop.Example.:80?x=/y":    {"shop.example", ""},
		"http://shop.example:443/%C3":         {"shop.example:443", "/%C3"},
		"https://bücher.example/#a?b":         {"xn--bcher-kva.example", "/"},
		"https://shop.example@other.example/": {"other.example", "/"},
		"https://[2001:db8::1]/":              {"[2001:db8::1]", "/"},
		"https://shop.example:port/":          {"", "/"},
		"mailto:admin@example.com":            {"", ""},
	} {
		assert.Equal(t, want, [2]string{Shop(addr), Path(addr)}, addr)
		assert.Equal(t, want[0] == "shop.example", OnShop(addr, "shop.example"), addr)
	}
	assert.False(t, OnShop("nonsense", ""))
}

func TestKeysAreEqualOnlyForOneAddress(t *testing.T) {
	owner := map[Key]string{}
	for _, spellings := range [][]string{
		{"https://shop.example/", "https://shop.example", "HTTPS://Shop.Example:443/#top"},
		{"https://shop.example/café noir", "https://shop.example/caf%c3%a9%20noir"},
		{"https://shop.example/a%2Fb", "https://shop.example/%61%2fb"},
		{"https://shop.example/100%25", "https://shop.example/100%"},
		{"https://shop.example/?a", "https://shop.example?a"},
		{"https://shop.example/a/b"}, {"https://shop.example/A/b"}, {"https://shop.example/a/b/"}, {"http://shop.example/"},
	} {
		key := KeyOf(spellings[0])
		assert.Equal(t, Key(xxh3.HashString128(spellings[0]).Bytes()), key, "the first spelling is the one hashed")
		assert.Empty(t, owner[key])
		owner[key] = spellings[0]
		for _, spelling := range spellings {
			assert.Equal(t, key, KeyOf(spelling), spelling)
		}
	}
}

func TestStoredKeysNeverChange(t *testing.T) {
	key := KeyOf("HTTPS://Shop.Example:443/caf%c3%a9?a=%2f#top")
	assert.Equal(t, "143a5e6290bb347fa78c6ab00390ecc5", hex.EncodeToString(key[:]))
}

func TestOrdinaryAddressesNeedNoAllocation(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for _, addr := range []string{"https://www.shop.example:8443/a?b", "https://shop.example/a%20b"} {
			_, _, _ = KeyOf(addr), Path(addr), OnShop(addr, "shop.example")
		}
	}))
}

func BenchmarkKeyOf(b *testing.B) {
	for b.Loop() {
		KeyOf("https://www.shop.example/products/olive-lamp-56002")
	}
}

func TestOnePageHasOnePageKey(t *testing.T) {
	for page, spellings := range map[string][]string{
		"https://shop.example/a":     {"http://shop.example/a", "HTTP://Shop.example:80/a#top", "https://shop.example/a?", "https://shop.example/a?utm_source=x&UTM_Medium=y#b"},
		"https://shop.example/a?v=1": {"http://shop.example/a?gclid=1&v=1", "https://shop.example/a?v=1&utm_campaign="},
		"https://shop.example/a?v=2": {"https://shop.example/a?v=2#?utm_id=1"},
	} {
		for _, spelling := range append(spellings, page) {
			if PageKey(spelling) != KeyOf(page) {
				t.Errorf("%s is not known as %s", spelling, page)
			}
		}
	}
}
