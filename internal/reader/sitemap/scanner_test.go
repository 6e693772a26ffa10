package sitemap

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/reader/weburl"
)

func collect(read func(*collector)) (entries []Entry) {
	out := newCollector("https://s.example/map.xml", func(b *batch) { entries = append(entries, b.entries...) })
	read(out)
	out.flush()
	return entries
}

func wellFormed(random *rand.Rand) string {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	text := func() (s string) {
		for range random.IntN(8) {
			s += pick("a", "é", "日本", ">", "&amp;", "&lt;", "&quot;", "&apos;", "&#59;", "&#x1F45F;", "amp;", "<![CDATA[<url>&amp;]]]>", "<!-- </loc> -->", "<?p a>b?>")
		}
		return s
	}
	doc := `<?xml version="1.0"?><urlset xmlns="s" xmlns:i="i">`
	for range 1 + random.IntN(6) {
		children := []string{
			"<loc" + pick("", " ", ` a=">"`, ` a='"/'`) + ">\n https://s.example/" + text() + " </loc" + pick("", "\n") + ">",
			"<i:image><i:loc>https://s.example/" + text() + "</i:loc><i:title>" + text() + "</i:title></i:image>",
			pick("", "<x/>", "<x><x><loc>/no</loc></x><url><loc>/no</loc></url></x>"),
		}
		random.Shuffle(len(children), func(i, j int) { children[i], children[j] = children[j], children[i] })
		doc += "<url>" + strings.Join(children, pick("", "\n\t")) + "</url>"
	}
	return doc + "</urlset>"
}

func TestScannerAgreesWithEncodingXMLWhereverTheInputIsSplit(t *testing.T) {
	const smallWindow = 256
	random := rand.New(rand.NewPCG(3, 4))
	for range 25 {
		doc := wellFormed(random)
		var reference struct {
			URLs []struct {
				Loc   string `xml:"loc"`
				Image string `xml:"image>loc"`
				Title string `xml:"image>title"`
			} `xml:"url"`
		}
		require.NoError(t, xml.Unmarshal([]byte(doc), &reference))
		var want []Entry
		for _, u := range reference.URLs {
			want = append(want, Entry{URL: strings.TrimSpace(u.Loc), Image: u.Image, ImageTitle: u.Title})
		}
		for shift := range smallWindow {
			in := newWindow(iotest.OneByteReader(strings.NewReader(strings.Repeat(" ", shift)+doc)), smallWindow)
			require.Equal(t, want, collect(func(out *collector) { require.NoError(t, readMarkup(in, out, true)) }), doc)
		}
	}
}

func FuzzDocument(f *testing.F) {
	doc := wellFormed(rand.New(rand.NewPCG(5, 6)))
	f.Add([]byte(doc))
	f.Add(gzipped(doc))
	f.Add(zipped(index("a.xml")))
	f.Add(encoded(utf16, "Title\r\n/a\nwww.s.example/b"))
	f.Add([]byte(declare("latin1") + `<feed><entry><link href="../a"/><updated>2026-01-01</updated></entry></feed>`))
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, entry := range collect(func(out *collector) {
			file := document{out: out, accepts: anyFormat, maxBytes: 1 << 20}
			_ = file.read(t.Context(), bytes.NewReader(body))
		}) {
			for _, text := range []string{entry.URL, entry.Image, entry.ImageTitle} {
				require.True(t, utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl), "%q", text)
			}
			require.NotEmpty(t, weburl.Shop(entry.URL))
			require.False(t, weburl.TooLong(entry.URL))
		}
	})
}

func productFile(file, products int) []byte {
	text := []byte("<urlset>\n")
	for i := range products {
		text = fmt.Appendf(text, "  <url>\n    <loc>https://shop.example/products/wool-scarf-%[1]d</loc>\n"+
			"    <lastmod>2026-03-04T05:06:07+00:00</lastmod>\n    <changefreq>weekly</changefreq>\n    <image:image>\n"+
			"      <image:loc>https://shop.example/files/wool-scarf-%[1]d.jpg?v=1&amp;w=600</image:loc>\n"+
			"      <image:title>Wool scarf %[1]d</image:title>\n    </image:image>\n  </url>\n", file*products+i)
	}
	return append(text, "</urlset>"...)
}

func BenchmarkParse(b *testing.B) {
	body := productFile(0, 50_000)
	b.SetBytes(int64(len(body)))
	for b.Loop() {
		file := document{out: newCollector("https://shop.example/", (*batch).release), accepts: anyFormat, maxBytes: 1 << 30}
		require.NoError(b, file.read(b.Context(), bytes.NewReader(body)))
	}
}

func BenchmarkWalkHalfAMillion(b *testing.B) {
	names := numbered("/products-", 10)
	served := files{"/sitemap.xml": index(names...)}
	for i, name := range names {
		served[name] = gzipped(productFile(i, 50_000))
	}
	shop := newShop(b, served)
	walker := NewWalker(shop.client(), 1)
	b.ReportAllocs()
	for b.Loop() {
		result, _ := walker.Walk(b.Context(), shop.request())
		require.Equal(b, 500_000, result.Addresses)
	}
}
