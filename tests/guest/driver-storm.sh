#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Unplugs at random moments, amid everything else that can happen to the driver.
# needs: driver-kit
# kernels: debug
# guest: --icount --timeout 1800
. tests/driver/kit.sh

UNPLUGS=${UNPLUGS:-8}
AMBUSH_SECONDS=${AMBUSH_SECONDS:-32}
SEED=${SEED:-1}
ACTIONS=(gestures typing load load remap republish tune inhibit steer record reset rebind)

declare -A total

start_storm() {
	exec {storm}> >(pester storm "$SEED" "$MODEL" "$KIT/other.model" "$@" >"$TMP/storm")
	pester=$!
}

end_storm() {
	local name count

	exec {storm}>&-
	must wait $pester
	while read -r name count; do
		total[$name]=$((${total[$name]-0} + count))
	done <"$TMP/storm"
	note "$(xargs <"$TMP/storm")"
}

mkdir -p /lib/firmware/motionkbd
cp "$MODEL" /lib/firmware/motionkbd/16x4.model
must insmod "$MODULE"
start_rogue
ask seed "$SEED"
ask type 1
ask loop "$KIT/swipe.csv"

start_storm "${ACTIONS[@]}"
ask replug "$UNPLUGS" 2000
must wait_for $PATIENCE is_unplugged
ask tell taps-cut
note "$told unplugs cut a recording"
ask tell streams-cut
check "$told of $UNPLUGS unplugs cut a stream" test "$told" -ge $((UNPLUGS / 4))
connect
ask wait 12000
disconnect
end_storm
# Chance may have broken off every gesture so far, so the worst actions now stop.
connect
start_storm gestures typing remap tune record
ask wait 6000
disconnect
end_storm
idle=''
for action in "${ACTIONS[@]}"; do
	((total[$action])) || idle+=" $action"
done
is "each action has worked amid $UNPLUGS unplugs" "$idle" ""
check "gestures and typing have gone on" test "${total[presses]}" -gt 0 -a "${total[typed]}" -gt 0
is "presses equal releases" "${total[releases]}" "${total[presses]}"

ask type 0
ask loop "$KIT/held.csv"
connect
start_storm gestures ambush
ask wait $((AMBUSH_SECONDS * 1000))
disconnect
end_storm
check "each kind of blow has struck an armed control" test "${total[ambush]}" -ge 6

ask rest
connect
listen gesture "$EVENTS"
check "the next keyboard works" swipe_gives $KEY
finish_unloaded
