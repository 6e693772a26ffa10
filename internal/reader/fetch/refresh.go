package fetch

import (
	"bytes"
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"

	"shelfmap/internal/reader/weburl"
)

// A page is only a signpost if it is this small, says this little and sends the visitor on this soon.
const (
	maxSignpostBytes   = 16 << 10
	maxSignpostText    = 400
	maxSignpostSeconds = 10
)

// refreshValue reads "5; url=/next" as the HTML standard does, which also allows "0,/next" and "3".
var refreshValue = regexp.MustCompile(`(?is)^\s*(\d+)[\d.]*(?:$|[\s;,]\s*[;,]?\s*(?:url\s*=\s*)?(.*))`)

// refreshTarget is where an answer leads if it holds only a refresh, in a meta
// tag or a header, and otherwise "". The answer's body can still be read whole.
func refreshTarget(request *http.Request, answer *http.Response) string {
	contentType := strings.ToLower(answer.Header.Get("Content-Type"))
	if request.Method != http.MethodGet || answer.StatusCode != http.StatusOK || contentType != "" && !strings.Contains(contentType, "html") {
		return ""
	}
	body, small := peekSmall(answer)
	inHeader := answer.Header.Get("Refresh")
	if !small || inHeader == "" && !bytes.Contains(bytes.ToLower(body), []byte("refresh")) {
		return ""
	}
	page := readSignpost(body)
	written, soon := parseRefresh(cmp.Or(inHeader, page.refresh))
	if !soon || page.hasContent || (&Response{Header: answer.Header}).Challenged(body) {
		return ""
	}
	base := request.URL
	if written == "" {
		// A plain reload gives the same page again, unless there is now a cookie to show.
		if !setsNewCookie(request, answer) {
			return ""
		}
	} else if declared, err := weburl.Resolve(base, page.base); err == nil {
		base = declared
	}
	to, err := weburl.Resolve(base, written)
	if err != nil || weburl.Shop(to.String()) == "" {
		return ""
	}
	return to.String()
}

func parseRefresh(value string) (written string, soon bool) {
	match := refreshValue.FindStringSubmatch(value)
	if match == nil {
		return "", false
	}
	if written = match[2]; strings.HasPrefix(written, "'") || strings.HasPrefix(written, `"`) {
		written, _, _ = strings.Cut(written[1:], written[:1])
	}
	seconds, err := strconv.Atoi(match[1])
	return written, err == nil && seconds <= maxSignpostSeconds
}

func setsNewCookie(request *http.Request, answer *http.Response) bool {
	return slices.ContainsFunc(answer.Cookies(), func(cookie *http.Cookie) bool { return len(request.CookiesNamed(cookie.Name)) == 0 })
}

// signpost is what a small page says about sending its visitor on.
type signpost struct {
	refresh, base string
	// hasContent means more than a notice: a longer text, a currency sign or data for machines.
	hasContent bool
}

func readSignpost(body []byte) (page signpost) {
	tokens := html.NewTokenizer(bytes.NewReader(body))
	letters, unseen := 0, false
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		switch token.Type {
		case html.StartTagToken, html.SelfClosingTagToken:
			page.noteTag(token)
		case html.TextToken:
			if !unseen {
				letters += utf8.RuneCountInString(strings.Join(strings.Fields(token.Data), ""))
				page.hasContent = page.hasContent || letters > maxSignpostText || strings.ContainsFunc(token.Data, isCurrencySign)
			}
		}
		// The tokenizer gives all that these hold as one text, so a refresh inside noscript is no tag.
		unseen = token.Type == html.StartTagToken && slices.Contains([]string{"script", "style", "noscript", "title"}, token.Data)
	}
	return page
}

func (s *signpost) noteTag(tag html.Token) {
	attribute := func(name string) string {
		if i := slices.IndexFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
			return tag.Attr[i].Val
		}
		return ""
	}
	switch {
	case tag.Data == "meta" && strings.EqualFold(attribute("http-equiv"), "refresh"):
		s.refresh = cmp.Or(s.refresh, attribute("content"))
	case tag.Data == "base":
		s.base = cmp.Or(s.base, attribute("href"))
	case attribute("itemprop") != "", strings.Contains(attribute("type"), "json"), strings.Contains(attribute("property")+attribute("class"), "price"):
		s.hasContent = true
	}
}

func isCurrencySign(r rune) bool { return unicode.Is(unicode.Sc, r) }
