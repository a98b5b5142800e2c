#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Open and close, reset, runtime sleep, rebinding, reloading, and eight keyboards.
# needs: driver-kit
# kernels: 6.12 debug
# guest: --icount --timeout 1800
. tests/driver/kit.sh

RELOADS=${RELOADS:-2}

is_intact() {
	has model_checksum "$(checksum_of "$MODEL")" && [[ $(get keymap) == "$keymap" ]] &&
		tells wake 77
}

must insmod "$MODULE"
start_rogue
connect
name=${SENSOR##*/}
must cat "$MODEL" >"$SENSOR/model"
must put keymap "$SLOT=212"
must put wake_threshold 77
keymap=$(get keymap)
# In a kernel with a text console, that listens.
if [[ ! -e /dev/tty0 ]]; then
	check "nothing streams while nobody listens" eval 'has state stopped && tells streaming 0'
	exec 5<"$(gesture_node)"
	check "opening starts the stream" eval 'has state streaming && tells streaming 1'
	exec 5<&-
	check "closing stops it" eval 'has state stopped && tells streaming 0'
fi
listen gesture "$EVENTS"
listen typing "$TMP/typed"

ask noisy-start 30
ask hold "$KIT/hover.csv"
must hover_is 1
ask rest
before=$(heard 'MSC_SCAN|PROXIMITY.*value 1')
check "the device can be reset" pester reset
ask wait 1500
check "that turns the switch off" hover_is 0
is "garbage after it gives no event" "$(heard 'MSC_SCAN|PROXIMITY.*value 1')" "$before"
check "model, keymap and threshold are intact" is_intact
check "the next gesture arrives on the open node" swipe_gives KEY_CAMERA
ask noisy-start 0

ask type 1
for ((turn = 0; turn < RELOADS; turn++)); do
	must echo "$name" >"$DRIVER"/unbind
	must echo "$name" >"$DRIVER"/bind
	exec 5<"$(gesture_node)"
	must rmmod motionkbd
	must tells streaming 0
	must insmod "$MODULE"
	exec 5<&-
done
check "typing goes on while the driver comes and goes" typed_all "$TMP/typed"

mkdir -p /lib/firmware/motionkbd
cp "$MODEL" /lib/firmware/motionkbd/default.model
: >/lib/firmware/motionkbd/16x4.model
must echo "$name" >"$DRIVER"/unbind
must echo "$name" >"$DRIVER"/bind
check "the default does not stand in for a saved model that is empty" has model_checksum none

cp "$MODEL" /lib/firmware/motionkbd/16x4.model
must cat "$MODEL" >"$SENSOR/model"
must put keymap "$keymap"
must put wake_threshold 77
listen gesture "$EVENTS"

usb=$(realpath "$SENSOR/..")
input=$(echo "$SENSOR"/input/input*)
must echo "${name%.*}.0" >/sys/bus/usb/drivers/usbhid/unbind
must echo 100 >"$usb/power/autosuspend_delay_ms"
must echo auto >"$usb/power/control"
sleep 1
check "an open device stays awake" has ../power/runtime_status active
must echo 1 >"$input/inhibited"
check "an inhibited one goes to sleep" wait_for 5 has ../power/runtime_status suspended
before=$(heard 'MSC_SCAN|PROXIMITY.*value 1')
ask noisy-start 30
must echo 0 >"$input/inhibited"
ask wait 1500
is "garbage after that sleep gives no event" "$(heard 'MSC_SCAN|PROXIMITY.*value 1')" "$before"
check "it wakes with all intact" is_intact
check "and the next gesture arrives on the open node" swipe_gives KEY_CAMERA
disconnect

eight_are_bound() {
	sensors=("$DRIVER"/*:*/model)
	((${#sensors[@]} == 8))
}
keyboards=()
for keyboard in {1..8}; do
	exec {commands}> >(rogue >/dev/null)
	keyboards+=("$commands")
	echo plug >&"$commands"
done
check "eight keyboards are bound" wait_for $PATIENCE eight_are_bound
codes=(148 149 202 203 184 185 186 187) keyboard=0
for SENSOR in "${sensors[@]%/model}"; do
	must put keymap "$SLOT=${codes[keyboard++]}"
	listen_to "$(node_under "$SENSOR")" "$EVENTS$keyboard"
done
for commands in "${keyboards[@]}"; do
	echo play "$KIT/swipe.csv" >&"$commands"
done
for keyboard in {1..8}; do
	must wait_for $PATIENCE has_heard 1 'EV_KEY.*value 0' "$EVENTS$keyboard"
done
is "each gives its own key" "$(cat "$EVENTS"[1-8] | pressed_keys - | xargs)" \
	"$(echo KEY_PROG{1..4} KEY_F{14..17})"
finish_unloaded
