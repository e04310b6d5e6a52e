#!/bin/sh
# Releases the last commit twice in a temporary folder, and installs it from there as a user would.
set -eu
cd "$(dirname "$0")/../.."
. tools/release/common.sh
all=$(modules)

# render COMMAND draws a demo, far from any source.
render() {
	(cd "$(mktemp -d "$scratch/XXXXXX")" && "$1" render demo:atrium --size 64x36 --gi off -o demo.png && [ -s demo.png ])
}

# A clone with no tags and no sums of earlier releases, where any version is free.
git -c advice.detachedHead=false clone --quiet --no-tags . "$scratch/source"
git -C "$scratch/source" config user.name check
git -C "$scratch/source" config user.email check@example.invalid
"$scratch/source/tools/release/tidy.sh"
git -C "$scratch/source" commit --quiet --all --allow-empty --message Tidy
"$scratch/source/tools/release/release.sh" v0.1.0 "$scratch/first" >/dev/null
"$scratch/first/tools/release/release.sh" v0.2.0 "$scratch/second" >/dev/null
[ -z "$(git -C "$scratch/source" tag)$(git -C "$scratch/source" status --porcelain)" ] || fail "A release changed its source."

echo "The archive has a command that renders, and a licence for each module in it."
tar -xzf "$("$scratch/second/tools/release/dist.sh" "$scratch")" -C "$scratch"
unpacked=$scratch/sconce-v0.2.0-$(go env GOOS)-$(go env GOARCH)
render "$unpacked/sconce"
for path in $(go version -m "$unpacked/sconce" | awk '$1 == "dep" { print $2 }' | grep -v "^$project/\|/libs-"); do
	[ -n "$(ls "$unpacked/licences/$path")" ] || fail "The archive has no licence for $path."
done
grep -qx naga "$unpacked/licences/wgpu-native.txt" || fail "The archive lists no crates."

fetch_from "$scratch/second"
export GOBIN="$scratch/bin" GOFLAGS=-trimpath # or the new paths would compile everything again
cd "$scratch"
for version in v0.1.0 v0.2.0; do
	echo "$version: go install gives a command that renders, made of that version alone."
	quietly go install "$project/app/cmd/sconce@$version"
	render "$GOBIN/sconce"
	used=$(go version -m "$GOBIN/sconce" | awk -v ours="$project/" '$1 != "path" && index($2, ours) == 1 { print $3 }' | sort -u)
	[ "$used" = "$version" ] || fail "It is made of: $used"

	for module in $all; do
		echo "$version: $module has the licence, and is tidy by itself."
		go mod download "$project/$module@$version"
		source=$GOMODCACHE/$project/$module@$version
		cmp "$source/LICENSE" "$scratch/source/LICENSE"
		quietly go -C "$source" mod tidy -diff
	done
done

for library in $(echo "$all" | grep -vx 'app\|examples\|gpu'); do
	echo "A new module builds with $library, and gets no other of ours but gpu."
	mkdir "$scratch/$library" && cd "$scratch/$library"
	quietly go mod init user
	printf 'package main\n\nimport _ "%s"\n\nfunc main() {}\n' "$project/$library" >main.go
	quietly go get "$project/$library@v0.1.0"
	CGO_ENABLED=0 go build
	quietly go get "$project/$library/...@v0.1.0"
	go build "$project/$library/..."
	go list -m all >"$scratch/modules"
	! grep "^$project/" "$scratch/modules" | grep -v "/$library \|/gpu " || fail "$library pulls those in."
done
echo "All is well."
