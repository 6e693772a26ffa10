// Colly reads the JSON-LD of the addresses on standard input, 4 at once, and prints how it went as JSON.
// It is the peer that runs are measured against, in a module of its own to keep it out of the product's.
package main

import (
	"bufio"
	"encoding/json"
	"log"
	"os"
	"sync/atomic"
	"time"

	"github.com/gocolly/colly/v2"
)

func main() {
	collector := colly.NewCollector(colly.Async())
	if err := collector.Limit(&colly.LimitRule{DomainGlob: "*", Parallelism: 4}); err != nil {
		log.Fatal(err)
	}
	var products atomic.Int64
	collector.OnHTML(`script[type="application/ld+json"]`, func(script *colly.HTMLElement) {
		var product struct{ Name string }
		if json.Unmarshal([]byte(script.Text), &product) == nil && product.Name != "" {
			products.Add(1)
		}
	})
	start := time.Now()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if err := collector.Visit(lines.Text()); err != nil {
			log.Fatal(err)
		}
	}
	collector.Wait()
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"products": products.Load(), "seconds": time.Since(start).Seconds()}); err != nil {
		log.Fatal(err)
	}
}
