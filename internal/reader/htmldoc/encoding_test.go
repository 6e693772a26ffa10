package htmldoc

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPagesAreDecodedAsTheyWereWritten(t *testing.T) {
	script := "<script>" + strings.Repeat("x=1;", 400) + "</script>"
	for name, c := range map[string]struct{ contentType, body, want string }{
		"a late declaration":           {"text/html", script + "<meta charset=\"windows-1251\"><h1>\xd7\xe0\xe9</h1>", "Чай"},
		"a late http-equiv":            {"", script + "<META http-equiv=Content-Type content='text/html; charset=koi8-r'><h1>\xfe\xc1\xca</h1>", "Чай"},
		"a stray byte":                 {"text/html", script + "<p>\xa0</p><h1>Grüner</h1>", "Grüner"},
		"a stray byte, declared":       {"text/html; charset=utf-8", "<p>\xa0</p><h1>Grüner</h1>", "Grüner"},
		"a stray byte, declared late":  {"text/html", script + "<meta charset=utf-8><p>\xa0</p><h1>Grüner</h1>", "Grüner"},
		"undeclared Latin-1":           {"text/html", script + "<h1>Gr\xfcner</h1>", "Grüner"},
		"the header before the markup": {"text/html; charset=windows-1251", "<meta charset=latin1><h1>\xd7\xe0\xe9</h1>", "Чай"},
	} {
		assert.Equal(t, c.want, Open(Page{ContentType: c.contentType, Body: []byte(c.body)}).Heading, name)
	}
}
