package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

func (b *bench) queues() {
	b.hangingWebhooks(40)
	b.hangingWebhooks(400)
	b.dueTogether(1000)
}

// alone starts a server on a database of its own, so that the jobs it leaves disturb no other suite.
func (b *bench) alone(name string) (*server, *pgx.Conn) {
	databaseURL := b.postgres.DatabaseURL(name)
	execute(b.databaseURL, "CREATE DATABASE "+name)
	return start(databaseURL), must(pgx.Connect(context.Background(), databaseURL))
}

func (b *bench) hangingWebhooks(count int) {
	ctx := context.Background()
	s, db := b.alone(fmt.Sprint("webhooks", count))
	defer db.Close(ctx)
	defer s.stop()
	arrived, over := make(chan string, count+1), make(chan struct{})
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // only its arrival is timed
		if arrived <- r.URL.Path; r.URL.Path == "/hang" {
			select {
			case <-over:
			case <-r.Context().Done():
			}
		}
	}))
	defer receiver.Close()
	defer close(over)
	alert := func(scraper, path string, times int) {
		id := strings.TrimPrefix(scraper, "/scraper/")
		must(db.Exec(ctx, "INSERT INTO alert_settings (scraper_id, webhook_url) VALUES ($1, $2)", id, receiver.URL+path))
		must(db.Exec(ctx, `INSERT INTO river_job (kind, queue, max_attempts, args)
			SELECT 'webhook', 'webhooks', 1, jsonb_build_object('scraperId', $1::text) FROM generate_series(1, $2::int)`, id, times))
		for <-arrived != path {
			continue
		}
	}
	hanging, other := s.withAccount().scraper(receiver.URL), s.withAccount().scraper(receiver.URL)
	alert(hanging, "/hang", count)
	took := timed(func() { alert(other, "/answer", 1) })
	b.target(fmt.Sprintf("queues: an alert behind another account's %d hanging webhooks", count), show(took), "< 2 s", took < 2*time.Second)
}

func (b *bench) dueTogether(count int) {
	ctx := context.Background()
	s, db := b.alone("schedules")
	defer db.Close(ctx)
	defer s.stop()
	shop := httptest.NewServer(http.NotFoundHandler())
	defer shop.Close()
	for range 10 {
		account := s.withAccount()
		for range count / 10 {
			account.call("POST", account.scraper(shop.URL)+"/site/links", fmt.Sprintf(`{"links":[%q]}`, shop.URL+"/mug"))
		}
	}
	must(db.Exec(ctx, "UPDATE scrapers SET start_type = 'DAILY', next_run_at = now()"))
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	took := timed(func() {
		for started := 0; started < count; time.Sleep(50 * time.Millisecond) {
			check(db.QueryRow(ctx, "SELECT count(*) FROM runs").Scan(&started))
		}
	})
	b.target(fmt.Sprintf("queues: the last of %d schedules due together starts", count), show(took), "< 5 s", took < 5*time.Second)
}
