package web

import (
	"net/netip"
	"strings"

	"shelfmap/internal/fetch"
	"shelfmap/internal/polite"
	"shelfmap/internal/probe"
)

func (s *Server) probes(all services) probe.Service {
	policy := fetch.Policy{Networks: s.settings.AllowNetwork}
	if demoShop, err := netip.ParseAddrPort(strings.TrimPrefix(s.DemoShopURL, "http://")); err == nil {
		policy.Endpoints = []netip.AddrPort{demoShop}
	}
	pages := polite.Reader{Turns: polite.NewTurns(all.db), Client: fetch.NewClient(policy), Limits: s.settings.pageLimits()}
	return probe.Service{Harvests: all.harvests, Wallets: all.wallets, Pages: pages}
}
