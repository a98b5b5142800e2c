#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# record, monitor and calibrate at the tap of a keyboard whose driver keeps working.
# needs: teaching-session
. tests/rig/guest.sh

SESSION=$BUILD/teaching/session.csv
MODEL=$BUILD/teaching/session.model

# start LOG ARGUMENT...: runs motionkbd until it says something, which it does with the tap open.
start() {
	: >"$1"
	timeout 120 motionkbd "${@:2}" >>"$1" 2>&1 &
	reader=$!
	must wait_for $PATIENCE test -s "$1"
}

reads_events() {
	[[ $(find "/proc/$reader/fd" -lname '/dev/input/*') ]]
}

clips() {
	cut -d, -f1,3 "$1" | uniq | grep -c ",$2$"
}

refuses "no keyboard" 'keyboard' motionkbd record x
must insmod "$MODULE"

plug --speed 100 "$SESSION"
must motionkbd load "$MODEL" >/dev/null
listen gesture "$TMP/events"
SUDO_UID=1234 SUDO_GID=1234 start "$TMP/log" record -n 3 -o "$TMP/mine.csv" mine
refuses "a second reader" 'another .* is reading it' motionkbd monitor
must cp "$(command -v motionkbd)" /run/anyones-motionkbd
refuses "a user who is not root" 'only root may read them; use sudo' \
	setpriv --reuid=1234 --regid=1234 --clear-groups /run/anyones-motionkbd monitor
play
check "record ends by itself" wait $reader
is "with three repetitions" "$(clips "$TMP/mine.csv" mine)" 3
is "and the frames that were played" "$(cut -d, -f4- "$TMP/mine.csv" | cksum)" \
	"$(head -n "$(wc -l <"$TMP/mine.csv")" "$SESSION" | cut -d, -f4- | cksum)"
is "in a file of the user who ran sudo" "$(stat -c %u:%a "$TMP/mine.csv")" 1234:600
unplug
expected=$(motionkbd replay -m "$MODEL" "$SESSION" | tail -n +2 | cut -d, -f4)
like "the session has events" "$expected" maximize
is "the driver reported them meanwhile" "$(scancodes "$TMP/events" | wc -l)" "$(wc -l <<<"$expected")"

plug --speed 100 "$SESSION"
# With the driver off, nothing plays until the tap is open again.
must tee "$(sensor)"/input/input*/inhibited <<<1 >/dev/null
start "$TMP/log" record -o "$TMP/stopped.csv" mine
must "$BUILD/driver/pester" reset
kill -USR1 "$virtual"
wait_for $PATIENCE grep -qE '3 of 10|^motionkbd' "$TMP/log"
like "record goes on after a USB reset" "$(<"$TMP/log")" '3 of 10'
kill -INT $reader
check "Ctrl-C is no fault" wait $reader
is "and keeps what was recorded" "$(clips "$TMP/stopped.csv" mine)" 3
unplug

plug --speed 100 "$SESSION"
start "$TMP/log" record -o "$TMP/unplugged.csv" mine
play
unplug
wait $reader
like "an unplug is reported" "$?: $(<"$TMP/log")" '^1: .*unplugged; what came before is saved'
is "and keeps what was recorded" "$(clips "$TMP/unplugged.csv" mine)" 3

plug --speed 100 "$SESSION"
must motionkbd load "$MODEL" >/dev/null
motionkbd monitor >"$TMP/log" 2>/dev/null &
reader=$!
must wait_for $PATIENCE reads_events
must "$BUILD/driver/pester" set-key 20 164
play
unplug
wait $reader
is "monitor shows the driver's events" "$(awk '{ print $3 }' "$TMP/log")" "$expected"
like "with their keys, even one that came after the open" "$(<"$TMP/log")" 'maximize  KEY_PLAYPAUSE'

awk -v steps="0 1000 0 1000" -f tests/teaching/sheet.awk >"$TMP/sheet.csv"
gains() {
	od -An -v -j12 -tu2 "$@" | xargs
}
plug --speed 100 "$TMP/sheet.csv"
start "$TMP/log" calibrate
play
check "calibrate ends by itself" wait $reader
is "the driver has the gains" "$(gains "$(sensor)/calibration")" \
	"5120 4096 3277 4096 4096 8192 4096 4096"
check "and they are saved" cmp "$(sensor)/calibration" /etc/motionkbd/*.calibration
check "--reset" motionkbd calibrate --reset
is "makes each gain 1" "$(gains "$(sensor)/calibration")" "4096 4096 4096 4096 4096 4096 4096 4096"
is "and removes the file" "$(ls /etc/motionkbd)" ""
unplug
finish
