// Shelfmap reads a shop's sitemap, keeps its product pages as a link list, and scrapes them.
package main

import (
	"os"

	"shelfmap/web"
)

func main() { os.Exit(web.Main(os.Args[1:], os.Stdout, os.Stderr)) }
