# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The driver on a host controller that QEMU emulates, with the keyboard of outside.sh. Unlike USB/IP
# it completes transfers in interrupts, and lets the system sleep.

# shellcheck source=tests/driver/kit.sh
. tests/driver/kit.sh

cue_swipe() {
	local before status=0

	before=$(heard "$KEY.*value 0")
	put wake_threshold 1 || return
	wait_for "$PATIENCE" has_heard $((before + 1)) "$KEY.*value 0" || status=1
	sleep 1 && put wake_threshold 2 && sleep 1 && return "$status"
}

prepare() {
	upload "$MODEL"
	must is_bound
	listen gesture "$EVENTS"
}

is_quiet_after() {
	local before

	before=$(heard 'MSC_SCAN|PROXIMITY.*value 1')
	"$@" && sleep 2 && (($(heard 'MSC_SCAN|PROXIMITY.*value 1') == before))
}

is_replugged() {
	is_bound && has model_checksum none 2>/dev/null
}

# The kernel would spend its test delay in a busy loop.
doze() {
	echo 0 >/sys/module/suspend/parameters/pm_test_delay
	echo devices >/sys/power/pm_test && echo freeze >/sys/power/state
}

# The shell cannot even exit after a sleep, as that closes files of the host.
end_guest() {
	echo "<2>guest: exit status $?" >/dev/kmsg
	/run/guest/busybox stty -F /dev/ttyS1 raw
	/run/guest/busybox reboot -nf
}

rm -rf /lib/firmware/motionkbd
must insmod "$MODULE"
prepare
listen typing "$TMP/typed"
check "a gesture arrives" cue_swipe
check "typing works beside it" has_heard 2 'KEY_A.*value 0' "$TMP/typed"
check "a gesture arrives after bad messages and bus errors" cue_swipe
check "the messages were refused" test "$(get frames_refused)" -ge 3

check "garbage after a reset gives no event" is_quiet_after pester reset
check "the next gesture arrives on the open node" cue_swipe

must put wake_threshold 3
check "a hovering hand turns the switch on" wait_for "$PATIENCE" hover_is 1
put wake_threshold 4 2>/dev/null
check "an unplug turns it off" wait_for "$PATIENCE" hover_is 0
check "each press had its release" taps_are_whole
must wait_for "$PATIENCE" is_replugged
prepare
must put keymap "$SLOT=212"
KEY=KEY_CAMERA
listen typing "$TMP/typed"
check "a replugged keyboard works" cue_swipe

# The host's files are out of reach after a sleep: all that is left is the shell.
checksum=$(get model_checksum)
cat /bin/bash /usr/bin/evtest /usr/lib/*/libc.so.6 >/dev/null
# With -w this only looks up the files that the real one will.
/run/guest/busybox reboot -w
trap end_guest EXIT
check "garbage after a system sleep gives no event" is_quiet_after doze
check "the model is intact" has model_checksum "$checksum"
check "the next gesture arrives on the open node, with its key" cue_swipe
check "typing goes on" has_heard 2 'KEY_A.*value 0' "$TMP/typed"
check "and each press had its release" taps_are_whole
finish
