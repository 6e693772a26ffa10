#!/bin/sh
# Installs whichever of the named things this machine lacks.
# Usage: tools/install.sh postgres chromium headless-shell cc jq curl git node npm-packages crawlee linter
set -eu
cd "$(dirname "$0")/.."

linter_version=2.15.0

has() { command -v "$1" >/dev/null 2>&1; }

# has_any takes names on PATH or whole paths.
has_any() {
	for program; do
		if has "$program"; then return 0; fi
	done
	return 1
}

fail() {
	echo "$1" >&2
	exit 1
}

as_root() {
	if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

can_use_apt() { has apt-get && { [ "$(id -u)" -eq 0 ] || has sudo; }; }

apt_install() {
	if [ -z "${apt_updated:-}" ]; then
		# One broken source should not stop an install from the others.
		as_root apt-get update -qq || true
		apt_updated=yes
	fi
	as_root env DEBIAN_FRONTEND=noninteractive \
		apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=120 "$@"
}

# package NAME "APT PACKAGES" "HOMEBREW PACKAGES"
# shellcheck disable=SC2086 # The lists are meant to be split.
package() {
	by_hand="Could not install $1. Install it (Debian: sudo apt-get install $2; macOS: brew install $3) and run make again."
	if can_use_apt; then
		echo "Installing $1 with apt"
		apt_install $2 || fail "$by_hand"
	elif has brew; then
		echo "Installing $1 with Homebrew"
		brew install $3 || fail "$by_hand"
	else
		fail "$by_hand"
	fi
}

# These are the places that internal/platform/localpg/programs.go searches.
has_postgres() {
	has_any postgres /usr/lib/postgresql/*/bin/postgres /usr/pgsql-*/bin/postgres \
		/opt/homebrew/opt/postgresql*/bin/postgres /usr/local/opt/postgresql*/bin/postgres \
		/Applications/Postgres.app/Contents/Versions/*/bin/postgres
}

# Debian's package would also create and start a server that nobody asked for.
install_postgres() {
	if can_use_apt; then
		no_cluster=/etc/postgresql-common/createcluster.d/shelfmap.conf
		as_root mkdir -p "$(dirname "$no_cluster")" ||
			fail "Could not install PostgreSQL. Install it as root (apt-get install postgresql) and run make again."
		trap 'as_root rm -f "$no_cluster"' EXIT
		trap 'exit 1' INT TERM
		echo "create_main_cluster = false" | as_root tee "$no_cluster" >/dev/null
	fi
	package PostgreSQL postgresql postgresql@17
}

# These are the places that internal/reader/browser/program.go searches.
has_chromium() {
	has_any chromium chromium-browser google-chrome google-chrome-stable \
		"/Applications/Chromium.app/Contents/MacOS/Chromium" \
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
}

# install_npm_packages FOLDER
install_npm_packages() {
	installed=$1/node_modules/.installed-lock
	if ! cmp -s "$1/package-lock.json" "$installed"; then
		npm ci --prefix "$1" --no-audit --no-fund
		cp "$1/package-lock.json" "$installed"
	fi
}

has_linter() { [ "$("$1/golangci-lint" version --short 2>/dev/null)" = "$linter_version" ]; }

# The linter takes minutes to build, so checkouts share one copy. It cannot read
# code for a Go newer than the one that built it.
install_linter() {
	toolchain=$(go env GOVERSION | cut -d' ' -f1)
	cache=${XDG_CACHE_HOME:-$HOME/.cache}/shelfmap/golangci-lint-$linter_version-$toolchain
	if ! has_linter "$cache"; then
		echo "Building golangci-lint $linter_version, which takes a few minutes the first time"
		GOTOOLCHAIN=$toolchain GOBIN=$cache \
			go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$linter_version"
	fi
	mkdir -p .tools
	cp -f "$cache/golangci-lint" .tools/
}

for wanted; do
	case $wanted in
	postgres) has_postgres || install_postgres ;;
	chromium) has_chromium || package Chromium chromium "--cask google-chrome" ;;
	# It only makes the tests quicker, and only Debian has it.
	headless-shell) has chromium-headless-shell || ! can_use_apt || apt_install chromium-headless-shell || true ;;
	cc) has "$(go env CC | cut -d' ' -f1)" || package "a C compiler" "gcc libc6-dev" gcc ;;
	jq | curl | git) has "$wanted" || package "$wanted" "$wanted" "$wanted" ;;
	node) { has node && has npm; } || package Node.js "nodejs npm" node ;;
	npm-packages) install_npm_packages tools ;;
	crawlee) install_npm_packages tools/crawlee ;;
	linter) if ! has_linter .tools; then install_linter; fi ;;
	*) fail "tools/install.sh does not know $wanted" ;;
	esac
done
