#!/bin/sh
# Fails if `make generate` would change anything. It generates in a copy, so it
# leaves the work tree alone and does not care what has been committed.
set -eu
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM

mkdir "$scratch/current"
tar -cf - --exclude=.git --exclude=.tools --exclude=node_modules --exclude=./dist --exclude=./shelfmap . |
	tar -xf - -C "$scratch/current"
cp -R "$scratch/current" "$scratch/generated"
ln -s "$PWD/tools/node_modules" "$scratch/generated/tools/node_modules"

cd "$scratch"
if ! make -C generated generate >log 2>&1; then
	cat log >&2
	exit 1
fi
if ! diff -rq -x node_modules current generated >&2; then
	echo "Generated files are out of date: run make generate." >&2
	exit 1
fi
