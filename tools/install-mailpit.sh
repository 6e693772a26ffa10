#!/bin/sh
# Builds mailpit, the SMTP server that the tests send to, into .tools if it is not there.
set -eu
cd "$(dirname "$0")/.."

if [ ! -x .tools/mailpit ]; then
	GOBIN="$PWD/.tools" go install github.com/axllent/mailpit@v1.33.1
fi
