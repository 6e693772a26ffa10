// Package weburl reads web addresses: what a person types, which shop an
// address belongs to, and when two spellings are one address. It does no I/O.
package weburl

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxLength is the longest address kept, in characters.
const MaxLength = 2048

var (
	errEmpty       = errors.New("the address is empty")
	errTooLong     = fmt.Errorf("the address is longer than %d characters", MaxLength)
	errUnreadable  = errors.New("the address contains characters that cannot be read")
	errScheme      = errors.New("only http and https addresses can be used")
	errCredentials = errors.New("the address must not contain a user name or password")
	errMail        = errors.New("that is an email address, not a web address")
	errMalformed   = errors.New("that does not look like a web address such as shop.example.com")
	errPort        = errors.New("the port must be a number from 1 to 65535")
)

var (
	// A dot or a digit tells "shop.com:x" and "localhost:8080" from "mailto:x".
	schemePattern = regexp.MustCompile(`^(?i:[a-z][a-z0-9+.-]*://|[a-z][a-z0-9+-]*:(?:\D|$)|(?:tel|sms):)`)
	hostPattern   = regexp.MustCompile(`^(?:[a-z0-9_-]{1,63}\.)+[a-z][a-z0-9-]{0,62}$`)
)

// Parse reads an address as a person types or pastes it. Its errors are
// phrases fit to show to that person.
func Parse(typed string) (*url.URL, error) {
	text := unwrap(typed)
	if err := checkText(text); err != nil {
		return nil, err
	}
	text, _, _ = strings.Cut(text, "#")
	hasScheme := schemePattern.MatchString(text)
	if !hasScheme {
		text = "https://" + strings.TrimPrefix(text, "//")
	}
	u, err := url.Parse(escapeStrayPercents(text))
	if err != nil {
		return nil, errMalformed
	}
	if err := checkParts(u, hasScheme); err != nil {
		return nil, err
	}
	if err := normalizeHost(u, hasScheme); err != nil {
		return nil, err
	}
	u.RawQuery = strings.ReplaceAll(u.RawQuery, " ", "%20")
	if TooLong(u.Scheme + "://" + u.Host + u.Path + u.RawQuery) {
		return nil, errTooLong
	}
	return u, nil
}

// TooLong reports whether addr has more than MaxLength characters.
func TooLong(addr string) bool {
	return len(addr) > MaxLength && utf8.RuneCountInString(addr) > MaxLength
}

// unwrap drops the spaces, quotes and invisible marks that come along with a paste.
func unwrap(typed string) string {
	return strings.TrimFunc(typed, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune("\"'`<>“”„‘’«»", r)
	})
}

func checkText(text string) error {
	switch {
	case text == "":
		return errEmpty
	case TooLong(text):
		return errTooLong
	case !utf8.ValidString(text), strings.ContainsFunc(text, unicode.IsControl):
		return errUnreadable
	}
	return nil
}

func checkParts(u *url.URL, hasScheme bool) error {
	_, hasPassword := u.User.Password()
	switch {
	case u.Scheme == "mailto", u.User != nil && !hasScheme && !hasPassword:
		return errMail
	case u.Scheme != "http" && u.Scheme != "https":
		return errScheme
	case u.User != nil:
		return errCredentials
	}
	return nil
}

func normalizeHost(u *url.URL, hasScheme bool) error {
	host := canonicalHost(u.Hostname())
	ip, err := netip.ParseAddr(host)
	local := host == "localhost" || err == nil && ip.Zone() == ""
	if !local && (len(host) > 253 || !hostPattern.MatchString(host)) {
		return errMalformed
	}
	if local && !hasScheme {
		u.Scheme = "http"
	}
	if ip.Is6() {
		host = "[" + ip.String() + "]"
	}
	if port := u.Port(); port != "" {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil || number == 0 {
			return errPort
		}
		if port = strconv.FormatUint(number, 10); port != defaultPort(u.Scheme) {
			host += ":" + port
		}
	}
	u.Host = host
	return nil
}
