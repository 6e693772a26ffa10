package web

import (
	"context"

	"gorm.io/gorm"

	"shelfmap/internal/account"
	"shelfmap/internal/fetch"
	"shelfmap/internal/harvest"
	"shelfmap/internal/linklist"
	"shelfmap/internal/scraper"
	"shelfmap/internal/sitemap"
	"shelfmap/internal/wallet"
	"shelfmap/jobs"
)

// services are the use cases, wired to each other.
type services struct {
	db        *gorm.DB
	scheduler *jobs.Scheduler
	accounts  *account.Service
	wallets   *wallet.Service
	scrapers  *scraper.Service
	harvests  *harvest.Service
	links     *linklist.Service
}

func (s *Server) startServices(db *gorm.DB, client *fetch.Client) (services, error) {
	scheduler, err := jobs.NewScheduler(s.clock, s.log)
	if err != nil {
		return services{}, err
	}
	s.onStop(func(context.Context) error { return scheduler.Stop() })
	walker := sitemap.NewWalker(client, s.settings.MaxWalks)

	all := services{db: db, scheduler: scheduler}
	all.wallets = wallet.New(db, s.settings.PagePrice)
	all.accounts = account.New(db, all.wallets, s.accountOptions())
	all.scrapers = scraper.New(db, client)
	all.harvests = harvest.New(db, all.wallets, walker, s.settings.limits(), scheduler, s.log)
	all.links = linklist.New(db, all.harvests)
	return all, scheduler.Start(all.harvests, all.accounts)
}

func (s *Server) accountOptions() account.Options {
	options := account.Options{OpenSignUp: s.settings.OpenSignup || s.settings.Demo, PasswordCost: s.settings.PasswordCost}
	if s.settings.Demo {
		options.WelcomeCredit = demoCredit
	}
	return options
}
