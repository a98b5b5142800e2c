#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
. tests/rig/tap.sh

# A hand crosses a 4x1 sensor at 20 Hz, in clips of 8 frames that each start a stream.
crossings() {
	awk -v left="$1" -v right="$2" 'BEGIN {
		print "clip,label,time_ms,r0c0,r0c1,r0c2,r0c3"
		for (clip = 1; clip <= 24; clip++)
			for (frame = 0; frame < 8; frame++) {
				row = clip "," (clip % 2 ? right : left) "," 50 * frame
				for (cell = 0; cell < 4; cell++)
					row = row "," (int(frame / 2) == (clip % 2 ? cell : 3 - cell)) * (2000 + 9 * clip)
				print row
			}
	}'
}

crossings '"=left, quickly"' right >"$TMP/all.csv"
head -n 17 "$TMP/all.csv" >"$TMP/two.csv"
must motionkbd train --method paper -o "$TMP/model" "$TMP/all.csv" >/dev/null 2>&1
replay() {
	motionkbd replay -m "$TMP/model" "$@"
}

events=$(replay "$TMP/two.csv")
frames=$(replay --frames "$TMP/two.csv")
like "an event for each clip, with a formula kept as text" "$events" \
	$'^clip,frame,class,event\n1,[0-9]+,[^\n]*,right\n2,[0-9]+,[^\n]*,"\'=left, quickly"$'
is "each frame is printed, and half a second more for each stream" \
	"$(cut -d, -f1,2 <<<"$frames" | xargs)" "$(echo clip,frame {1,2},{0..17})"
is "the events are the frames that have one" "$(grep -v ',$' <<<"$frames")" "$events"
is "labels are not looked at" "$(replay --frames <(crossings x '' | head -n 17))" "$frames"
is "cutting a recording short changes no earlier answer" \
	"$(replay --frames <(head -n 14 "$TMP/two.csv") | head -n 24)" "$(head -n 24 <<<"$frames")"
is "each file starts afresh, under one header" \
	"$(replay "$TMP/two.csv" <(gzip <"$TMP/two.csv"))" "$events"$'\n'"$(tail -n +2 <<<"$events")"

check "a clip that starts at 3.077 after one that ends at 3050 has no thousands separator" replay \
	<(echo time_ms,r0c0,r0c1,r0c2,r0c3 && printf '%s,0,0,0,0\n' 3000 3050 3.077 53.077)

refuses "a bad value is named with its line" 'bad.csv:9: r0c3 is "x"' \
	replay "$(sed '9s/[0-9]*$/x/' "$TMP/two.csv" >"$TMP/bad.csv" && echo "$TMP/bad.csv")"
refuses "another sensor's recording" 'recording-v1.csv: .*4x1.*3x1' replay tests/fixtures/recording-v1.csv
refuses "a file's name stays text in an error" 'cannot open a.033.2J' replay $'a\e[2J'
refuses "no model" 'with -m MODEL' motionkbd replay "$TMP/two.csv"
refuses "no recording" 'at least one recording' replay
refuses "a full disk" 'cannot write the output' \
	bash -c "motionkbd replay -m '$TMP/model' '$TMP/two.csv' >/dev/full"

like "monitor prints the same events into a pipe" "$(motionkbd monitor -m "$TMP/model" "$TMP/two.csv")" \
	$'^ +0\\.[0-9]+ s  right\n +[01]\\.[0-9]+ s  =left, quickly$'

odd=$'<b>&$(id)%n`\xef\xbf\xbf'
crossings "$odd" '"@a;""b"' >"$TMP/odd.csv"
check "odd names are drawn" motionkbd eval --method paper --hold-out half --json \
	--picture "$TMP/odd.png" "$TMP/odd.csv"
is "and stay whole in JSON" "$(grep -o '"name": .*' <<<"$output" | head -n 2)" \
	"\"name\": \"$odd\","$'\n''"name": "@a;\"b",'

# installed PLACE COMMAND...: by a copy of the command, in a prefix that has the model as PLACE.
installed() {
	local prefix

	prefix=$(mktemp -d -p "$TMP")
	install -D "$(command -v motionkbd)" "$prefix/bin/motionkbd"
	install -D "$TMP/model" "$prefix/$1"
	"$prefix/bin/motionkbd" "${@:2}" "$TMP/two.csv" 2>&1
}
is "the default model is found beside the command" \
	"$(installed bin/default.model replay -m default)" "$events"
like "and under its prefix" "$(installed lib/firmware/motionkbd/default.model monitor)" ' s  right'
like "its absence is explained" "$(installed elsewhere monitor)" 'no default model.*-m'
finish
