#!/bin/sh
# Builds a bundle in OUTDIR: race.sh, Node, Dawn and the peers, for a Linux x86-64 machine that has a
# Vulkan driver but no Node and no network. The `node` on the PATH is the one packed, so it must be a
# self-contained build (as the official ones are).
set -eu
out=${1:?usage: pack.sh OUTDIR}
mkdir -p "$out"
out=$(cd "$out" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$(dirname "$0")"/*.mjs "$(dirname "$0")"/package.json "$work"
cp "$(dirname "$0")"/race.sh "$out"
cd "$work"

npm install --ignore-scripts --no-audit --no-fund --silent
npx esbuild playcanvas.mjs three.mjs babylon.mjs scenes.mjs race.mjs --bundle --platform=node --format=esm \
  --external:webgpu --external:pngjs --out-extension:.js=.mjs --outdir=bundle --log-level=error
cp --parents -r node_modules/pngjs node_modules/webgpu/package.json node_modules/webgpu/index.js node_modules/webgpu/dist/linux-x64 bundle
cp "$(node -p process.execPath)" bundle/node
tar -C bundle -c . | xz -T0 --x86 --lzma2=preset=6 >"$out/peers.tar.xz"

du -h "$out/peers.tar.xz"
