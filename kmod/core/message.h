/* SPDX-License-Identifier: GPL-2.0 */
/* Turns the messages of one endpoint into frames, and accounts for those that did not arrive. */
#ifndef MKBD_MESSAGE_H
#define MKBD_MESSAGE_H

#include "frame.h"

/* Where time jumps back, or ahead by more than this, a new stream starts, as in a recording. */
#define MKBD_MAX_TIME_STEP_US 1000000
/* What a sensor reads for this long after sleep or reset is not trusted. */
#define MKBD_SETTLE_US 100000

/**
 * struct mkbd_frame_counts - what became of the frames that the device scanned
 * @received: delivered
 * @lost: neither delivered nor left out for idleness. A refused message's frame is one of them.
 * @idle: left out by the device because nothing changed
 * @refused: messages dropped as malformed
 * @repeated: messages dropped as copies of the one before
 * @jumps: delivered as the start of a stream because their sequence or time did not follow
 */
struct mkbd_frame_counts {
	u64 received;
	u64 lost;
	u64 idle;
	u64 refused;
	u64 repeated;
	u64 jumps;
};

/**
 * struct mkbd_receiver - the receiving end of one endpoint
 * @counts: totals since mkbd_receiver_init()
 * @readings: where frames are unpacked
 * @cells: how many readings a frame has
 * @time_us: of the last frame delivered
 * @sequence: of the last frame delivered
 * @following: a frame has been delivered since the last restart
 */
struct mkbd_receiver {
	struct mkbd_frame_counts counts;
	u16 *readings;
	u32 cells;
	u32 time_us;
	u16 sequence;
	bool following;
};

/* Returns NULL and fills @sensor, or returns a constant sentence that says what is wrong. */
const char *mkbd_info_parse(struct mkbd_geometry *sensor, const void *reply, size_t length);

/* @readings has room for each cell of @sensor. */
void mkbd_receiver_init(struct mkbd_receiver *receiver, const struct mkbd_geometry *sensor,
			u16 *readings);
/* The next frame starts a stream, and the gap before it is no loss. */
void mkbd_receiver_restart(struct mkbd_receiver *receiver);
/*
 * Returns NULL and fills @frame, which is valid until the next call, or returns a constant sentence
 * that says why the message was dropped. @bytes is aligned to 4.
 */
const char *mkbd_receive(struct mkbd_receiver *receiver, const void *bytes, size_t length,
			 struct mkbd_frame *frame);

#endif
