#!/bin/sh
# run.sh RECORDING checks the site in out/web, and the shaders that make test has left in RECORDING.
#
#   SCONCE  the command (default bin/sconce)
set -eu
cd "$(dirname "$0")/../.."
sconce=${SCONCE:-bin/sconce} recording=$1 check=./app/internal/web/check

rm -rf out/webcheck "$recording/scene"
mkdir -p out/webcheck "$recording/scene"
"$sconce" web $check -o out/webcheck/check >/dev/null
SCONCE_RECORD_SHADERS=$PWD/$recording/scene go run $check >out/webcheck/desktop.png

# A recording from before an edit would pass shaders that are no longer there.
if [ -d "$recording/tests" ] && [ -z "$(find . \( -name '*.wgsl' -o -name '*.go' \) -newer "$recording/began" ! -path './out/*' | head -n 1)" ]; then
	folders="$PWD/$recording/scene:$PWD/$recording/tests"
else
	folders=$PWD/$recording/scene
	echo "Tint gets only the shaders of one small scene. For all that the tests make, run make test first."
fi
RECORDINGS=$folders GOWORK=off go -C tools/webcheck test -count=1 -timeout 20m -v
