#!/usr/bin/env bash
# Draws docs/review.png from the demo data. Needs xterm, xdotool, ImageMagick and Noto Sans CJK.
set -euo pipefail
scratch=$(mktemp -d)
placedict demo "$scratch"
LANG=C.UTF-8 xterm -geometry 96x22+0+0 -b 0 -fa "DejaVu Sans Mono" -fd "Noto Sans Mono CJK JP" -fs 12 \
    -e env COLORTERM=truecolor placedict review --db "$scratch/placedict.db" &
sleep 3
xdotool mousemove 900 380 key p sleep 1.8 key p sleep 1.8
sleep 1
import -window "$(xdotool search --class xterm | head -1)" -strip "$(dirname "$0")/review.png"
kill %1
rm -r "$scratch"
