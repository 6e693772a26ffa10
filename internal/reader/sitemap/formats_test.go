package sitemap

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func readOne(t *testing.T, body any) walked {
	return newShop(t, files{"/robots.txt": "Sitemap: /map.gz", "/map.gz": body}).walk(t, Limits{})
}

func encoded(as encoding.Encoding, text string) []byte {
	raw, _ := as.NewEncoder().Bytes([]byte(text))
	return raw
}

var utf16 = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)

func declare(label string) string { return `<?xml version="1.0" encoding="` + label + `"?>` }

func TestEveryFormGivesTheSameAddresses(t *testing.T) {
	plain := urlset("/a", "/é")
	for name, body := range map[string]any{
		"plain": plain, "gzip": gzipped(plain), "gzip twice": gzipped(gzipped(plain)),
		"text after gzip":  append(gzipped(plain), "<!-- x -->"...),
		"two gzip members": append(gzipped(plain[:20]), gzipped(plain[20:])...),
		"zip":              zipped("Read\nme\nfirst", urlset("/a"), urlset("/é")),
		"text":             "\ufeffOur pages\r\n\r\n@@/a\r\n \"@@/é\" ",
		"text with CR":     gzipped("/a\tBoot\r/é\r"),
		"text in UTF-16":   encoded(utf16, "/a\r\n/é\r\n"),
		"rss": `<rss><channel><link>/</link><image><url>/i</url></image><item><link>/a</link></item>` +
			`<item><guid>@@/é</guid></item></channel></rss>`,
		"atom": gzipped(`<feed><link href="/"/><entry><link rel="edit" href="/x"/><link href='/a'/></entry>` +
			`<entry><source><link href="/x"/></source><link rel="alternate" href="/&#233;"/></entry></feed>`),
		"latin-1":           encoded(charmap.ISO8859_1, declare("ISO-8859-1")+plain),
		"UTF-16":            encoded(utf16, declare("UTF-16")+plain),
		"UTF-16, no mark":   encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), declare("UTF-16BE")+plain),
		"UTF-16 in name":    declare("utf-16") + plain,
		"plain PHP warning": "Warning: oops in\n/var/www/x.php on line 3\n" + plain,
		"prefixed":          `<s:urlset xmlns:s="x"><s:url><s:loc>/a</s:loc></s:url><s:url><s:loc>/é</s:loc></s:url></s:urlset>`,
		"nested urlset":     "<urlset>" + urlset("/a") + urlset("/é") + "</urlset>",
		"missing end tags":  `<URLSET a="><url><xhtml:link href="/x"><loc>/a<url><LOC>/é</url></urlset>`,
		"entities defined":  `<!DOCTYPE u [<!ENTITY e "<urlset><url><loc>/x</loc></url>">]>` + plain,
		"deep nesting":      "<urlset><url>" + strings.Repeat("<a>", 50_000) + strings.Repeat("</a>", 50_000) + "<loc>/a</loc></url>" + plain + "</urlset>",
		"giant tokens":      `<urlset a="` + strings.Repeat("x", 200_000) + `"><!--` + strings.Repeat("-", 200_000) + "-->" + plain[len("<urlset>"):],
	} {
		got := readOne(t, body)
		assert.Equal(t, []string{"/a", "/é"}, got.paths, name)
		assert.Equal(t, [3]int{2, 0, 0}, [3]int{got.Billable, got.Partial, got.Skipped}, name)
	}
}

func TestAddressesAreDecodedOnceAndResolved(t *testing.T) {
	for written, want := range map[string]string{
		"\n  <![CDATA[ /a?b&amp;c ]]> ": "/a?b&amp;c", "/a?b&amp;amp;c&#38;d&#x26;e": "/a?b&amp;c&d&e",
		"/a?b&copy=1&reg;=&notify;": "/a?b&copy=1®=&notify;", "/a\x00\x0b\xe9": "/a%E9", "/a/\n   b": "/a/b",
		"a/../b.html": "/b.html", "@@/a b": "/a b", "//cdn.example/a": "http://cdn.example/a", "www.shop.example/a": "http://www.shop.example/a",
	} {
		assert.Equal(t, []string{want, "/next"}, readOne(t, urlset(written, "/next")).paths)
	}
}

func TestUnusableEntriesAreCountedAndLeakNothing(t *testing.T) {
	bad := urlset("javascript:x()", "mailto:admin@example.com", "/"+strings.Repeat("a", 2048), strings.Repeat("a", 100_000), "", "&e;")
	got := readOne(t, "<urlset>"+bad+"<!-- <url><loc>/x</loc></url> --><url/><url><lastmod>2026-01-01</lastmod>"+
		"<image:image><image:loc>/i</image:loc></image:image></url>"+urlset("/café a", "/caf%c3%a9%20a#top")+"</urlset>")
	require.Equal(t, []string{"/café a"}, got.paths)
	assert.Equal(t, Entry{URL: got.entries[0].URL}, got.entries[0])
	assert.Equal(t, [2]int{8, 1}, [2]int{got.Skipped, got.Files[1].Duplicates})
}

func TestDates(t *testing.T) {
	const day = 1767225600
	for written, want := range map[string]int64{
		"2026-01-01": day, "2026-01-01T02:00:00.5+02:00": day, "2026-01-01T00:01Z": day + 60, "2026-01-01 00:00:01": day + 1,
		"Thu, 01 Jan 2026 00:00:00 GMT": day, "": 0, "yesterday": 0, "0001-01-01": 0, "2026-02-30": 0,
	} {
		got := readOne(t, "<urlset><url><loc>/a</loc><lastmod>"+written+"</lastmod></url></urlset>")
		assert.Equal(t, want, got.entries[0].LastModified, written)
	}
}

func TestAFileThatEndsEarlyKeepsWholeEntries(t *testing.T) {
	const start = "<urlset><url><loc>/a</loc></url><url><loc>/b"
	packed := gzipped(start)
	for name, body := range map[string]any{"xml": start, "gzip": packed[:len(packed)-4], "connection": drop(start), "text": drop("/a\n/b")} {
		got := readOne(t, body)
		assert.Equal(t, []string{"/a"}, got.paths, name)
		assert.Equal(t, [2]int{1, 2}, [2]int{got.Partial, got.Billable}, name)
	}
}

func TestOdditiesInCombination(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	for round := range 150 {
		prefix := pick("", "sm:")
		text := pick("", "\n\n", "<br />\n<b>Warning</b>: x<br />", "Notice: it's late\n") + pick("", declare("UTF-8")) +
			pick("", `<?xml-stylesheet href="a.xsl"?>`, "<!-- <html> -->") + "<~urlset" + pick("", ` xmlns="wrong"`) + ">"
		var want []Entry
		for _, id := range numbered("", 1+random.IntN(5)) {
			children := []string{
				"<~loc>" + pick("https://s.example/é?a&copy="+id, "\n<![CDATA[https://s.example/é?a&copy="+id+"]]>", "https://s.example/&#xe9;?a&amp;copy="+id) + "</~loc>",
				"<image:image><image:title>A\x01\n&lt; B</image:title><image:loc>https://s.example/1</image:loc></image:image>" +
					pick("", `<image xmlns="i"><loc>/2</loc><title>Second</title></image>`),
				"<video:video><video:title>V</video:title><video:loc>/v</video:loc></video:video>",
				"<news:news><news:title>N\x02</news:title></news:news>", `<xhtml:link href="/de"/>`, "<~lastmod>soon</~lastmod>",
			}
			random.Shuffle(len(children), func(i, j int) { children[i], children[j] = children[j], children[i] })
			text += "<~url>" + strings.Join(children, pick("", "\r\n")) + "</~url>" + pick("", "<!-- <url><loc>/x</loc></url> -->", "<~url/>")
			want = append(want, Entry{URL: "https://s.example/é?a&copy=" + id, Image: "https://s.example/1", ImageTitle: "A < B"})
		}
		text = strings.ReplaceAll(text+pick("</~urlset>", "<~url><~loc>/cut"), "~", prefix)
		body := [][]byte{[]byte(text), []byte("\ufeff" + text), encoded(utf16, text)}[random.IntN(3)]
		body = [][]byte{body, gzipped(gzipped(body)), append(gzipped(body), '\n'), zipped(body)}[random.IntN(4)]
		require.Equal(t, want, readOne(t, body).entries, "round %d: %s", round, text)
	}
}
