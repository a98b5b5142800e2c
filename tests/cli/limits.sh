#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Endless recordings are refused under a cap on memory, where the sanitizers cannot run.
# needs: trainer
. tests/rig/tap.sh

capped() (
	ulimit -c 0 -t 20 -v $((180 << 10))
	OMP_NUM_THREADS=1 "$BUILD/motionkbd" "$@"
)

# train_on HEADER ROW: an awk expression gives row i, and "many" is 1,024 readings.
train_on() {
	capped train -o "$TMP/model" <(echo "$1" && awk "BEGIN {
		while (length(many) < 2048)
			many = many \",0\"
		for (i = 0; ; i++)
			print $2
	}")
}

cells=$(echo r{0..31}c{0..31} | tr ' ' ,)
too_much='motionkbd train: out of memory$'

refuses "too many gestures" ":66: there are more than 64 gestures.*'g64'" \
	train_on label,time_ms,r0c0 '"g" i "," 10 * i ",0"'
refuses "too long a name" ':2: .*1 to 59 bytes' train_on label,time_ms,r0c0 'sprintf("%060d,%d,0", 0, i)'
refuses "too many cells" ':1: .*more than 1024 cells' train_on label,time_ms,r9999c9999 '"a," i ",0"'
refuses "too many columns" ':2: .*more than 4096 columns' \
	train_on label,time_ms,r0c0 'many many many many'
refuses "too many titles" ':[0-9]+: ' capped train -o "$TMP/model" <(yes time_ms,x)
refuses "too fast" ':[0-9]+: .*2000 frames a second' train_on label,time_ms,r0c0 '"a," i / 2 ",0"'
refuses "too many frames" "$too_much" train_on "label,time_ms,$cells" '"a," i % 2 many'
refuses "too many streams" "$too_much" train_on label,time_ms,r0c0 '"a," i % 2 * 200 ",0"'
refuses "too many names" "$too_much" \
	train_on clip,subject,label,time_ms,r0c0 'sprintf("%d,%01000d,a,%d,0", i, i, i)'
refuses "too little memory to learn in" "$too_much" capped train --base default -o "$TMP/model"
finish
