#!/bin/sh
# site.sh FOLDER builds the web site: a front page, the viewer with the demos, and Thaw.
#
#   SCONCE  the command (default bin/sconce)
set -eu
cd "$(dirname "$0")/../.."
sconce=${SCONCE:-bin/sconce} site=${1:?give the folder to write to}

"$sconce" web ./app/internal/web/viewer -o "$site/viewer" --page tools/web/viewer.html >/dev/null
"$sconce" web ./app/examples/thaw -o "$site/thaw" --title Thaw >/dev/null
mkdir -p "$site/images"
cp docs/images/demo-*.jpg docs/images/thaw.jpg "$site/images"
cp tools/web/index.html tools/web/site.css "$site"
echo "The site is in $site. Serve it from localhost, or over HTTPS."
