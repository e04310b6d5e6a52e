#!/bin/sh
# dist.sh FOLDER packs the command, with the licences of all that is linked into it, in FOLDER. It heeds
# GOOS, GOARCH, CC and GOFLAGS, and prints the archive's path.
set -eu
cd "$(dirname "$0")/../.."
. tools/release/common.sh
folder=$1 command=./app/cmd/sconce binding=github.com/oliverbestmann/webgpu
export CGO_ENABLED=1

version=$(git describe --match 'app/v*' --always --dirty)
name=sconce-${version#app/}-$(go env GOOS)-$(go env GOARCH)
top=$scratch/$name

# keep FILE NAME puts a file among the licences.
keep() {
	mkdir -p "$(dirname "$top/licences/$2")"
	cat "$1" >"$top/licences/$2"
}

keep_module() {
	path=$1 source=$2
	case $path in
	"$binding/libs-$(go env GOOS)")
		keep tools/release/wgpu-native.txt wgpu-native.txt
		# Rust names each object after its crate.
		ar t "$source/$(go env GOARCH)"/*wgpu_native.* >"$scratch/objects"
		sed -n 's/-[0-9a-f]\{16\}\..*\.rcgu\.o$//p' "$scratch/objects" | sort -u >>"$top/licences/wgpu-native.txt"
		return
		;;
	"$binding"/libs-*) return ;; # empty on this system
	golang.org/x/image) keep "$source/font/gofont/ttfs/README" Go-fonts.txt ;;
	github.com/go-gl/glfw/*) # GLFW holds code that was generated from Wayland's protocols.
		sed -n '/<copyright>/,/<\/copyright>/{/copyright>/d;p;}' "$source"/glfw/deps/wayland/*.xml >"$scratch/wayland"
		keep "$scratch/wayland" Wayland-protocols.txt
		;;
	esac
	files=$(cd "$source" && find . -maxdepth 2 -type f | grep -Ei '/(licen[cs]e|copying|notice|patents)(\.md|\.txt)?$') ||
		fail "$path has no licence."
	for file in $files; do keep "$source/$file" "$path/$file"; done
}

mkdir -p "$top" "$folder"
go build -trimpath -ldflags=-s -o "$top/" $command
cp LICENSE "$top"
goroot=$(go env GOROOT)
for file in LICENSE PATENTS; do keep "$goroot/$file" "Go/$file"; done

go list -deps -f '{{with .Module}}{{.Path}} {{.Version}} {{.Dir}}{{end}}' $command >"$scratch/packages"
grep -v "^$project/" "$scratch/packages" | sort -u | while read -r path version source; do
	keep_module "$path" "$source"
	echo "$path $version" >>"$top/licences/modules.txt"
done

tar -czf "$folder/$name.tar.gz" -C "$scratch" "$name"
echo "$folder/$name.tar.gz"
