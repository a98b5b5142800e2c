#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The keyboard that controller.sh talks to. It runs on the host, and takes wake thresholds as cues.
kit=${BUILD:-build}/driver

swipe() {
	printf '%s\n' 'cue 1' "$@" 'wait 3000' "play $kit/swipe.csv" 'type 0' 'cue 2'
}

exec "$kit/rogue" "$USBREDIR" >"$OUT/rogue.log" < <(
	echo plug
	swipe 'type 1'
	swipe 'damage short 3' 'damage bus-error 3'
	echo noisy-start 28
	swipe
	printf '%s\n' 'cue 3' "hold $kit/hover.csv" 'cue 4' 'wait 500' rest unplug 'wait 2000' plug
	swipe
	swipe 'type 1'
	echo cue 5
)
