package web

import (
	"errors"
	"log/slog"
	"net/netip"
	"time"
)

// Role is the part of the work that an instance does.
type Role string

const (
	roleWeb    Role = "web"
	roleWorker Role = "worker"
)

func (r Role) serves() bool { return r != roleWorker }
func (r Role) works() bool  { return r != roleWeb }

// OperatingSettings fit an instance into its surroundings.
type OperatingSettings struct {
	Role          Role           `default:"all" enum:"all,web,worker" help:"web serves the portal and APIs, worker does harvests, runs and other jobs, and all does both."`
	TrustedProxy  []netip.Prefix `placeholder:"CIDR" help:"A proxy in front of Shelfmap, whose X-Forwarded-For names the client. Repeatable."`
	MetricsListen string         `placeholder:"ADDRESS" help:"Serve Prometheus metrics at /metrics on this address, such as 127.0.0.1:9464. Keep it private."`
	LogFormat     string         `default:"text" enum:"text,json" help:"text or json."`
	LogLevel      slog.Level     `default:"info" help:"debug, info, warn or error."`
	DrainDelay    time.Duration  `default:"0s" help:"After SIGTERM, go on serving for so long with /readyz failing, for a load balancer to notice."`
}

func (s *Settings) checkOperating() error {
	switch {
	case s.Role.serves() != s.Role.works() && s.DatabaseURL == "":
		return errors.New("--role web and --role worker share a database, so they need --database-url")
	case !s.Role.serves() && s.PublicURL == "":
		return errors.New("--role worker needs --public-url, for the links in its mails and webhooks")
	case s.Demo && !s.Role.works():
		return errors.New("--demo does its own work, so it takes no --role")
	case s.Keyless && len(s.TrustedProxy) > 0:
		return errors.New("--keyless and --demo are for your own machine, never behind a --trusted-proxy")
	case s.DrainDelay < 0:
		return errors.New("--drain-delay cannot be negative")
	}
	return nil
}
