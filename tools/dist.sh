#!/bin/sh
# Builds the release archives and their checksums in dist/.
# Usage: tools/dist.sh [OS/ARCH ...]
set -eu
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64

umask 022
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
trap 'exit 1' INT TERM
mkdir "$stage/dist"

# pack FOLDER leaves out the builder's user name, and the attributes that macOS would add.
pack() {
	case $(tar --version) in
	*GNU*) owner="--owner=0 --group=0" ;;
	*) owner="--uid 0 --gid 0" ;;
	esac
	# shellcheck disable=SC2086 # The options are meant to be split.
	COPYFILE_DISABLE=1 tar -czf "$stage/dist/$1.tar.gz" --format=ustar --numeric-owner $owner -C "$stage" "$1"
}

checksums() {
	if command -v sha256sum >/dev/null; then sha256sum "$@"; else shasum -a 256 "$@"; fi
}

for platform; do
	export CGO_ENABLED=0 GOOS="${platform%/*}" GOARCH="${platform#*/}"
	go build -buildvcs=auto -trimpath -ldflags='-s -w' -o "$stage/shelfmap" .
	# The name has the version that the program itself prints.
	version=$(go version -m "$stage/shelfmap" | awk '$1 == "mod" { gsub(/[()]/, "", $3); print $3 }')
	name=shelfmap-$version-$GOOS-$GOARCH
	mkdir -p "$stage/$name/deploy"
	mv "$stage/shelfmap" "$stage/$name/"
	cp -R LICENSE README.md docs "$stage/$name/"
	# By name, because deploy/.env holds a password.
	cp deploy/Dockerfile deploy/compose.yaml deploy/shelfmap.service "$stage/$name/deploy/"
	tools/notices.sh >"$stage/$name/NOTICES.txt"
	chmod -R a+rX "$stage/$name"
	pack "$name"
	echo "dist/$name.tar.gz"
done

(cd "$stage/dist" && checksums shelfmap-*.tar.gz >SHA256SUMS)
rm -rf dist
mv "$stage/dist" dist
