#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# train and eval, on a strip of three cells. The long runs use the command without sanitizers.
# needs: trainer
. tests/rig/tap.sh

fast=$BUILD/motionkbd
generator=$PWD/tests/cli/strip.awk
cd "$TMP" || exit

# strip FILE SEED REPEATS NAME...
strip() {
	awk -v seed="$2" -v repeats="$3" -v names="${*:4}" -f "$generator" >"$1"
}

events() {
	motionkbd replay -m "$@" | tail -n +2 | cut -d, -f1,4
}

labels() {
	tail -n +2 "$1" | cut -d, -f1,3 | uniq | grep -v none
}

strip shown.csv 1 6 left right there-and-back none
strip unseen.csv 2 5 left right there-and-back none
check "train learns" motionkbd train -o one.model shown.csv
like "and names each gesture's slot and key" "$output" '31  left +KEY_XFER +(9[0-9]|100)%'
is "unseen clips give one right event each, and none gives none" \
	"$(events one.model unseen.csv)" "$(labels unseen.csv)"
check "the model is within 512 KiB" test "$(stat -c %s one.model)" -le $((512 << 10))

OMP_NUM_THREADS=1 must "$fast" train -o 1.model shown.csv >/dev/null
OMP_NUM_THREADS=3 must "$fast" train -o 3.model shown.csv >/dev/null
check "one thread and three give the same bytes" cmp 1.model 3.model
must "$fast" train --seed 2 -o other.model shown.csv >/dev/null
refuses "another seed gives others" differ cmp 1.model other.model

motionkbd replay --frames -m one.model unseen.csv >whole
for rows in 8 97 300; do
	head -n $rows unseen.csv >cut.csv
	is "cutting after $rows rows changes no earlier answer" \
		"$(motionkbd replay --frames -m one.model cut.csv | head -n $rows)" "$(head -n $rows whole)"
done

strip press.csv 3 5 press
strip all.csv 4 5 left right there-and-back press none
check "--base adds a gesture" motionkbd train --base one.model -o more.model press.csv
like "in the next slot" "$output" '31  left .*32  right .*33  there-and-back .*34  press '
is "and keeps the others, of which it was shown nothing" \
	"$(events more.model all.csv | grep -vFf <(grep none all.csv | cut -d, -f1 | sed 's/$/,press/'))" "$(labels all.csv)"
check "--base adapts a gesture" "$fast" train --base more.model -o again.model press.csv
like "and says so" "$output" "'press' is in the base already"
sed 's/,left,/,west,/' unseen.csv | grep -e west -e clip >west.csv
check "a gesture that the base has under another name" "$fast" train --base one.model -o alike.model west.csv
like "draws a warning" "$output" "'west' and 'left' are too alike"
sed 's/,west,/,none,/' west.csv >habit.csv
check "--base learns from non-gestures alone" "$fast" train --base one.model -o calm.model habit.csv
check "to ignore them" test "$(events calm.model habit.csv | wc -l)" -lt "$(events one.model habit.csv | wc -l)"

awk 'BEGIN {
	print "time_ms,label,r0c0,r0c1,r0c2"
	for (i = 0; i < 450000; i++)
		print i * 20 ",none," 100 + (i % 500 < 20) * i % 7 * 100 ",100,100"
}' >hours.csv
check "hours of non-gestures before a few gestures" "$fast" train -o hours.model hours.csv shown.csv
like "leave each its accuracy" "$output" '31  left +KEY_XFER +(9[0-9]|100)%'
is "and its events" "$(events hours.model unseen.csv)" "$(labels unseen.csv)"

strip few.csv 5 2 left right
check "the paper's method learns" motionkbd train --method paper -o paper.model few.csv
like "few examples are pointed out" "$output" "'left' has too few examples: 4"
like "and so is a lack of non-gestures" "$output" "no 'none' data"

cp one.model kept.model
sed 's/r0c2/r1c0/; s/r0c1/r2c0/' few.csv >column.csv
grep -e none -e clip shown.csv >idle.csv
refuses "no recording" 'at least one recording' motionkbd train -o kept.model
refuses "no gesture" 'no gesture to learn' motionkbd train -o kept.model idle.csv
refuses "two sensors" 'column.csv: its sensor has 1x3' motionkbd train -o kept.model few.csv column.csv
refuses "a base of another sensor" '16x4 cells' motionkbd train --base default -o kept.model few.csv
refuses "a base of the paper's method" 'cannot be a base' motionkbd train --base paper.model -o kept.model few.csv
refuses "an unknown method" "no method 'x'" motionkbd train --method x -o kept.model few.csv
check "none of which touches the old model" cmp one.model kept.model

sed 's/,left,/,a:left:left,/' few.csv >one-hand.csv
check "a gesture that is shown with one hand" "$fast" train --method paper -o hand.model one-hand.csv
is "needs no warning" "$(grep -c "never recognised" <<<"$output")" 0
awk -F, -v OFS=, '$3 == "left" { $5 = $6 = $7 = 0 } 1' few.csv >faint.csv
check "a gesture that the sensor did not see" "$fast" train -o faint.model faint.csv
is "is said to be unseen" "$(grep -o "never recognised '.*'" <<<"$output")" "never recognised 'left'"

check "eval holds out each person" "$fast" eval --hold-out subject --json --picture matrix.png shown.csv
like "and scores every gesture once" "$output" '"event_error": 0.0,.*"gestures": 36,'
is "its picture is a PNG" "$(head -c 4 matrix.png | tail -c 3)" PNG
check "eval holds out halves" motionkbd eval --method paper --hold-out half shown.csv
like "likewise" "$output" 'of 36 gestures'
# Only someone who has seen the held-out person could know that they swap the names.
sed '/,p2,/ { s/,left,/,x,/; s/,right,/,left,/; s/,x,/,right,/ }' few.csv >swapped.csv
check "eval with people who disagree" "$fast" eval --hold-out subject --json swapped.csv
like "learns nothing from the held-out fold" "$output" '"gestures": 8,[[:space:]]+"right": 0,'
refuses "a column that is not there" 'fold' motionkbd eval --hold-out fold few.csv
grep -v ,p2, few.csv >alone.csv
refuses "a single fold" 'only one fold' motionkbd eval --hold-out subject alone.csv
finish
