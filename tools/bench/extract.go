package main

import (
	"bytes"
	"fmt"
	"sync"
	"time"

	"shelfmap/internal/demoshop"
)

func (s *server) extract(shop *demoshop.Server, addresses int) time.Duration {
	var answer reply
	took := timed(func() { answer = s.send("POST", "/v1/extract-urls", fmt.Sprintf(`{"domain":%q}`, shop.URL)) })
	expect("addresses extracted", bytes.Count(answer.body, []byte("/product/")), addresses)
	return took
}

func (b *bench) extract() {
	shop, s := openShop(demoshop.Big), b.serve()
	defer shop.Close()
	defer s.stop()
	harvest := s.medianHarvest(5, shop, demoshop.Big.Products)
	b.within("extract-urls on big", median(5, func() time.Duration { return s.extract(shop, demoshop.Big.Products) }), 1, harvest, "a harvest")
	var calls sync.WaitGroup
	for range 10 {
		calls.Go(func() { s.extract(shop, demoshop.Big.Products) })
	}
	calls.Wait()
	b.memory("extract-urls: peak memory, ten at once", s, 500)
}
