#!/bin/sh
# apicheck.sh APIDIFF BASE fails if the working tree would break a Go program that builds at the commit BASE.
set -eu
cd "$(dirname "$0")/../.."
. tools/release/common.sh
apidiff=$PWD/$1 base=$2

git rev-parse --quiet --verify "$base^{commit}" >/dev/null || fail "Give a commit to compare with, such as: make apicheck BASE=app/v0.1.0"
mkdir "$scratch/base"
git archive "$base" | tar -x -C "$scratch/base"

broken=""
for module in $(cd "$scratch/base" && modules); do
	path=$project/$module
	if modules | grep -qx "$module"; then
		(cd "$scratch/base" && "$apidiff" -m -w "$scratch/old" "$path")
		"$apidiff" -m -incompatible "$scratch/old" "$path" >"$scratch/report" 2>"$scratch/log" || fail "$(cat "$scratch/log")"
	else
		echo "- the module is gone" >"$scratch/report"
	fi
	if [ -s "$scratch/report" ]; then
		broken="$broken $module"
		echo "$path"
		cat "$scratch/report"
	fi
done
[ -z "$broken" ] || fail "Incompatible with $base:$broken"
echo "Compatible with $base."
