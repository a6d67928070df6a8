#!/bin/sh
# Builds the console's pages: build.sh FOLDER MODE CHECKS
#
#   MODE    auto: leave the pages out if there is no Node.js     skip: leave them out
#           required: fail if there is no Node.js                brief: likewise, with no tools for checks
#   CHECKS  true runs the type checker, the linter and the formatter's check first
set -eu
folder=$1 mode=$2 checks=$3
cd "$(dirname "$0")"

has_node() {
    command -v npm >/dev/null && node -e '
        const [major, minor] = process.versions.node.split(".").map(Number);
        process.exit(major > 20 || (major === 20 && minor >= 19) ? 0 : 1)' 2>/dev/null
}

if [ "$mode" = skip ]; then
    rm -rf "$folder"
    exit
elif ! has_node; then
    echo "The console's pages are left out; they need Node.js 20.19 or later, with npm."
    [ "$mode" = auto ]
    exit
elif [ "$mode" = brief ]; then
    npm ci --ignore-scripts --prefer-offline --omit=dev --fetch-retries=0 --fetch-timeout=20000
elif ! cmp -s package-lock.json node_modules/.installed; then
    npm ci --ignore-scripts --prefer-offline --include=dev
    cp package-lock.json node_modules/.installed
fi
[ "$checks" != true ] || npm run check
node_modules/.bin/vite build --outDir "$folder"
