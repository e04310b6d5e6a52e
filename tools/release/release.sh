#!/bin/sh
# release.sh VERSION FOLDER clones the last commit into FOLDER. There it adds a commit in which the modules
# require each other at VERSION, and tags that for each of them. It pushes nothing.
set -eu
cd "$(dirname "$0")/../.."
. tools/release/common.sh
version=$1 folder=$2

# From v2 on, the modules' paths would have to change.
echo "$version" | grep -Eqx 'v[01](\.(0|[1-9][0-9]*)){2}(-[0-9A-Za-z]+(\.[0-9A-Za-z]+)*)?' ||
	fail "Give a version below v2, such as: make release VERSION=v0.1.0"
[ -z "$(git tag --list "*/$version")" ] || fail "$version has been released, and a version must never change."
[ ! -e "$folder" ] || fail "$folder is in the way."
[ -z "$(git status --porcelain)" ] || echo "Changes that are not committed are left out." >&2
if ! name=$(git config user.name) || ! email=$(git config user.email); then
	fail "Set git's user.name and user.email first."
fi

mkdir -p "$(dirname "$folder")"
folder=$(cd "$(dirname "$folder")" && pwd)/$(basename "$folder")
git -c advice.detachedHead=false clone --quiet . "$scratch/clone"
cd "$scratch/clone"
git remote remove origin # so that no push lands in the checkout
git config user.name "$name"
git config user.email "$email"
base=$(git rev-parse HEAD)

order=$(for module in $(modules); do
	for sibling in $module $(siblings "$module"); do echo "$sibling $module"; done
done | tsort)
sed "s|\($project/[^ ]*\) v[^ ]* =>|\1 $version =>|" go.work >"$scratch/go.work"
cp "$scratch/go.work" go.work

# A go.sum holds the hashes of tagged siblings, so those are tagged first.
fetch_from "$PWD"
for module in $order; do
	for sibling in $(siblings "$module"); do
		go -C "$module" mod edit -require "$project/$sibling@$version"
	done
	quietly go -C "$module" mod tidy
	git add --all
	git commit --quiet --allow-empty --message "$module"
	git tag --no-sign "$module/$version"
done

# A module's hash covers only its own folder, so the tags can all move to one commit.
git reset --quiet --soft "$base"
git commit --quiet --allow-empty --message "Release $version"
for module in $order; do
	git tag --force --annotate --message "$module $version" "$module/$version" >/dev/null
done

cd /
mv "$scratch/clone" "$folder"
echo "Tagged $version in $folder. To publish it:"
echo "    git -C '$folder' push --atomic --follow-tags https://$project HEAD:main"
