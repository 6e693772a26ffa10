package apptest

import (
	"flag"
	"os"
	"strconv"
	"testing"

	"shelfmap/internal/testing/pgtest"
	"shelfmap/web"
)

// ActAsProgram is the environment variable that makes a test binary behave as shelfmap, for tests that need a real process.
const ActAsProgram = "ACT_AS_SHELFMAP"

// Main is the whole of a TestMain. Much of a test is waiting for a poll or a lease, so atOnce may be more than the cores.
func Main(m *testing.M, atOnce int) {
	if os.Getenv(ActAsProgram) != "" {
		os.Exit(web.Main(os.Args[1:], os.Stdout, os.Stderr))
	}
	if err := flag.Set("test.parallel", strconv.Itoa(atOnce)); err != nil {
		panic(err)
	}
	pgtest.Main(m, stopSpareChromiums)
}
