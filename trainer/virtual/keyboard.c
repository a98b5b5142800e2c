// SPDX-License-Identifier: GPL-2.0
#include "firmware/device.h"
#include "trainer/util/error.h"
#include "trainer/virtual/keyboard.h"

#define QUEUED_FRAMES 64
#define HID_USAGES 256
#define HEARTBEAT_US (MKBD_HEARTBEAT_MS * 1000)

/**
 * struct keyboard - a virtual keyboard
 * @peripheral: its face to the transport
 * @firmware: the device
 * @source: what it senses
 * @speed: how many times faster than life
 * @scan: the next scan, taken early to learn its time
 * @has_scan: @scan is still to be sent
 * @held: see keyboard_hold()
 * @started: the source knows that the host listens
 * @ended: the source has no more
 * @last_time_us: the time in the last frame sent
 * @due_us: when @scan is to be sent or, without one, when the last was
 * @heartbeat_us: when a driver that has had no frame needs a sign of life
 * @ticked_ms: up to when the typing interface knows the time
 * @frames: how many were scanned
 */
struct keyboard {
	struct peripheral peripheral;
	struct fw_device firmware;
	struct source *source;
	double speed;
	struct scan scan;
	bool has_scan;
	bool held;
	bool started;
	bool ended;
	u32 last_time_us;
	double due_us;
	u64 heartbeat_us;
	u64 ticked_ms;
	u64 frames;
};

static struct fw_device *firmware_of(struct peripheral *peripheral)
{
	return &((struct keyboard *)peripheral)->firmware;
}

static void reset(struct peripheral *peripheral)
{
	fw_device_bus_reset(firmware_of(peripheral));
}

static int control(struct peripheral *peripheral, const struct usb_ctrlrequest *setup, u8 *data)
{
	size_t length = min_t(size_t, le16_to_cpu(setup->wLength), FW_CONTROL_SIZE);
	u8 buffer[FW_CONTROL_SIZE];
	int moved;

	memcpy(buffer, data, length);
	moved = fw_device_control(firmware_of(peripheral), (const u8 *)setup, buffer);
	if (moved == FW_STALL)
		return PERIPHERAL_STALL;
	memcpy(data, buffer, moved);
	return setup->bRequestType & USB_DIR_IN ? moved : (int)length;
}

static int read_packet(struct peripheral *peripheral, u8 endpoint, u8 *packet)
{
	int length = fw_device_read(firmware_of(peripheral), endpoint, packet,
				    MKBD_USB_PACKET_SIZE);

	if (length == FW_STALL)
		return PERIPHERAL_STALL;
	return length ?: PERIPHERAL_NAK;
}

struct keyboard *keyboard_new(struct source *source, bool typing, double speed, GError **error)
{
	const struct mkbd_geometry *sensor = &source->geometry;
	struct keyboard *keyboard = g_new(struct keyboard, 1);
	const struct fw_config config = {
		.width = sensor->width,
		.height = sensor->height,
		.period_us = sensor->period_us,
		.typing = typing,
		.serial = "virtual",
		.depth = QUEUED_FRAMES,
		.memory = g_new0(u32, FW_MEMORY_WORDS(mkbd_cells(sensor), QUEUED_FRAMES)),
	};

	*keyboard = (struct keyboard){
		.peripheral = { reset, control, read_packet },
		.source = source,
		.speed = speed,
	};
	if (fw_device_init(&keyboard->firmware, &config))
		return keyboard;
	(void)fail(
		error,
		"a %ux%u sensor at %.0f Hz does not fit USB, which carries %u to %u such frames a second",
		sensor->width, sensor->height, 1e6 / sensor->period_us,
		G_USEC_PER_SEC / MKBD_MAX_PERIOD_US,
		G_USEC_PER_SEC / fw_min_period_us(mkbd_cells(sensor)));
	g_free(config.memory);
	g_free(keyboard);
	return NULL;
}

void keyboard_free(struct keyboard *keyboard)
{
	g_free(keyboard->firmware.config.memory);
	g_free(keyboard);
}

struct peripheral *keyboard_peripheral(struct keyboard *keyboard)
{
	return &keyboard->peripheral;
}

/* Releases come first, and presses in the source's order, so that Shift lands on its letter. */
static void set_keys(struct fw_device *firmware, const u8 *keys, unsigned int count)
{
	bool down[HID_USAGES] = { 0 };

	for (unsigned int i = 0; i < count; i++)
		down[keys[i]] = true;
	for (unsigned int usage = FW_USAGE_FIRST_KEY; usage <= FW_USAGE_LAST_MODIFIER; usage++)
		if (!down[usage])
			fw_device_set_key(firmware, usage, false);
	for (unsigned int i = 0; i < count; i++)
		fw_device_set_key(firmware, keys[i], true);
}

static void send_scan(struct keyboard *keyboard)
{
	const struct scan *scan = &keyboard->scan;
	const struct fw_frame frame = { scan->frame.readings, scan->frame.time_us,
					scan->frame.light, scan->frame.flags };

	if (keyboard->source->verbatim) {
		fw_device_put_recorded(&keyboard->firmware, &frame);
	} else {
		set_keys(&keyboard->firmware, scan->keys, scan->key_count);
		fw_device_put_scan(&keyboard->firmware, &frame);
	}
	keyboard->last_time_us = frame.time_us;
	keyboard->has_scan = false;
	keyboard->frames++;
}

static u32 step_us(const struct keyboard *keyboard)
{
	const struct mkbd_frame *frame = &keyboard->scan.frame;

	if (keyboard->source->fd >= 0)
		return 0;
	if (!keyboard->frames || frame->flags & MKBD_FLAG_NEW_STREAM)
		return keyboard->source->geometry.period_us;
	return frame->time_us - keyboard->last_time_us;
}

static enum source_status take_scan(struct keyboard *keyboard, GError **error)
{
	struct source *source = keyboard->source;
	enum source_status status = source->next(source, fw_device_next_light(&keyboard->firmware),
						 &keyboard->scan, error);

	if (status == SOURCE_READY) {
		keyboard->has_scan = true;
		keyboard->due_us += step_us(keyboard) / keyboard->speed;
	} else if (status == SOURCE_ENDED) {
		keyboard->ended = true;
		set_keys(&keyboard->firmware, NULL, 0);
	}
	return status;
}

void keyboard_hold(struct keyboard *keyboard, bool held)
{
	keyboard->held = held;
}

/* Typing needs no driver, so a person who types does not wait for one. */
static bool heard(const struct keyboard *keyboard)
{
	const struct fw_device *firmware = &keyboard->firmware;

	return !keyboard->held && (fw_device_scanning(firmware) ||
				   (keyboard->source->types && firmware->config.typing));
}

static bool needs_heartbeats(const struct keyboard *keyboard)
{
	return (keyboard->held || keyboard->ended) &&
	       fw_stream_listening(&keyboard->firmware.sensor.stream);
}

/* The driver resets a silent device. Each beat is a stream of its own, and bears on no other. */
static void beat(struct keyboard *keyboard, u64 now_us)
{
	static const u16 dark[MKBD_MAX_CELLS];
	const struct fw_frame frame = { .readings = dark,
					.flags = MKBD_FLAG_HEARTBEAT | MKBD_FLAG_NEW_STREAM };
	struct fw_device *firmware = &keyboard->firmware;

	if (needs_heartbeats(keyboard)) {
		if (now_us < keyboard->heartbeat_us)
			return;
		fw_stream_put(&firmware->sensor.stream, &frame, firmware->sequence++);
		firmware->sensor.stream.owed_flags |= MKBD_FLAG_NEW_STREAM;
	}
	keyboard->heartbeat_us = now_us + HEARTBEAT_US;
}

/* A live sensor loses frames to a host that is slow, as the real one does. The others wait. */
static bool may_scan(const struct keyboard *keyboard)
{
	if (keyboard->ended || !heard(keyboard))
		return false;
	return fw_device_has_room(&keyboard->firmware) ||
	       !fw_device_scanning(&keyboard->firmware) ||
	       (!keyboard->source->verbatim && keyboard->speed == 1);
}

static void follow_listeners(struct keyboard *keyboard, u64 now_us)
{
	if (heard(keyboard) == keyboard->started)
		return;
	keyboard->started = heard(keyboard);
	keyboard->due_us = now_us;
	/* A key that stayed down while the source stands still would repeat for ever. */
	if (!keyboard->started)
		set_keys(&keyboard->firmware, NULL, 0);
	else if (keyboard->source->start)
		keyboard->source->start(keyboard->source);
}

/* The board ticks every millisecond. We catch up, as far as the firmware can count. */
static void tick(struct keyboard *keyboard, u64 now_us)
{
	u64 now_ms = now_us / 1000;

	for (u64 left = min_t(u64, now_ms - keyboard->ticked_ms, U16_MAX); left; left--)
		fw_typing_tick(&keyboard->firmware.typing);
	keyboard->ticked_ms = now_ms;
}

bool keyboard_run(struct keyboard *keyboard, u64 now_us, GError **error)
{
	tick(keyboard, now_us);
	follow_listeners(keyboard, now_us);
	beat(keyboard, now_us);
	while (may_scan(keyboard)) {
		enum source_status status = keyboard->has_scan ? SOURCE_READY :
								 take_scan(keyboard, error);

		if (status != SOURCE_READY)
			return status != SOURCE_FAILED;
		if (keyboard->due_us > now_us)
			return true;
		send_scan(keyboard);
	}
	/* Time spent waiting for the host is not made up for. */
	keyboard->due_us = now_us;
	return true;
}

u64 keyboard_due_us(const struct keyboard *keyboard)
{
	if (heard(keyboard) != keyboard->started)
		return 0;
	if (needs_heartbeats(keyboard))
		return keyboard->heartbeat_us;
	if (!may_scan(keyboard) || keyboard->source->fd >= 0)
		return KEYBOARD_NEVER;
	return ceil(keyboard->due_us);
}

int keyboard_fd(const struct keyboard *keyboard)
{
	return may_scan(keyboard) ? keyboard->source->fd : -1;
}

enum keyboard_state keyboard_state(const struct keyboard *keyboard)
{
	const struct fw_device *firmware = &keyboard->firmware;
	const struct fw_stream *sensor = &firmware->sensor.stream;
	const struct fw_stream *leading = fw_stream_listening(sensor) ? sensor :
									&firmware->tap.stream;

	if (!firmware->configured)
		return KEYBOARD_UNCONFIGURED;
	if (keyboard->ended && !leading->count)
		return KEYBOARD_PLAYED;
	return keyboard->started ? KEYBOARD_PLAYING : KEYBOARD_WAITING;
}

u64 keyboard_frames(const struct keyboard *keyboard)
{
	return keyboard->frames;
}
