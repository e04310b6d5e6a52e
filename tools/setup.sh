#!/bin/sh
# Installs the system packages that building needs, and with the argument "test" or "web" those of make test or make webcheck too.
# If all are present it prints nothing.
set -eu
purpose=${1:-build}
PATH=$PATH:/usr/sbin:/sbin # for ldconfig

# One line for each thing: what it is, its Debian packages, and a command that succeeds if it is present.
list_needs() {
	need "make" "make" has_program make
	need "a C compiler" "gcc libc6-dev" has_header stdlib.h
	if [ "$(uname)" = Linux ]; then
		need "the Vulkan loader" "libvulkan1" has_library libvulkan.so.1
		need "a Vulkan driver (Mesa's also runs on the CPU)" "mesa-vulkan-drivers" has_vulkan_driver
		need "X11's headers" "xorg-dev" has_header X11/Xcursor/Xcursor.h X11/extensions/Xrandr.h \
			X11/extensions/Xinerama.h X11/extensions/XInput2.h X11/extensions/xf86vmode.h
		need "OpenGL's headers, for GLFW" "libgl-dev" has_header GL/gl.h
		need "xkbcommon's headers" "libxkbcommon-dev" has_header xkbcommon/xkbcommon.h
		need "Wayland's headers" "libwayland-dev" has_header wayland-client.h
		if [ "$purpose" = test ]; then
			need "Xvfb" "xvfb" has_program Xvfb
			need "xdotool" "xdotool" has_program xdotool
		fi
	fi
	if [ "$purpose" = web ]; then
		need "Chromium" "chromium" has_program chromium
	fi
}

has_program() { command -v "$1"; }

has_header() { printf '#include <%s>\n' "$@" | ${CC:-cc} -E -x c -; }

has_library() { ldconfig -p | grep -F "$1"; }

has_vulkan_driver() {
	[ -z "${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-}" ] || return 0
	for folder in /etc /usr/share /usr/local/etc /usr/local/share "${XDG_DATA_HOME:-${HOME:-}/.local/share}"; do
		ls "$folder"/vulkan/icd.d/*.json && return 0
	done
	return 1
}

missing="" packages=""
need() {
	what=$1 debian=$2
	shift 2
	if ! "$@" >/dev/null 2>&1; then
		missing="${missing:+$missing, }$what"
		packages="${packages:+$packages }$debian"
	fi
}

fail() {
	echo "$*" >&2
	exit 1
}

list_needs
[ -n "$missing" ] || exit 0

has_program apt-get >/dev/null ||
	fail "Please install $missing, then try again. docs/install.md lists the packages for several systems."
sudo=""
if [ "$(id -u)" != 0 ]; then
	has_program sudo >/dev/null || fail "Please run this as root, then try again: apt-get install $packages"
	sudo=sudo
fi

echo "Installing system packages: $packages"
# One unreachable source need not stop the installation, which fails by itself if it must.
$sudo apt-get -qq update || true
# shellcheck disable=SC2086 # one word for each package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends $packages >/dev/null ||
	fail "Could not install: $packages"
