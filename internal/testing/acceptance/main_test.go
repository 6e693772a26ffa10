package acceptance

import (
	"runtime"
	"testing"

	"shelfmap/internal/testing/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m, min(2*runtime.GOMAXPROCS(0), 12)) }

type object = apptest.Object

const (
	euro = 1_000_000
	page = 100 // micros, at the default price
)

// smallShop has five addresses in four files.
func smallShop(t *testing.T) *apptest.Shop {
	return apptest.NewShop(t,
		"/robots.txt", "Sitemap: SHOP/index.xml",
		"/index.xml", apptest.Index("/a.xml", "/b.xml"),
		"/a.xml", apptest.URLSet("/shoes/red", "/shoes/blue", "/about"),
		"/b.xml", apptest.URLSet("/hats/red", "/shoes/red", "/shoes"))
}

// inBackground returns a function that waits for the call's reply.
func inBackground(call func() apptest.Reply) func() apptest.Reply {
	reply := make(chan apptest.Reply, 1)
	go func() {
		defer close(reply)
		reply <- call()
	}()
	return func() apptest.Reply { return <-reply }
}
