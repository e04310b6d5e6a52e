#!/bin/sh
# lint.sh STATICCHECK builds and checks every package for the browser. The tests are left out: they run on the desktop.
set -eu
cd "$(dirname "$0")/../.."
. tools/release/common.sh
export GOOS=js GOARCH=wasm GOFLAGS=-trimpath # as sconce web does, so that the two share their work

# go vet has no flag for that, so an overlay hides them.
go list -f '{{$in := .Dir}}{{range .TestGoFiles}}{{$in}}/{{.}}
{{end}}{{range .XTestGoFiles}}{{$in}}/{{.}}
{{end}}' work | sed '/^$/d; s/\\/\//g; s/.*/"&": ""/' | paste -s -d, - | sed 's/.*/{"Replace": {&}}/' >"$scratch/overlay.json"
go vet -overlay "$scratch/overlay.json" work
# What only the tests or the desktop use would count as unused here.
"$1" -tests=false -checks inherit,-U1000 work
