#!/bin/sh
# Builds Stripe's mock server into .tools/, where the top-up tests look for it.
set -eu
cd "$(dirname "$0")/.."

if [ ! -x .tools/stripe-mock ]; then
	echo "Building stripe-mock"
	GOBIN=$PWD/.tools go install github.com/stripe/stripe-mock@v0.203.0
fi
