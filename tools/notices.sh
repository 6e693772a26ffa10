#!/bin/sh
# Prints the licences of everything that is built into the program for this GOOS and GOARCH.
set -eu
cd "$(dirname "$0")/.."
export LC_ALL=C

licences_in() {
	find "$1/" -maxdepth 1 -type f ! -name '*.go' \
		\( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'patents*' \) | sort
}

# section TITLE FOLDER
section() {
	printf '\n==== %s ====\n' "$1"
	licences_in "$2" | while read -r file; do
		echo
		cat "$file"
	done
}

cat <<'TEXT'
Shelfmap is under the MIT licence in LICENSE. The program also holds the work below, unchanged, under its own terms.
The source of each Go module is published under the name and version in its heading: `go mod download NAME@VERSION`
fetches it. That includes the source of River and golang-lru, which are under the Mozilla Public License 2.0.

TEXT
cat static/licences.txt

# Homebrew keeps Go's licence one folder up, and Debian elsewhere. Go's x modules carry the same text.
section "Go $(go env GOVERSION)" "$(go list -m -f '{{.Dir}}' golang.org/x/net)"

packages=$(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}}|{{.Dir}}|{{$.Dir}}{{end}}{{end}}' .)

# Code that a module took from elsewhere has its licence in a folder on the way down to it.
echo "$packages" | while IFS='|' read -r module root folder; do
	while [ "$folder" != "$root" ]; do
		echo "$module|$root|$folder"
		folder=${folder%/*}
	done
	echo "$module|$root|$root"
done | sort -u | while IFS='|' read -r module root folder; do
	if [ -n "$(licences_in "$folder")" ]; then
		section "$module${folder#"$root"}" "$folder"
	elif [ "$folder" = "$root" ]; then
		echo "$module has no licence file, so it cannot be shipped" >&2
		exit 1
	fi
done
