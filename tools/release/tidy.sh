#!/bin/sh
# Tidies every go.mod and go.sum against the siblings in this checkout. Their own sums are left out:
# release.sh adds them.
set -eu
cd "$(dirname "$0")/../.."
. tools/release/common.sh

all=$(modules)
for module in $all; do
	cp "$module/go.mod" "$scratch/go.mod"
	cat "$module/go.sum" >"$scratch/go.sum" 2>/dev/null || true
	for sibling in $all; do
		go mod edit -replace "$project/$sibling=$PWD/$sibling" "$scratch/go.mod"
	done
	GOWORK=off go -C "$module" mod tidy -modfile "$scratch/go.mod"
	for sibling in $all; do
		go mod edit -dropreplace "$project/$sibling" "$scratch/go.mod"
	done
	cp "$scratch/go.mod" "$module/go.mod"
	if [ -s "$scratch/go.sum" ]; then cp "$scratch/go.sum" "$module/go.sum"; fi
done
