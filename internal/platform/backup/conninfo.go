package backup

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// handedOn are the settings that matter to libpq and are no secret. It would refuse those that only pgx knows.
var handedOn = []string{
	"sslmode", "sslrootcert", "sslcert", "sslkey", "sslsni", "sslnegotiation",
	"channel_binding", "require_auth", "target_session_attrs", "service", "options",
}

var (
	keywordSetting = regexp.MustCompile(`(\w+)\s*=\s*(?:'((?:\\.|[^'\\])*)'|((?:\\.|[^\s\\])*))`)
	userInfo       = regexp.MustCompile(`^\w+://[^/@]*@`)
	escaped        = regexp.MustCompile(`\\(.)`)
	escaper        = strings.NewReplacer(`\`, `\\`, `'`, `\'`)
)

// conninfo says in libpq's words where pgx connects, without the password.
func conninfo(address string, config *pgconn.Config) string {
	hosts, ports := []string{config.Host}, []string{strconv.Itoa(int(config.Port))}
	for _, fallback := range config.Fallbacks {
		// pgx lists a host again for trying it without TLS.
		if port := strconv.Itoa(int(fallback.Port)); fallback.Host != hosts[len(hosts)-1] || port != ports[len(ports)-1] {
			hosts, ports = append(hosts, fallback.Host), append(ports, port)
		}
	}
	settings := []string{
		setting("host", strings.Join(hosts, ",")), setting("port", strings.Join(ports, ",")),
		setting("user", config.User), setting("dbname", config.Database),
		setting("connect_timeout", strconv.Itoa(int(config.ConnectTimeout.Seconds()))),
	}
	for _, typed := range typedSettings(address) {
		if slices.Contains(handedOn, typed[0]) {
			settings = append(settings, setting(typed[0], typed[1]))
		}
	}
	return strings.Join(settings, " ")
}

func setting(name, value string) string { return fmt.Sprintf("%s='%s'", name, escaper.Replace(value)) }

// typedSettings lists the names and values in a URL's query, or in a "name=value" string. pgx keeps them to itself.
func typedSettings(address string) (pairs [][2]string) {
	if !strings.HasPrefix(address, "postgres://") && !strings.HasPrefix(address, "postgresql://") {
		for _, match := range keywordSetting.FindAllStringSubmatch(address, -1) {
			pairs = append(pairs, [2]string{match[1], escaped.ReplaceAllString(match[2]+match[3], "$1")})
		}
		return pairs
	}
	_, query, _ := strings.Cut(userInfo.ReplaceAllString(address, ""), "?")
	for pair := range strings.SplitSeq(query, "&") {
		name, value, _ := strings.Cut(pair, "=")
		if value, err := url.PathUnescape(value); err == nil {
			pairs = append(pairs, [2]string{name, value})
		}
	}
	return pairs
}
