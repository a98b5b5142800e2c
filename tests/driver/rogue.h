/* SPDX-License-Identifier: GPL-2.0 */
/* A keyboard that runs the real firmware logic, and misbehaves on the wire when told to. */
#ifndef TESTS_DRIVER_ROGUE_H
#define TESTS_DRIVER_ROGUE_H

#include <glib.h>

#include "firmware/device.h"
#include "kmod/core/frame.h"
#include "trainer/virtual/peripheral.h"

#define ROGUE_DEPTH 64

/* What is wrong with how the device describes itself. */
enum quirk {
	QUIRK_NONE,
	QUIRK_OTHER_NAME,
	QUIRK_NO_NAME,
	QUIRK_OTHER_CLASS,
	QUIRK_BULK_ENDPOINT,
	QUIRK_OUT_ENDPOINT,
	QUIRK_SMALL_PACKETS,
	QUIRK_EMPTY_PACKETS,
	QUIRK_NO_INFO,
	QUIRK_SHORT_INFO,
	QUIRK_MAGIC,
	QUIRK_VERSION,
	QUIRK_NO_CELLS,
	QUIRK_TOO_MANY_CELLS,
	QUIRK_TOO_FAST,
	QUIRK_TOO_SLOW,
	QUIRKS,
};

/* What happens to a message. */
enum damage {
	DAMAGE_SHORT,
	DAMAGE_LONG,
	DAMAGE_EMPTY,
	DAMAGE_VERSION,
	DAMAGE_LIGHT,
	DAMAGE_FLAGS,
	DAMAGE_RESERVED,
	DAMAGE_REPEAT,
	DAMAGE_LOSE,
	DAMAGE_TIME_BACK,
	DAMAGE_TIME_STILL,
	DAMAGE_NOISE,
	DAMAGE_RANDOM_BYTES,
	DAMAGE_BUS_ERROR,
	DAMAGE_BABBLE,
	DAMAGES,
};

extern const char *const quirk_names[QUIRKS + 1];
extern const char *const damage_names[DAMAGES + 1];

/**
 * struct rogue - the device
 * @peripheral: for the transport
 * @firmware: what it would do if it behaved
 * @random: for noise
 * @quirk: see there
 * @damage: what happens to the next @damaged messages
 * @damaged: counts down
 * @noisy_start: how many messages after each start of the stream are noise
 * @silent: the sensor endpoint only says NAK, until the device is configured again
 * @deaf: requests that set something are stalled
 * @vendor_requests: total
 * @configurations: total of SET_CONFIGURATION, which is how USB/IP shows a reset
 * @messages: total that have begun to go out on the sensor endpoint
 * @sound_time_us: in the last message that was not damaged
 * @message: the one on its way
 * @length: of @message
 * @sent: how much of it has gone
 * @sending: its last packet has not gone
 * @again: it goes out once more
 * @memory: the firmware's
 */
struct rogue {
	struct peripheral peripheral;
	struct fw_device firmware;
	GRand *random;

	enum quirk quirk;
	enum damage damage;
	unsigned int damaged;
	unsigned int noisy_start;
	bool silent;
	bool deaf;

	unsigned int vendor_requests;
	unsigned int configurations;
	u64 messages;

	__le32 sound_time_us;
	u32 message[FW_MESSAGE_WORDS(MKBD_MAX_CELLS) + 1];
	int length;
	int sent;
	bool sending;
	bool again;
	u32 memory[FW_MEMORY_WORDS(MKBD_MAX_CELLS, ROGUE_DEPTH)];
};

/* Keeps @random and @noisy_start. False if the firmware has no such sensor. */
bool rogue_init(struct rogue *rogue, const struct mkbd_geometry *sensor, enum quirk quirk);

#endif
