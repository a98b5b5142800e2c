#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
. tests/rig/tap.sh

cd "$TMP" || exit
must motionkbd simulate -o session.csv --script \
	"empty 1; rest 3; maximize; rest 2; type 3; rest 2; maximize; rest 2; maximize; rest 2"

labels() {
	zcat -f "$1" | tail -n +2 | cut -d, -f1,3 | uniq | cut -d, -f2 | paste -sd' '
}

check "it finds the repetitions" motionkbd record --from session.csv -n 3 peak:left
like "and says what to do next" "$output" 'Saved 3 repetitions.*train --base default'
is "an odd path stays text" \
	"$(motionkbd record --from session.csv -n 3 -o $'\e[2J.csv' peak:left | grep -cF '\033[2J.csv')" 2
is "each is a clip amid none" "$(labels peak-left.csv.gz)" \
	"empty none peak:left none peak:left none peak:left none"
frames=$(zcat peak-left.csv.gz | cut -d, -f4-)
is "the stream is unbroken and unaltered" "$(cksum <<<"$frames")" \
	"$(cut -d, -f4- session.csv | head -n "$(wc -l <<<"$frames")" | cksum)"
is "only its owner may read it" "$(stat -c %a peak-left.csv.gz)" 600

before=$(cksum peak-left.csv.gz)
refuses "a file is not replaced unasked" 'exists; .*--force' \
	motionkbd record --from session.csv peak:left </dev/null
head -n 900 session.csv >idle.csv
refuses "nor by a session with nothing in it" 'nothing was recorded' \
	motionkbd record --force --from idle.csv peak:left
is "so it is as it was" "$(cksum peak-left.csv.gz)" "$before"

{ cat session.csv && echo broken; } >broken.csv
refuses "a fault ends the session" 'broken.csv:[0-9]+: .*what came before is saved' \
	motionkbd record --from broken.csv -o kept.csv =1+1
is "what came before is kept, with the name as text" "$(labels kept.csv)" \
	"empty none '=1+1 none '=1+1 none '=1+1 none"

check "typing is recorded" motionkbd record --from session.csv --seconds 5 none
like "with a warning and a text" "$output" 'Do not type a password.*On Friday'
is "for the time that was set" "$(zcat none.csv.gz | tail -n 1 | cut -d, -f3,4 | cut -d. -f1)" none,5000

refuses "a name with a control character" 'has a control character' motionkbd record $'a\e[2J'
refuses "the bare sensor's name" 'kept for the bare sensor' motionkbd record Empty
refuses "nor with a hand, which train would refuse" 'kept for the bare sensor' motionkbd record empty:left
refuses "typing with a hand" 'has no hand' motionkbd record none:left
refuses "a name too long for a model" 'longer than 59' motionkbd record "$(printf %060d 0):left"
refuses "a folder that is not there" 'cannot write in missing' \
	motionkbd record --from session.csv -o missing/x.csv x
is "no partial file is left" "$(find . -name '*.part-*' -o -name '.motionkbd-*')" ""
finish
