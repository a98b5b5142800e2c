#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Models through sysfs and from the firmware loader.
# needs: driver-kit
# kernels: debug
# guest: --icount
. tests/driver/kit.sh

OTHER=$KIT/other.model
FIRMWARE=/lib/firmware/motionkbd
size=$(stat -c %s "$OTHER")
checksum=$(checksum_of "$MODEL")

write() {
	cat "$@" >"$SENSOR/model"
}

write_in_blocks() {
	dd if="$2" of="$SENSOR/model" bs="$1" status=none
}

# kept NAME PATTERN: the first model still runs, and the reason is like PATTERN.
kept() {
	like "$1: the old one stays, and the reason can be read" \
		"$(get model_checksum) $(get model_error)" "^$checksum .*$2"
}

flip() {
	local byte

	cp "$OTHER" "$TMP/flipped"
	byte=$(od -An -tu1 -j"$1" -N1 "$OTHER")
	printf '%b' "\\0$(printf %o $((byte ^ 16)))" |
		dd of="$TMP/flipped" bs=1 seek="$1" conv=notrunc status=none
}

rebind() {
	must echo "${SENSOR##*/}" >"$DRIVER"/unbind
	must echo "${SENSOR##*/}" >"$DRIVER"/bind
}

rm -rf $FIRMWARE
must insmod "$MODULE"
start_rogue
connect
listen gesture "$EVENTS"
listen typing "$TMP/typed"
ask type 1
is "there is no model at first" "$(get model_checksum) $(wc -c <"$SENSOR/model")" "none 0"
ask play "$KIT/swipe.csv"
is "and so no gesture" "$(heard MSC_SCAN)" 0

check "dd loads a model in pieces that split its prefix" write_in_blocks 13 "$OTHER"
is "its checksum is shown" "$(get model_checksum)" "$(checksum_of "$OTHER")"
check "cat loads another" write "$MODEL"
check "it reads back" cmp "$MODEL" "$SENSOR/model"
is "there is no error" "$(get model_error)" ""
check "it gives the gesture" swipe_gives $KEY

for cut in 5 16 $((size - 1)); do
	head -c $cut "$OTHER" | write
	kept "cut after $cut bytes" "cut short after $cut bytes"
done
write /dev/null
is "an empty file changes nothing" "$(get model_checksum)" "$checksum"
for at in 0 4 12 100 $((size - 1)); do
	flip $at
	refuses "a flip in byte $at fails the write" "Invalid argument" write "$TMP/flipped"
	kept "flipped in byte $at" "[a-z]"
done
flip 11
refuses "a huge length fails the write" "Invalid argument" write "$TMP/flipped"
kept "huge" "[a-z]"
refuses "so does an endless file" "Invalid argument" write /dev/zero
cat "$OTHER" "$OTHER" >"$TMP/long"
refuses "bytes after the end fail the write" "too large" write "$TMP/long"
kept "oversized" "after the model's end"
refuses "even if they come in a write of their own" "too large" write "$OTHER" "$OTHER"
kept "oversized later" "after the model's end"
check "the old model still gives the gesture" swipe_gives $KEY

exec 5>"$SENSOR/model" 6>"$SENSOR/model"
head -c 100 "$MODEL" >&5
head -c 100 "$OTHER" >&6
refuses "of two writers, the earlier is refused" "busy" eval "tail -c +101 '$MODEL' >&5"
check "and the later goes on" eval "tail -c +101 '$OTHER' >&6"
check "with nothing mixed in" cmp "$OTHER" "$SENSOR/model"
must write "$MODEL"

mkfifo "$TMP/slow"
cat "$TMP/slow" >"$SENSOR/model" &
writer=$!
exec 5>"$TMP/slow"
head -c $((size / 2)) "$OTHER" >&5
must wait_for $PATIENCE has model_error "the model is cut short after $((size / 2)) bytes"
kill -KILL $writer
wait $writer 2>/dev/null
kept "killed" "cut short"
check "the next writer need not wait" write "$MODEL"
check "typing has gone on" typed_all "$TMP/typed"
check "each press had its release" taps_are_whole

exec 5>"$SENSOR/model"
head -c 100 "$OTHER" >&5
sleep 35
refuses "a writer that stops for long is dropped" "busy" eval "tail -c +101 '$OTHER' >&5"
kept "abandoned" "cut short after 100 bytes"

exec 5>"$SENSOR/model"
head -c 100 "$OTHER" >&5
disconnect
refuses "an unplug ends an upload" "No such device" eval "tail -c +101 '$OTHER' >&5"
exec 5>&- 6>&-

mkdir -p $FIRMWARE
cp "$OTHER" $FIRMWARE/default.model
connect
is "a plug loads the default model" "$(get model_checksum)" "$(checksum_of "$OTHER")"
cp "$MODEL" $FIRMWARE/16x4.model
rebind
is "a saved model comes before it" "$(get model_checksum)" "$checksum"
listen gesture "$EVENTS"
check "and gives the gesture" swipe_gives $KEY
head -c 1000 "$MODEL" >$FIRMWARE/16x4.model
rebind
like "a damaged one is not used" "$(get model_checksum) $(get model_error)" "^none .*cut short"
like "the log says so" "$(driver_log)" "not using motionkbd/16x4.model"
disconnect

ask sensor 8 8 10000
connect
like "nor is one for another sensor" "$(get model_checksum) $(get model_error)" "^none .*sensor"
finish_unloaded
