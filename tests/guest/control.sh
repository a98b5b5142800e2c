#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The continuous controls in evtest and libinput, and all that must release a held key.
# needs: test-controls
# guest: --icount --timeout 1800
. tests/rig/guest.sh

model=$TMP/controls.model
must cp "$BUILD"/tests/controls{.model,-tour.csv,-held.csv} "$TMP"

# Runs of one word become one.
in_turn() {
	uniq | xargs
}

# total AXIS: the sum of its events, without their signs.
total() {
	sed -n "s/.*($1), value -\?//p" "$TMP/wheel" | awk '{ sum += $1 } END { print sum }'
}

alt_is() {
	[[ $(grep KEY_LEFTALT "$TMP/keys" | tail -n 1) == *"value $1" ]]
}

start() {
	plug "$1"
	upload "$model"
	must motionkbd bind --apply
	listen gesture "$TMP/gestures"
	listen controls "$TMP/keys"
}

hold_alt() {
	start "$TMP/controls-held.csv"
	kill -USR1 "$virtual"
	must wait_for $PATIENCE alt_is 1
}

# releases COMMAND...: Alt goes up within 500 ms of it.
releases() {
	local before released

	alt_is 1 && before=$EPOCHREALTIME && "$@" && wait_for 5 alt_is 0 || return
	released=$(sed -n 's/^Event: time \([0-9.]*\),.*KEY_LEFTALT.*value 0/\1/p' "$TMP/keys" | tail -n 1)
	echo "after $(((${released/./} - ${before/./}) / 1000)) ms" | tee -a "$OUT/releases"
	((${released/./} - ${before/./} < 500000))
}

write() {
	echo "$2" >"$1"
}

rm -rf /etc/motionkbd /lib/firmware/motionkbd
start_udev
must insmod "$MODULE"
plug "$TMP/controls-tour.csv"
upload "$model"
is "by default there is no control, and no device for one" \
	"$(<"$(sensor)/controls")$(wheel_node)$(controls_node)" ""
check "bind sets the preset" motionkbd bind --preset scenarios
like "and lists its controls" "$output" 'switcher +victory in the left half'
is "status finds the driver as the settings say" \
	"$(motionkbd status --json | jq -r '.keyboards[0] | .follows_settings, .node' | xargs)" \
	"true $(gesture_node)"

before=$(<"$(sensor)/controls")
for bad in '24 2' '65 2 0 0 0 0 0' '24 3 0 0 0 0 0' '24 2 1 0 0 0 0' '24 2 64 272 0 0 0' \
	'24 2 65536 0 0 0 0' "$(printf '24 2 0 0 0 0 0 %.0s' {1..33})"; do
	write "$(sensor)/controls" "$bad" 2>/dev/null && note "took $bad"
done
is "the driver refuses bad controls whole" "$(<"$(sensor)/controls")" "$before"

must udevadm settle
for node in "$(wheel_node)" "$(controls_node)"; do
	is "udev takes $node for neither a mouse nor a keyboard" \
		"$(udevadm info -q property "$node" | grep '^ID_INPUT_')" "ID_INPUT_KEY=1"
done
listen gesture "$TMP/gestures"
listen controls "$TMP/keys"
listen wheel "$TMP/wheel"
stdbuf -oL libinput debug-events --device "$(wheel_node)" >"$OUT/libinput" &
libinput=$!
must wait_for $PATIENCE grep -qs DEVICE_ADDED "$OUT/libinput"
play
kill "$libinput"

# libinput counts down and right as positive, in 120ths of a detent.
sed -n 's|.*SCROLL_WHEEL.*vert [^/]*/\([-0-9]*\).*horiz [^/]*/\([-0-9]*\).*|\1 \2|p' \
	"$OUT/libinput" >"$TMP/scrolls"
is "libinput scrolls so that the page follows the hand" "$(awk '
	{ down += $1; right += $2 }
	down > 240 || down < -240 { print (down > 0 ? "down" : "up"); down = right = 0 }
	right > 240 || right < -240 { print (right > 0 ? "right" : "left"); down = right = 0 }
' "$TMP/scrolls" | in_turn)" "down up left right"
check "smoothly, in parts of a detent" test "$(grep -cE '^-?[0-9]{1,2} -?[0-9]{1,2}$' "$TMP/scrolls")" -gt 100
detents=$(total REL_HWHEEL) fine=$(total REL_HWHEEL_HI_RES)
check "older programs get the whole detents" test $((fine / 120 - detents)) -le 3 -a "$detents" -ge 15
is "zoom, volume, the switcher and the dial step both ways" \
	"$(pressed_keys "$TMP/keys" | sed 's/^KEY_//' | in_turn)" \
	"ZOOMIN ZOOMOUT VOLUMEUP VOLUMEDOWN LEFTALT TAB LEFT RIGHT LEFT"
is "each key was released" "$(grep -c 'EV_KEY.*value 0' "$TMP/keys")" "$(pressed_keys "$TMP/keys" | wc -l)"
is "only the brief pinch was a gesture" "$(scancodes "$TMP/gestures" | xargs)" 23
unplug

hold_alt
check "a stalled device releases the held key" releases kill -STOP "$virtual"
kill -CONT "$virtual"
unplug

hold_alt
sleep 4
check "the key stays down under a still hand" alt_is 1
check "a change of model releases it" releases cp "$model" "$(sensor)/model"
unplug

hold_alt
check "inhibiting the gesture device releases it" \
	releases write "/sys/class/input/$(basename "$(gesture_node)")/device/inhibited" 1
unplug

hold_alt
check "an unplug releases it" releases unplug

plug "$TMP/controls-held.csv"
must motionkbd bind --preset scenarios >/dev/null
must wheel_node >/dev/null
check "another preset" motionkbd bind --preset default
is "takes the controls and their devices away" "$(<"$(sensor)/controls")$(wheel_node)$(controls_node)" ""
unplug
check "the module unloads" rmmod motionkbd
finish
