#!/bin/sh
# Usage: [SIZE=WxH] [SCENES="..."] [PEERS="..."] [BUNDLE=DIR] race.sh SCONCE OUTDIR
# Races a sconce binary against the peers. With a bundle from pack.sh it needs no Node and no network.
set -eu
usage='usage: race.sh SCONCE OUTDIR'
sconce=${1:?$usage}
out=${2:?$usage}
here=$(dirname "$0")
bundle=${BUNDLE:-$here}/peers.tar.xz

if [ -n "${BUNDLE:-}" ] || [ -f "$bundle" ]; then
  programs=$(mktemp -d)
  trap 'rm -rf "$programs"' EXIT
  trap 'exit 130' INT TERM
  tar -xJf "$bundle" -C "$programs"
  "$programs/node" "$programs/race.mjs" "$sconce" "$out"
elif command -v npm >/dev/null; then
  (cd "$here" && { npm ls >/dev/null 2>&1 || npm install --ignore-scripts --no-package-lock --no-audit --no-fund; })
  node "$here/race.mjs" "$sconce" "$out"
else
  echo "The peers need Node 20.15 or later with npm, or BUNDLE=DIR from pack.sh." >&2
  exit 1
fi
