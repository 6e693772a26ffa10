package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"shelfmap/internal/demoshop"
)

func zipBomb() http.HandlerFunc {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	must(io.WriteString(zip, "<urlset><url><loc>/kept</loc></url>"))
	for blanks, i := bytes.Repeat([]byte(" "), 1<<20), 0; i < 2048; i++ {
		must(zip.Write(blanks))
	}
	check(zip.Close())
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(packed.Bytes()) }
}

// endless lists the same address for ever, with a pause after each.
func endless(pause time.Duration) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		for fmt.Fprint(w, "<urlset>"); r.Context().Err() == nil; time.Sleep(pause) {
			fmt.Fprint(w, "<url><loc>/kept</loc></url>")
			if pause > 0 {
				w.(http.Flusher).Flush()
			}
		}
	}
}

func wideIndex(w http.ResponseWriter, r *http.Request) {
	if r.URL.RawQuery != "" {
		fmt.Fprintf(w, "<urlset><url><loc>/page/%s</loc></url></urlset>", r.URL.RawQuery)
		return
	}
	fmt.Fprint(w, "<sitemapindex>")
	for i := range 50_000 {
		fmt.Fprintf(w, "<sitemap><loc>/sitemap.xml?%d</loc></sitemap>", i)
	}
	fmt.Fprint(w, "</sitemapindex>")
}

func (b *bench) hostile() {
	s := b.serve()
	defer s.stop()
	b.survive(s, "zip bomb, 2 GiB", zipBomb())
	b.survive(s, "endless body", endless(0))
	b.survive(s, "dripping server", endless(500*time.Millisecond))
	b.survive(s, "index of 50,000 children", wideIndex)
	b.memory("peak memory: those four", s, 200)
}

// survive harvests one shop, and keeps opening a portal page meanwhile.
func (b *bench) survive(s *server, name string, sitemap http.HandlerFunc) {
	mux := http.NewServeMux()
	mux.Handle("/sitemap.xml", sitemap)
	shop := must(demoshop.Listen("", mux))
	defer shop.Close()
	scraper, done, start := s.scraper(shop.URL), make(chan reply), time.Now()
	go func() { done <- s.send("POST", scraperAPI+scraper+"/sitemaps/harvest", "") }()
	for slowest := time.Duration(0); ; {
		slowest = max(slowest, timed(func() { get(s.url+"/sign-in", io.Discard, nil) }))
		select {
		case answer := <-done:
			why := cmp.Or(answer.header.Get("X-Harvest-Limit-Reached"), answer.header.Get("X-Harvest-Files-Partial")+" partial file")
			b.target(name, fmt.Sprintf("%s, kept %s, %s; slowest portal page %s", show(time.Since(start)), strings.TrimSpace(string(answer.body)), why, show(slowest)),
				"ends; portal < 1 s", answer.status == http.StatusOK && slowest < time.Second)
			return
		case <-time.After(20 * time.Millisecond):
		}
	}
}
