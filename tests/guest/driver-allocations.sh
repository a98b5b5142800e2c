#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Each of the driver's allocations fails in turn.
# needs: driver-kit
# kernels: debug
# guest: --icount
. tests/driver/kit.sh

# Allocations fail if they are at most this many calls below the driver.
DEPTH=${DEPTH:-6}
FAILSLAB=/sys/kernel/debug/failslab
FAILPAGES=/sys/kernel/debug/fail_page_alloc

# starve FILE TEXT: writes it with the first allocation failing, then the second, and so on until
# none is left to fail. after_each runs in between, with $written set.
starve() {
	local nth=0 left=0

	until ((left)); do
		exec 7>"$1" 8<>/proc/self/fail-nth
		echo $((++nth)) >&8
		written=true
		printf %s "$2" >&7 2>&9 || written=false
		read -r -N 1 left <&8
		echo 0 >&8
		after_each || return
	done 9>/dev/null
	exec 7>&- 8>&-
	echo "$((nth - 1)) allocations"
	((nth > 1))
}

must insmod "$MODULE"
start_rogue
connect
listen typing "$TMP/typed"
ask type 1
name=${SENSOR##*/}
mkdir -p /lib/firmware/motionkbd
cp "$MODEL" /lib/firmware/motionkbd/16x4.model
read -r _ size _ _ _ address _ </proc/modules
for allocator in $FAILSLAB $FAILPAGES; do
	must echo N >"$allocator"/ignore-gfp-wait
	must echo 0 >"$allocator"/verbose
	must echo "$address" >"$allocator"/require-start
	must printf '%#x\n' $((address + size)) >"$allocator"/require-end
	must echo "$DEPTH" >"$allocator"/stacktrace-depth
done
# USB/IP answers a failure of its own by unplugging the device.
mapfile -t spared < <(grep -A1 -m1 ' vhci_urb_enqueue$' /proc/kallsyms)
must echo "0x${spared[0]%% *}" >$FAILSLAB/reject-start
must echo "0x${spared[1]%% *}" >$FAILSLAB/reject-end
after_each() {
	! is_bound || echo "$name" >"$DRIVER"/unbind
}
must after_each
check "probe survives the failure of each allocation" starve "$DRIVER"/bind "$name"
note "$output"
must echo "$name" >"$DRIVER"/bind
must is_bound

after_each() {
	local devices=("$SENSOR"/input/input*)

	# A failed write changes nothing.
	((${#devices[@]} == 1)) && { $written || has hover_switch 1; } && put hover_switch 1
}
check "so does replacing the input device" starve "$SENSOR/hover_switch" 0
note "$output"

keymap=$(get keymap)
after_each() {
	{ $written || has keymap "$keymap"; } && put keymap "$keymap"
}
check "also for a key that it lacks" starve "$SENSOR/keymap" "$SLOT=164"
note "$output"

after_each() {
	local devices=("$SENSOR"/input/input*) wanted=1

	! $written || wanted=3
	((${#devices[@]} == wanted)) && put controls ''
}
check "and adding those of the controls" starve "$SENSOR/controls" '28 2 0 56 0 0 0'
note "$output"

# kvmalloc() gets over a single failure, so here every one fails.
exec 5>"$SENSOR/model"
head -c 100 "$KIT/other.model" >&5
for allocator in $FAILSLAB $FAILPAGES; do
	must echo 32 >"$allocator"/stacktrace-depth
	must echo -1 >"$allocator"/times
	must echo 100 >"$allocator"/probability
done
refuses "with no memory to run a model, the write fails" "allocate memory" \
	eval "tail -c +101 '$KIT/other.model' >&5"
refuses "so it does with none to hold it" "allocate memory" cp "$KIT/other.model" "$SENSOR/model"
must echo 0 >$FAILSLAB/probability
must echo 0 >$FAILPAGES/probability
exec 5>&-
like "the old model stays, and the reason can be read" "$(get model_checksum) $(get model_error)" \
	"^$(checksum_of "$MODEL") .*no memory"

listen gesture "$EVENTS"
check "after which it all works" swipe_gives $KEY
check "typing has gone on" typed_all "$TMP/typed"
finish_unloaded
