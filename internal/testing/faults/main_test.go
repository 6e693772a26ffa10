package faults

import (
	"flag"
	"os"
	"testing"

	"shelfmap/internal/testing/apptest"
	"shelfmap/internal/testing/pgtest"
	"shelfmap/web"
)

// actAsProgram makes the test binary behave as shelfmap.
const actAsProgram = "ACT_AS_SHELFMAP"

func TestMain(m *testing.M) {
	if os.Getenv(actAsProgram) != "" {
		os.Exit(web.Main(os.Args[1:], os.Stdout, os.Stderr))
	}
	// These tests mostly wait for leases to lapse, so more of them run at once than there are cores.
	if err := flag.Set("test.parallel", "6"); err != nil {
		panic(err)
	}
	pgtest.Main(m)
}

type object = apptest.Object

const (
	euro = 1_000_000
	page = 100 // micros, at the default price
)
