#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# What the commands write is checked before the work, and never costs an existing file.
# needs: trainer
. tests/rig/tap.sh

fast=$BUILD/motionkbd
awk -v seed=1 -v repeats=2 -v names='left right' -f tests/cli/strip.awk >"$TMP/few.csv"
cd "$TMP" || exit

train=(train --method paper few.csv -o)
draw=(eval --method paper --hold-out half few.csv --picture)
# shellcheck disable=SC2034 # It is used by name.
simulate=(simulate --script 'rest 1' -o)

mkdir folder
ln -s loop loop
# The work would fail in another way, so these messages come before it.
for path in '' no/such few.csv/x folder loop "$(printf %0252d 0)"; do
	refuses "train -o '${path::12}'" 'cannot write' motionkbd train -o "$path" absent.csv
	refuses "eval --picture '${path::12}'" 'cannot write' \
		motionkbd eval --hold-out half --picture "$path" absent.csv
	refuses "simulate -o '${path::12}'" 'cannot write' motionkbd simulate --script dance -o "$path"
done

mkfifo pipe
gzip -k few.csv
sed '20s/$/,9/' few.csv >damaged.csv
for path in pipe few.csv few.csv.gz damaged.csv; do
	refuses "no model replaces $path" 'not a regular|would replace' motionkbd "${train[@]}" $path
	refuses "nor does a picture" 'not a regular|would replace' motionkbd "${draw[@]}" $path
done

ln -s nowhere/file dangling
check "a link to nothing is replaced" "$fast" "${train[@]}" dangling
(umask 002 && "$fast" "${draw[@]}" shared.png &>/dev/null)
is "a picture's mode follows the umask" "$(stat -c %a shared.png)" 664

# Writes fail after the first KiB.
on_full_disk() (
	trap '' XFSZ
	ulimit -f 1
	"$fast" "$@" >/dev/null
)

# The same limit, but its signal kills the command in the middle of a write.
killed() (
	ulimit -c 0 -f 1
	"$fast" "$@" &>/dev/null
	kill -l $?
) 2>/dev/null

ln -s folder/old link
for writer in train draw simulate; do
	declare -n words=$writer
	echo precious >folder/old
	refuses "$writer on a full disk" 'link.*too large' on_full_disk "${words[@]}" link
	is "leaves only the old file" "$(cat folder/*)" precious
	is "$writer is killed as it writes" "$(killed "${words[@]}" link)" XFSZ
	is "and leaves the old file" "$(<folder/old)" precious
	must "$fast" "${words[@]}" link &>/dev/null
	check "$writer writes where a link leads" test -L link -a "$(stat -c %s folder/old)" -gt 1024
	rm folder/*
done
finish
