#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Models as users have stored them still give their answers. Never make these files anew.
# needs: trainer
. tests/rig/tap.sh

recording=tests/fixtures/keyboard-v1.csv.gz

# answers MODEL: the frames at which its class or event changes.
answers() {
	motionkbd replay --frames -m "$1" $recording | awk -F, '$3 $4 != last; { last = $3 $4 }'
}

for model in tests/fixtures/*.model; do
	is "${model##*/} gives its answers" "$(answers "$model")" "$(<"${model%.model}.answers")"
done

# events OPTION...: after jitter.awk has spoilt the timing.
events() {
	zcat $recording | awk "$@" -f tests/cli/jitter.awk |
		motionkbd replay -m tests/fixtures/default-v1.model /dev/stdin | cut -d, -f4
}

for fault in jitter=2 jitter=5 batch=16 drop=0.2; do
	is "$fault changes no event" "$(events -v $fault)" \
		"$(cut -d, -f4 tests/fixtures/default-v1.answers | grep .)"
done

zcat $recording | sed 's/,victory,/,peace,/' | grep -e peace -e empty -e clip >"$TMP/new.csv"
check "a stored model serves as a base" \
	"$BUILD/motionkbd" train --base tests/fixtures/default-v1.model -o "$TMP/more.model" "$TMP/new.csv"
like "and keeps its gestures and slots" "$output" '1  swipe-left:left .*28  victory .*31  peace '
finish
