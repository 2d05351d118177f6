#!/bin/sh
# Remakes the pictures of the window in this folder. It needs only Go: no display, and no ffmpeg.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
go build -o "$work/throng" ../..

for view in updates servers voice plan; do
	"$work/throng" shot --view "$view" --tick 150 -o "$view.png"
done
"$work/throng" record readme.demo -o throng.gif
