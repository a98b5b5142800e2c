# SPDX-License-Identifier: GPL-2.0
# Spoils the timing of a simulated recording: leaves out the share "drop" of its frames, moves each
# time stamp by up to "jitter" ms either way, or stamps frames as they arrive, every "batch" ms.

# Its own generator, as each awk has another.
function random() {
	seed = (seed * 16807 + 1) % 2147483647
	return seed / 2147483647
}

BEGIN {
	FS = OFS = ","
}

NR > 1 {
	if (random() < drop)
		next
	time = $4 + jitter * (2 * random() - 1)
	if (batch) {
		arrival = int(time / batch) * batch
		queued = arrival == last_arrival ? queued + 1 : 0
		last_arrival = arrival
		time = arrival + queued / 100
	}
	$4 = sprintf("%.3f", time)
}

{ print }
