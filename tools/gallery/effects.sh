#!/bin/sh
# Renders the pictures of docs/effects.md, or only those that are named. It needs bin/sconce, which
# `make build` makes, and ImageMagick's convert.
set -eu
cd "$(dirname "$0")/../.."
sconce=${SCONCE:-bin/sconce}
wanted=" $* "
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# picture NAME SCENE [FLAGS]
picture() {
	name=$1
	shift
	case $wanted in "  " | *" $name "*) ;; *) return ;; esac
	"$sconce" render "$@" --size 1280x720 -o "$scratch/picture.png"
	convert "$scratch/picture.png" -resize 50% -strip -sampling-factor 1x1 -define jpeg:extent=56kb "docs/images/effect-$name.jpg"
}

# block LANGUAGE prints the manual's last block of code in a language.
block() {
	awk -v fence='```'"$1" '$0 == "```" { on = 0 } on { text = text $0 "\n" } $0 == fence { on = 1; text = "" } END { printf "%s", text }' docs/effects.md
}

picture cutout demo:canyon
picture grid tools/gallery/grid.toml
picture outline demo:canyon --camera jar
picture xray demo:xray --camera alpha
picture xray-post demo:xray --camera post
picture displace demo:xray --camera displacement
for effect in drip oil sketch ink invert distort perspective; do
	picture $effect demo:gallery --camera $effect
done
block toml >"$scratch/midas.toml"
block wgsl >"$scratch/midas.wgsl"
picture midas "$scratch/midas.toml"
