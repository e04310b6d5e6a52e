#!/bin/sh
# gallery.sh FOLDER [NAME...] renders the manual's pictures into FOLDER, or only those that are named, such
# as demo-atrium or effect-oil. It needs only a built command, this folder and docs/effects.md.
#
#   SCONCE  the command (default bin/sconce)
#   JOBS    how many to render at once (default 4)
#   SIZE    one size for all, and FLAGS more flags for all, to try it quickly
set -eu
root=$(dirname "$0")/../..
sconce=${SCONCE:-$root/bin/sconce}
folder=${1:?give the folder to write to}
shift

# block LANGUAGE prints the last block of code in a language from the effects' walk-through.
block() {
	awk -v fence='```'"$1" '/^## / { walk = $0 == "## Build one" } $0 == "```" { on = 0 } on { text = text $0 "\n" } walk && $0 == fence { on = 1; text = "" } END { printf "%s", text }' "$root/docs/effects.md"
}

render() {
	name=$1 size=640x360
	case $name in
	demo-*) size=1280x720 && set -- "demo:${name#demo-}" --time 3 ;;
	effect-cutout) set -- demo:canyon ;;
	effect-outline) set -- demo:canyon --camera jar ;;
	effect-xray) set -- demo:xray --camera alpha ;;
	effect-xray-post) set -- demo:xray --camera post ;;
	effect-displace) set -- demo:xray --camera displacement ;;
	effect-grid) set -- "$root/tools/gallery/grid.toml" ;;
	effect-midas)
		scratch=$(mktemp -d)
		trap 'rm -r "$scratch"' EXIT
		block toml >"$scratch/midas.toml"
		block wgsl >"$scratch/midas.wgsl"
		set -- "$scratch/midas.toml"
		;;
	*) set -- demo:gallery --camera "${name#effect-}" ;;
	esac
	# shellcheck disable=SC2086 # one word for each flag
	"$sconce" render "$@" --size "${SIZE:-$size}" --samples 8 ${FLAGS:-} -o "$folder/$name.jpg" || {
		echo "$name failed" >&2
		exit 1
	}
	echo "$folder/$name.jpg"
}

mkdir -p "$folder"
if [ $# = 1 ]; then
	render "$1"
	exit
fi
if [ $# = 0 ]; then
	info=$("$sconce" info)
	# shellcheck disable=SC2046 # one word for each name
	set -- $(echo "$info" | sed -n 's/^demo  *demo:/demo-/p') $(grep -o 'effect-[a-z-]*\.jpg' "$root/docs/effects.md" | sed 's/\.jpg//' | sort -u)
fi
echo "$@" | xargs -n 1 -P "${JOBS:-4}" sh "$0" "$folder"
