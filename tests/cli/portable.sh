#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The core gives the same bits on every processor and from both compilers.
# needs: ports trainer
. tests/rig/tap.sh

steps='swipe-left:right; rest 0.5; swipe-up:left; type 1; hover-swipe-right; rest 0.5; hover 1'
drags='victory hand=right drag=40,0 drag=-40,0; rest 0.5; dial hand=right drag=30,-15 drag=-40,25'
must "$BUILD/motionkbd" simulate --script "empty 0.3; $steps; $steps; $steps; $drags; rest 0.5" \
	-o "$TMP/taught.csv"

# The clock starts shortly before its wrap.
awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next } {
	printf "%.0f %d %d", ($column["time_ms"] * 1000 + 2^32 - 2000000) % 2^32,
		$column["light"] == "block", $column["keys"] + 16 * ($column["label"] == "empty")
	for (i = column["r0c0"]; i <= column["r3c15"]; i++)
		printf " %d", $i
	print ""
}' "$TMP/taught.csv" >"$TMP/frames"

trace() {
	"$@" "$TMP/model" ${controls:+"$controls"} <"$TMP/frames"
}

same_as_gcc() {
	trace "$@" | cmp - "$TMP/gcc"
}

# has CONDITION...: each holds for some frame of the trace.
has() {
	local condition

	for condition; do
		awk '{ slot = $2; hover = $3; step = $5; wheel_x = $6; wheel_y = $7 }
			{ tips = $8 + $14; height = $13 + $19 }
			'"$condition"' { found = 1; exit } END { exit !found }' "$TMP/gcc" || return
	done
}

# The tracker is slow under emulation, and the same with any model.
controls=controls
for method in '' paper; do
	must "$BUILD/motionkbd" train ${method:+--method $method} -o "$TMP/model" "$TMP/taught.csv" >&2
	must trace "$BUILD/portable/gcc" >"$TMP/gcc"
	check "${method:-default}: the trace has gestures" has slot
	check "${method:-default}: the trace has a hovering hand" has hover
	if [[ $controls ]]; then
		check "the trace has fingertips" has 'tips == '{0,1,2} 'height > 128'
		check "the trace has steps both ways" has 'step '{'<','>'}' 0'
		check "the trace turns each wheel both ways" has wheel_{x,y}' '{'<','>'}' 0'
	fi
	check "${method:-default}: clang" same_as_gcc "$BUILD/portable/clang"
	check "${method:-default}: 32-bit ARM" same_as_gcc qemu-arm "$BUILD/portable/arm"
	check "${method:-default}: 64-bit ARM" same_as_gcc qemu-aarch64 "$BUILD/portable/aarch64"
	check "${method:-default}: 32-bit big-endian PowerPC" same_as_gcc qemu-ppc "$BUILD/portable/ppc"
	controls=
done
finish
