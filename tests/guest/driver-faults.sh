#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# A device that misbehaves: in what it says of itself, in its messages and on the bus.
# needs: driver-kit
# kernels: 6.12 debug
# guest: --icount=0 --timeout 1800
. tests/driver/kit.sh

COUNTERS=(frames_refused frames_lost frames_repeated stream_jumps transfer_errors stream_restarts)
declare -A counted

# Sets $changes to what has been counted since the last call.
count() {
	local name value

	changes=''
	for name in "${COUNTERS[@]}"; do
		read -r value <"$SENSOR/$name"
		((value == ${counted[$name]-0})) || changes+=" $name+$((value - ${counted[$name]-0}))"
		counted[$name]=$value
	done
	changes=${changes# }
}

is_enumerated() {
	local last=(/sys/bus/usb/devices/*:1.2)

	[[ -e ${last[0]} ]]
}

must insmod "$MODULE"
start_rogue

while read -r quirk requests; do
	ask plug "$quirk"
	must wait_for $PATIENCE is_enumerated
	ask wait 100
	check "$quirk: not bound, after $requests requests" \
		eval "! is_bound && tells requests $requests"
	disconnect
done <<-END
	other-name 0
	no-name 0
	other-class 0
	bulk-endpoint 0
	out-endpoint 0
	small-packets 0
	empty-packets 0
	no-info 1
	short-info 1
	magic 1
	version 1
	no-cells 1
	too-many-cells 1
	too-fast 1
	too-slow 1
END

# 7x11 would just fill two packets.
for size in '1 1 1000' '32 32 25000' '1024 1 200000' '1 1024 25000' '7 11 5000'; do
	ask sensor "$size"
	connect
	exec 5<"$(gesture_node)"
	ask damage random-bytes 5
	check "a sensor of $size is read" eval \
		"has frames_refused 0 && ((\$(get frames_received) >= 5))"
	exec 5<&-
	disconnect
done

ask sensor 16 4 3077
connect
must cat "$MODEL" >"$SENSOR/model"
listen gesture "$EVENTS"
listen typing "$TMP/typed"
ask type 1
must swipe_gives $KEY
must put wake_threshold 0
lines=$(driver_log | wc -l)
ask wait 500
count

while read -r damage times expected; do
	ask damage "$damage" "$times"
	count
	is "$damage x $times is counted" "$changes" "$expected"
done <<-END
	short 3 frames_refused+3 frames_lost+3
	long 3 frames_refused+3 frames_lost+3
	empty 3 frames_refused+3 frames_lost+3
	version 3 frames_refused+3 frames_lost+3
	light 3 frames_refused+3 frames_lost+3
	flags 3 frames_refused+3 frames_lost+3
	reserved 100 frames_refused+100 frames_lost+100
	repeat 3 frames_repeated+3
	lose 5 frames_lost+5
	time-back 1 stream_jumps+2
	bus-error 7 frames_lost+7 transfer_errors+7
	babble 2 frames_lost+2 transfer_errors+2
	bus-error 8 transfer_errors+8 stream_restarts+1
END
must put wake_threshold 48
is "none of that is a gesture" "$(get gestures)" 1
check "and the next one arrives" swipe_gives $KEY

ask damage time-back 50
ask damage random-bytes 200
check "so it does after time has run backwards and at random" swipe_gives $KEY
ask speed 50
ask damage noise 500
count
# Too many for any two seconds, wherever the driver begins to count.
ask damage empty 4500
ask speed 1
count
# The debug kernel barely takes transfers fast enough to count as flooded.
[[ $KERNEL == debug ]] || like "a flood is broken off" "$changes" "stream_restarts\+[12]$"
must wait_for 10 has state streaming
check "and the next gesture arrives" swipe_gives $KEY

ask deaf 1
ask stall
ask wait 1500
ask deaf 0
must wait_for 10 has state streaming
check "a sensor that was deaf for a moment needs no reset" tells configurations 1

must put controls '28 2 128 56 15 105 106'
listen controls "$TMP/keys"
ask hold "$KIT/held.csv"
must wait_for 5 has_heard 1 'KEY_LEFTALT.*value 1' "$TMP/keys"
ask damage time-still $((33 * 325))
ask rest
is "a held key goes up after 30 s even if the device's clock stands still" \
	"$(awk '/^Event.*KEY_LEFTALT/ && n++ < 2 { held = $3 - held } END { print int(held) }' "$TMP/keys")" 30
must put controls ''

ask hold "$KIT/hover.csv"
must hover_is 1
count
ask stall
ask wait 500
count
like "a stall is cleared" "$changes" "^transfer_errors\+1 stream_restarts\+1$"
ask rest
check "and the next gesture arrives" swipe_gives $KEY

ask hold "$KIT/hover.csv"
must hover_is 1
ask silent 1
ask wait 2500
check "silence turns the switch off" hover_is 0
is "and shows" "$(get state)" recovering
ask silent 0
ask rest
check "the stream comes back by itself" wait_for 10 has state streaming
check "with the next gesture" swipe_gives $KEY

check "typing has gone on through it all" typed_all "$TMP/typed"
check "with no reset" tells configurations 1
is "and no word in the log" "$(driver_log | wc -l)" "$lines"

ask silent 1
check "a sensor that stays silent is reset" wait_for 30 tells configurations 2
must wait_for 10 has state streaming
check "and then works on the open node" swipe_gives $KEY

ask deaf 1
refuses "a threshold that the device refuses is an error" "Broken pipe" put wake_threshold 9
ask stall
count
sleep 30
count
like "a dead sensor is tried ever more rarely" "$changes" "stream_restarts\+1[0-4]$"
check "and is not reset again so soon" tells configurations 2
is "all of which is one line in the log" "$(driver_log | wc -l)" $((lines + 1))
ask deaf 0
must wait_for 20 has state streaming
check "once it answers, the next gesture arrives" swipe_gives $KEY
check "each press had its release" taps_are_whole

disconnect
connect
exec 5<"$(gesture_node)"
ask silent 1
sleep 30
check "nor is it reset so soon after a new probe" tells configurations 1
ask silent 0

# The debug kernel has no dynamic debug.
if [[ $KERNEL != debug ]]; then
	must wait_for 20 has state streaming
	must echo 'module motionkbd +p' >/proc/dynamic_debug/control
	ask damage short 300
	is "300 bad messages are ten lines of dynamic debug" "$(driver_log | grep -c 'wrong length')" 10
fi
exec 5<&-
finish_unloaded
