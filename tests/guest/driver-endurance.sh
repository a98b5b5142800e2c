#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# A long stream, through the wraps of its clock and sequence number.
# needs: driver-kit
# kernels: debug
# guest: --icount=0
. tests/driver/kit.sh

STREAM_SECONDS=${STREAM_SECONDS:-6}
# A leak of the smallest block at each frame would come to 18 MB in an hour.
DRIFT_KIB=1024

# An hour's events are too many for the shell.
heard() {
	grep -cE "^Event:.*$1" "${2:-$EVENTS}"
}

# Shrinking a cache also empties KASAN's quarantine.
kernel_kib() {
	local shrink

	for shrink in /sys/kernel/slab/*/shrink; do
		echo 1 >"$shrink"
	done
	awk '/^(SUnreclaim|VmallocUsed):/ { sum += $2 } END { print sum }' /proc/meminfo
}

must insmod "$MODULE"
start_rogue
connect
must cat "$MODEL" >"$SENSOR/model"
before=$(kernel_kib)
listen gesture "$EVENTS"
listen typing "$TMP/typed"
ask type 1
ask loop "$KIT/swipe.csv"
ask wait $((STREAM_SECONDS * 1000))
ask rest
ask wait 500
note "$(get frames_received) frames, $(get gestures) gestures"
check "every frame has come" test "$(get frames_received)" -ge $((STREAM_SECONDS * 324))
is "none was lost, refused or out of step" \
	"$(get frames_lost) $(get frames_refused) $(get stream_jumps) $(get stream_restarts)" "0 0 0 0"
is "each gesture has reached the reader" "$(heard MSC_SCAN)" "$(get gestures)"
check "each press had its release" taps_are_whole
check "typing has gone on" typed_all "$TMP/typed"
note "$output"
after=$(kernel_kib)
note "the kernel held $before KiB before and $after KiB after"
check "memory has not grown" test "$after" -le $((before + DRIFT_KIB))
finish_unloaded
