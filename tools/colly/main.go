// Colly reads the JSON-LD of the addresses on standard input, 4 at once from each shop, and prints how it went as JSON.
// It is the peer that runs are measured against, in a module of its own to keep it out of the product's.
package main

import (
	"bufio"
	"encoding/json"
	"log"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gocolly/colly/v2"
)

func main() {
	collector := colly.NewCollector(colly.Async())
	collector.WithTransport(&http.Transport{MaxIdleConnsPerHost: 4})
	var addresses []string
	limited := map[string]bool{}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		addresses = append(addresses, lines.Text())
		// A rule's limit is for all the hosts that it matches together, so each host gets its own.
		if host := strings.Split(lines.Text(), "/")[2]; !limited[host] {
			limited[host] = true
			if err := collector.Limit(&colly.LimitRule{DomainGlob: host, Parallelism: 4}); err != nil {
				log.Fatal(err)
			}
		}
	}
	var products atomic.Int64
	collector.OnHTML(`script[type="application/ld+json"]`, func(script *colly.HTMLElement) {
		var product struct{ Name string }
		if json.Unmarshal([]byte(script.Text), &product) == nil && product.Name != "" {
			products.Add(1)
		}
	})
	start := time.Now()
	for _, address := range addresses {
		if err := collector.Visit(address); err != nil {
			log.Fatal(err)
		}
	}
	collector.Wait()
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"products": products.Load(), "seconds": time.Since(start).Seconds()}); err != nil {
		log.Fatal(err)
	}
}
