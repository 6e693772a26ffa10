.PHONY: build run test quick soak bench accuracy dist lint generate check-generated

build:
	go build -o shelfmap .

# Serves the portal and the sample shop. Pass more flags as ARGS="--flag value".
run: build
ifeq ($(DATABASE_URL)$(SHELFMAP_DATABASE_URL)$(findstring --database-url,$(ARGS)),)
	@tools/install.sh postgres
endif
	@tools/install.sh chromium || echo "Going on without Chromium: only shops that need a browser cannot be read."
	SHELFMAP_LOG_LEVEL=$${SHELFMAP_LOG_LEVEL:-warn} ./shelfmap serve --demo $(ARGS)

# The two longest packages are named first, so that the others fill the time in which they wait.
# The heaps of tests and of the linker are small and busy, so collecting them less often saves time.
test:
	@tools/install.sh postgres chromium headless-shell cc git jq curl node npm-packages linter
	@tools/install-stripe-mock.sh
	@tools/install-mailpit.sh
	@$(MAKE) --no-print-directory lint
	go build ./...
	go vet ./...
	GOOS=darwin GOARCH=arm64 CGO_ENABLED=0 go build ./...
	@$(MAKE) --no-print-directory check-generated
	CGO_ENABLED=1 GOGC=300 GORACE=atexit_sleep_ms=0 go test -race -vet=off -timeout 40m ./internal/testing/acceptance ./internal/testing/faults ./...

# The tests that need no browser, without the race detector or lint.
quick:
	@tools/install.sh postgres git jq curl node npm-packages
	@tools/install-stripe-mock.sh
	@tools/install-mailpit.sh
	GOGC=300 go test -short -vet=off $$(go list ./internal/testing/acceptance ./internal/testing/faults ./... | grep -v /internal/reader/browser$$)

# All 50 rounds of kill -9, of which `make test` does a few.
soak:
	@tools/install.sh postgres
	@tools/install-stripe-mock.sh
	SOAK_ROUNDS=50 go test -count=1 -timeout 60m -v -run TestKills ./internal/testing/faults

dist:
	tools/dist.sh

# Needs Linux. SUITES="peers listing" runs only those.
bench: build
	@tools/install.sh postgres chromium node npm-packages crawlee
	go run ./tools/bench $(SUITES)

# Scores the product reader on the real, labelled pages in PAGES, and the matcher on the catalogues in MATCHING. See docs/accuracy.md.
PAGES ?= ../shared/real-pages
MATCHING ?= ../shared/matching
accuracy:
	@tools/install.sh postgres
	go run ./tools/accuracy "$(PAGES)"; pages=$$?; go run ./tools/accuracy/matching "$(MATCHING)" && exit $$pages

lint:
	@tools/install.sh linter
	.tools/golangci-lint run --allow-parallel-runners ./...
	cd tools/colly && ../../.tools/golangci-lint run --allow-parallel-runners ./...

# Rebuilds the committed files made from views/ and tools/.
generate:
	@tools/install.sh node npm-packages
	go tool templ generate
	npm run --prefix tools build

check-generated:
	@tools/install.sh node npm-packages
	tools/check-generated.sh
