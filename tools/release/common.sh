# What the scripts of this folder share. They run in the repository's root.
# shellcheck shell=sh

project=github.com/sconce3d/sconce
scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT # a module cache is read-only
trap 'exit 1' INT TERM

fail() {
	echo "$*" >&2
	exit 1
}

# quietly COMMAND... shows what a command printed only if it fails.
quietly() { "$@" >"$scratch/log" 2>&1 || fail "$(cat "$scratch/log")"; }

# modules prints the folder of each module that is released.
modules() { go list -m | sed -n "s|^$project/||p" | grep -v '^tools/'; }

# siblings FOLDER prints the modules of ours that a module requires.
siblings() { sed -n "s|^[^m].*$project/\([^ ]*\) v.*|\1|p" "$1/go.mod"; }

# fetch_from REPOSITORY has Go take our modules from a local repository. They go into a cache of their
# own, since Go trusts for ever what it once saw of a version. Other modules come from the usual
# cache if they are there.
fetch_from() {
	cache=$(go env GOMODCACHE | tr '\134' /)
	GOPROXY=file:///${cache#/}/cache/download,$(go env GOPROXY)
	export GOPROXY GOMODCACHE="$scratch/cache" GOWORK=off
	export GOPRIVATE=$project GONOPROXY=$project GONOSUMDB=$project GIT_ALLOW_PROTOCOL=file
	export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$1.insteadOf" GIT_CONFIG_VALUE_0=https://$project
}
