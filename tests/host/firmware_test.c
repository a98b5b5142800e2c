// SPDX-License-Identifier: GPL-2.0
/* The firmware's portable part, through the packets that a host would see. */
#include "firmware/debounce.h"
#include "tests/host/cases.h"
#include "tests/host/usb_client.h"

#define PERIOD_US 3077
#define DEPTH 8
#define STALL PERIPHERAL_STALL
#define FRAMES_IN(ms) ((ms)*1000 / PERIOD_US)
#define KEY_A 0x04
#define KEY_B 0x05
#define KEY_SHIFT 0xe1

struct desk {
	struct portable portable;
	struct fw_device *device;
	struct client host;
	u16 readings[MKBD_MAX_CELLS];
	u32 time_us;
};

static void plug(struct desk *desk, u16 width, u16 height, u32 period_us, bool typing)
{
	g_assert_true(portable_init(&desk->portable, (struct fw_config){ .width = width,
									 .height = height,
									 .period_us = period_us,
									 .typing = typing,
									 .serial = "42",
									 .depth = DEPTH }));
	desk->device = &desk->portable.device;
	desk->time_us = -1000000; /* so that every test crosses the clock's wrap */
	client_init(&desk->host, &desk->portable.peripheral, typing);
	client_enumerate(&desk->host);
}

static void set_up(struct desk *desk, const void *unused)
{
	plug(desk, 16, 4, PERIOD_US, true);
}

static void tear_down(struct desk *desk, const void *unused)
{
	client_clear(&desk->host);
	portable_clear(&desk->portable);
}

static void drain(struct desk *desk)
{
	while (client_poll(&desk->host))
		;
}

static void scan(struct desk *desk, unsigned int frames)
{
	while (frames--) {
		struct fw_frame frame = { desk->readings, desk->time_us += PERIOD_US,
					  fw_device_next_light(desk->device), 0 };

		fw_device_put_scan(desk->device, &frame);
		drain(desk);
	}
}

static void tap_key(struct desk *desk, u8 usage)
{
	fw_device_set_key(desk->device, usage, true);
	fw_device_set_key(desk->device, usage, false);
}

static const struct geometry_case {
	const char *name;
	u16 width, height;
	u32 period_us;
	bool fits;
} geometry_cases[] = {
	{ "one-cell", 1, 1, 1000, true },
	{ "keyboard", 16, 4, PERIOD_US, true },
	{ "odd", 3, 3, 200000, true },
	{ "largest-in-one-packet", 34, 1, 1000, true },
	{ "padded", 7, 11, 3000, true },
	{ "largest", 32, 32, 25000, true },
	{ "largest-too-fast", 32, 32, 24999, false },
	{ "two-packets-too-fast", 35, 1, 1999, false },
	{ "too-slow", 4, 4, 200001, false },
	{ "no-cells", 0, 4, 10000, false },
	{ "too-many-cells", 1025, 1, 200000, false },
};

static void test_recorded_frames_arrive_unaltered(const void *data)
{
	const struct geometry_case *c = data;
	g_autoptr(GRand) rand = g_rand_new_with_seed(1);
	g_autofree struct desk *desk = g_new0(struct desk, 1);
	struct client_channel *sensor = &desk->host.sensor;
	size_t cells = c->width * c->height;

	if (!c->fits) {
		struct fw_config config = { c->width, c->height, c->period_us, .depth = DEPTH };

		g_assert_false(portable_init(&desk->portable, config));
		return;
	}
	plug(desk, c->width, c->height, c->period_us, false);
	client_set(&desk->host, sensor, MKBD_REQUEST_SET_WAKE, MKBD_MAX_READING);
	client_open(&desk->host, sensor);
	for (int i = 0; i < 100; i++) {
		struct fw_frame frame = { desk->readings, i * 200000, i % 3 == 1,
					  i ? i & MKBD_FLAGS_KNOWN : MKBD_FLAG_NEW_STREAM };

		for (size_t cell = 0; cell < cells; cell++)
			desk->readings[cell] = min(g_rand_int_range(rand, 0, 5000),
						   MKBD_MAX_READING);
		tap_key(desk, KEY_A);
		fw_device_put_recorded(desk->device, &frame);
		drain(desk);
		g_assert_cmpmem(frame_at(sensor, i)->readings, cells * 2, desk->readings,
				cells * 2);
		g_assert_cmpuint(frame_at(sensor, i)->time_us, ==, frame.time_us);
		g_assert_cmpuint(frame_at(sensor, i)->light, ==, frame.light);
		g_assert_cmpuint(frame_at(sensor, i)->flags, ==, frame.flags);
	}
	tear_down(desk, NULL);
}

/* Interface 0 is typing, 1 the sensor and 2 the tap. */
static const struct request_case {
	const char *name;
	struct usb_ctrlrequest setup;
	int result;
	const char *reply;
} request_cases[] = {
	{ "device", { FROM_DEVICE, 6, 0x100, 0, 12 }, 12, "\x12\1\0\2\0\0\0\x40\x09\x12\1\0" },
	{ "configuration", { FROM_DEVICE, 6, 0x200, 0, 9 }, 9, "\x09\2\x42\0\3\1\0\xa0\xfa" },
	{ "languages", { FROM_DEVICE, 6, 0x300, 0, 255 }, 4, "\4\3\x09\4" },
	{ "serial", { FROM_DEVICE, 6, 0x303, 0x409, 255 }, 6, "\6\3\x34\0\x32\0" },
	{ "hid", { FROM_INTERFACE, 6, 0x2100, 0, 7 }, 7, "\x09\x21\x11\1\0\1\x22" },
	{ "nothing-wanted", { FROM_DEVICE, 6, 0x100, 0, 0 }, 0, "" },
	{ "device-status", { FROM_DEVICE, 0, 0, 0, 2 }, 2, "\0\0" },
	{ "endpoint-0-status", { FROM_ENDPOINT, 0, 0, 0x80, 2 }, 2, "\0\0" },
	{ "get-configuration", { FROM_DEVICE, 8, 0, 0, 1 }, 1, "\1" },
	{ "get-interface", { FROM_INTERFACE, 10, 0, 2, 1 }, 1, "\0" },
	{ "get-protocol", { FROM_HID, 3, 0, 0, 1 }, 1, "\1" },
	{ "info", { FROM_CHANNEL, 1, 0, 1, 64 }, 20, "MKBD\1\0\0\0\x10\0\4\0\5\x0c\0\0\0\0\0\0" },
	{ "high-speed-qualifier", { FROM_DEVICE, 6, 0x600, 0, 10 }, STALL, "" },
	{ "second-configuration", { FROM_DEVICE, 6, 0x201, 0, 9 }, STALL, "" },
	{ "unknown-string", { FROM_DEVICE, 6, 0x3ee, 0, 18 }, STALL, "" },
	{ "configure-2", { TO_DEVICE, 9, 2, 0, 0 }, STALL, "" },
	{ "configure-with-data", { TO_DEVICE, 9, 0, 0, 1 }, STALL, "" },
	{ "address-when-configured", { TO_DEVICE, 5, 9, 0, 0 }, STALL, "" },
	{ "test-mode", { TO_DEVICE, 3, 2, 0x100, 0 }, STALL, "" },
	{ "alternate-setting", { TO_INTERFACE, 11, 1, 1, 0 }, STALL, "" },
	{ "unknown-interface", { FROM_INTERFACE, 0, 0, 3, 2 }, STALL, "" },
	{ "unknown-endpoint", { TO_ENDPOINT, 3, 0, 0x83, 0 }, STALL, "" },
	{ "out-endpoint", { TO_ENDPOINT, 3, 0, 0x04, 0 }, STALL, "" },
	{ "unknown-recipient", { 0x83, 0, 0, 0, 2 }, STALL, "" },
	{ "hid-to-sensor", { TO_HID, 11, 0, 1, 0 }, STALL, "" },
	{ "long-led-report", { TO_HID, 9, 0x200, 0, 2 }, STALL, "" },
	{ "feature-report", { FROM_HID, 1, 0x300, 0, 8 }, STALL, "" },
	{ "vendor-to-typing", { TO_CHANNEL, 2, 1, 0, 0 }, STALL, "" },
	{ "vendor-to-device", { 0x40, 2, 1, 0, 0 }, STALL, "" },
	{ "stream-2", { TO_CHANNEL, 2, 2, 1, 0 }, STALL, "" },
	{ "stream-backwards", { FROM_CHANNEL, 2, 1, 1, 0 }, STALL, "" },
	{ "wake-beyond-range", { TO_CHANNEL, 3, 4096, 1, 0 }, STALL, "" },
	{ "unknown-vendor", { TO_CHANNEL, 5, 0, 1, 0 }, STALL, "" },
};

static void test_request(struct desk *desk, const void *data)
{
	const struct request_case *c = data;
	u8 before[sizeof(*desk->device)];

	memcpy(before, desk->device, sizeof(before));
	g_assert_cmpint(desk->host.device->control(desk->host.device, &c->setup, desk->host.data),
			==, c->result);
	if (c->result > 0)
		g_assert_cmpmem(desk->host.data, c->result, c->reply, c->result);
	g_assert_cmpmem(desk->device, sizeof(before), before, sizeof(before));
}

static void test_silent_until_opened(struct desk *desk, const void *unused)
{
	desk->host.sensor.reading = true;
	scan(desk, 3);
	g_assert_false(fw_device_scanning(desk->device));
	g_assert_false(fw_device_has_room(desk->device));

	client_open(&desk->host, &desk->host.sensor);
	scan(desk, 2);
	client_set(&desk->host, &desk->host.sensor, MKBD_REQUEST_SET_STREAM, 0);
	scan(desk, 3);
	g_assert_cmpuint(desk->host.sensor.frames->len, ==, 2);
	g_assert_cmphex(frame_at(&desk->host.sensor, 0)->flags, ==, MKBD_FLAG_NEW_STREAM);
	g_assert_cmphex(frame_at(&desk->host.sensor, 1)->flags, ==, 0);
}

static void test_flags(struct desk *desk, const void *unused)
{
	struct client_channel *sensor = &desk->host.sensor;

	client_open(&desk->host, sensor);
	scan(desk, 1);
	fw_device_set_key(desk->device, KEY_A, true);
	scan(desk, 2);
	fw_device_set_key(desk->device, KEY_A, false);
	desk->readings[63] = U16_MAX;
	scan(desk, 1);
	g_assert_cmphex(frame_at(sensor, 1)->flags, ==, MKBD_FLAG_KEY_DOWN);
	g_assert_cmphex(frame_at(sensor, 2)->flags, ==, 0);
	g_assert_cmphex(frame_at(sensor, 3)->flags, ==, MKBD_FLAG_KEY_UP | MKBD_FLAG_SATURATED);
	g_assert_cmpuint(frame_at(sensor, 3)->readings[63], ==, MKBD_MAX_READING);
}

static void expect_lights(struct desk *desk, const char *lights)
{
	for (; *lights; lights++)
		g_assert_cmpint("sB"[fw_device_next_light(desk->device)], ==, *lights);
}

static void test_lighting(struct desk *desk, const void *unused)
{
	client_open(&desk->host, &desk->host.tap);
	expect_lights(desk, "sssBsssB");
	client_set(&desk->host, &desk->host.tap, MKBD_REQUEST_SET_BLOCK, 0);
	expect_lights(desk, "ssssss");
	client_open(&desk->host, &desk->host.sensor);
	expect_lights(desk, "sssBsssB");
	client_set(&desk->host, &desk->host.sensor, MKBD_REQUEST_SET_BLOCK, 2);
	expect_lights(desk, "sBsB");
}

static void test_full_queue(struct desk *desk, const void *unused)
{
	struct client_channel *sensor = &desk->host.sensor;

	client_open(&desk->host, sensor);
	sensor->reading = false;
	scan(desk, DEPTH - 1);
	g_assert_true(fw_device_has_room(desk->device));
	scan(desk, 1);
	g_assert_false(fw_device_has_room(desk->device));
	tap_key(desk, KEY_A);
	scan(desk, 5);
	sensor->reading = true;
	drain(desk);
	scan(desk, 1);

	g_assert_cmpuint(sensor->receiver.counts.received, ==, DEPTH + 1);
	g_assert_cmpuint(sensor->receiver.counts.lost, ==, 5);
	g_assert_cmpuint(client_info(&desk->host, sensor).dropped, ==, 5);
	g_assert_cmphex(frame_at(sensor, -1)->flags, ==, MKBD_FLAG_KEY_DOWN | MKBD_FLAG_KEY_UP);
	g_assert_cmpstr(desk->host.keys->str, ==, "+04-04");
}

static void test_restart_keeps_framing(struct desk *desk, const void *unused)
{
	struct client_channel *sensor = &desk->host.sensor;

	client_open(&desk->host, sensor);
	sensor->reading = false;
	scan(desk, 3);
	sensor->reading = true;
	client_poll(&desk->host);
	client_set(&desk->host, sensor, MKBD_REQUEST_SET_STREAM, 0);
	client_set(&desk->host, sensor, MKBD_REQUEST_SET_STREAM, 1);
	scan(desk, 1);
	g_assert_cmpuint(sensor->receiver.counts.refused, ==, 0);
	g_assert_cmpuint(sensor->frames->len, ==, 2);
	g_assert_cmphex(frame_at(sensor, 1)->flags, ==, MKBD_FLAG_NEW_STREAM);
}

static void go_idle(struct desk *desk)
{
	client_set(&desk->host, &desk->host.sensor, MKBD_REQUEST_SET_WAKE, 20);
	client_open(&desk->host, &desk->host.sensor);
	scan(desk, FRAMES_IN(MKBD_IDLE_AFTER_MS));
	g_assert_cmpuint(desk->host.sensor.frames->len, ==, FRAMES_IN(MKBD_IDLE_AFTER_MS));
	scan(desk, 10);
	g_array_set_size(desk->host.sensor.frames, 0);
}

static void test_heartbeat(struct desk *desk, const void *unused)
{
	const struct mkbd_frame_counts *counts = &desk->host.sensor.receiver.counts;
	struct client_channel *sensor = &desk->host.sensor;
	const u32 hours_of_frames = 1500000; /* past the wrap of the clock */

	go_idle(desk);
	desk->readings[9] = 20;
	scan(desk, FRAMES_IN(10 * MKBD_HEARTBEAT_MS) + 10);
	g_assert_cmpuint(sensor->frames->len, ==, 10);
	g_assert_cmphex(frame_at(sensor, 0)->flags, ==, MKBD_FLAG_HEARTBEAT);
	g_assert_cmpuint(counts->idle, >, 10 * (FRAMES_IN(MKBD_HEARTBEAT_MS) - 1));

	desk->host.typing = false;
	scan(desk, hours_of_frames);
	for (unsigned int i = 0; i < sensor->frames->len; i++)
		g_assert_cmphex(frame_at(sensor, i)->flags, ==, MKBD_FLAG_HEARTBEAT);
	g_assert_cmpuint(counts->lost + counts->jumps, ==, 0);
}

static void test_change_wakes(struct desk *desk, const void *unused)
{
	go_idle(desk);
	desk->readings[9] = 21;
	scan(desk, 50);
	g_assert_cmpuint(desk->host.sensor.frames->len, ==, 50);
	g_assert_cmphex(frame_at(&desk->host.sensor, 0)->flags, ==, 0);
	g_assert_cmpuint(desk->host.sensor.receiver.counts.lost, ==, 0);
}

static void test_key_wakes(struct desk *desk, const void *unused)
{
	go_idle(desk);
	tap_key(desk, KEY_A);
	scan(desk, 50);
	g_assert_cmpuint(desk->host.sensor.frames->len, ==, 50);
}

static void test_tap_wakes_until_its_reader_dies(struct desk *desk, const void *unused)
{
	struct client_channel *sensor = &desk->host.sensor, *tap = &desk->host.tap;

	go_idle(desk);
	client_open(&desk->host, tap);
	scan(desk, FRAMES_IN(5000));
	g_assert_cmpuint(tap->frames->len, ==, FRAMES_IN(5000));
	g_assert_cmpuint(sensor->frames->len, ==, FRAMES_IN(5000));

	tap->reading = false;
	scan(desk, FRAMES_IN(MKBD_READER_TIMEOUT_MS + MKBD_IDLE_AFTER_MS + 1000));
	g_assert_true(fw_device_has_room(desk->device));
	g_assert_cmphex(frame_at(sensor, -1)->flags, ==, MKBD_FLAG_HEARTBEAT);
	g_assert_cmpuint(sensor->receiver.counts.lost, ==, 0);
	g_assert_cmpuint(client_info(&desk->host, sensor).dropped, ==, 0);
}

static void test_dead_reader_stops_the_scan(struct desk *desk, const void *unused)
{
	struct client_channel *tap = &desk->host.tap;

	client_open(&desk->host, tap);
	tap->reading = false;
	scan(desk, DEPTH + FRAMES_IN(MKBD_READER_TIMEOUT_MS) - 1);
	g_assert_true(fw_device_scanning(desk->device));
	scan(desk, 1);
	g_assert_false(fw_device_scanning(desk->device));

	tap->reading = true;
	drain(desk);
	scan(desk, 1);
	g_assert_cmpuint(tap->frames->len, ==, DEPTH + 1);
	g_assert_cmphex(frame_at(tap, -1)->flags, ==, MKBD_FLAG_NEW_STREAM);
}

/* Heartbeats alone would take most of a minute to fill the board's queue. */
static void test_reader_dies_while_idle(struct desk *desk, const void *unused)
{
	struct client_channel *sensor = &desk->host.sensor;

	go_idle(desk);
	sensor->reading = false;
	scan(desk, FRAMES_IN(MKBD_READER_TIMEOUT_MS));
	g_assert_true(fw_device_scanning(desk->device));
	scan(desk, FRAMES_IN(MKBD_HEARTBEAT_MS) + 10);
	g_assert_false(fw_device_scanning(desk->device));

	sensor->reading = true;
	drain(desk);
	scan(desk, 1);
	g_assert_cmphex(frame_at(sensor, -1)->flags, ==, MKBD_FLAG_NEW_STREAM);
	g_assert_cmpuint(sensor->receiver.counts.lost, ==, 0);
}

static void test_halt(struct desk *desk, const void *unused)
{
	struct client *host = &desk->host;

	client_open(host, &host->sensor);
	client_command(host, TO_ENDPOINT, USB_REQ_SET_FEATURE, 0, FW_ENDPOINT_SENSOR);
	scan(desk, 3);
	g_assert_cmpint(fw_device_read(desk->device, FW_ENDPOINT_SENSOR, host->data, 64), ==,
			FW_STALL);
	client_request(host, FROM_ENDPOINT, USB_REQ_GET_STATUS, 0, FW_ENDPOINT_SENSOR, 2);
	g_assert_cmpuint(host->data[0], ==, 1);
	client_command(host, TO_ENDPOINT, USB_REQ_CLEAR_FEATURE, 0, FW_ENDPOINT_SENSOR);
	scan(desk, 1);
	g_assert_cmpuint(host->sensor.frames->len, ==, 1);
}

static void test_quick_keys_keep_their_order(struct desk *desk, const void *unused)
{
	tap_key(desk, KEY_B);
	fw_device_set_key(desk->device, KEY_SHIFT, true);
	tap_key(desk, KEY_A);
	tap_key(desk, KEY_A);
	tap_key(desk, 0xd0); /* no such key */
	fw_device_set_key(desk->device, KEY_SHIFT, false);
	drain(desk);
	g_assert_cmpstr(desk->host.keys->str, ==, "+05-05+e1+04-04+04-04-e1");
}

static void test_overflow_leaves_no_key_stuck(struct desk *desk, const void *unused)
{
	fw_device_set_key(desk->device, KEY_SHIFT, true);
	for (int i = 0; i < FW_KEY_QUEUE_DEPTH; i++)
		tap_key(desk, KEY_A);
	fw_device_set_key(desk->device, KEY_SHIFT, false);
	fw_device_set_key(desk->device, KEY_B, true);
	drain(desk);
	g_assert_true(g_str_has_suffix(desk->host.keys->str, "+04-04+05-e1"));
}

static void test_boot_protocol(struct desk *desk, const void *unused)
{
	client_command(&desk->host, TO_HID, FW_HID_SET_PROTOCOL, 0, 0);
	fw_device_set_key(desk->device, KEY_SHIFT, true);
	for (u8 usage = KEY_A; usage < KEY_A + 7; usage++)
		fw_device_set_key(desk->device, usage, true);
	drain(desk);
	g_assert_cmpint(desk->host.report_length, ==, 8);
	/* The seventh key makes all six slots say "too many". */
	g_assert_cmpstr(desk->host.keys->str, ==, "+e1+04+05+06+07+08+09+01-04-05-06-07-08-09");
}

static void test_idle_rate(struct desk *desk, const void *unused)
{
	client_command(&desk->host, TO_HID, FW_HID_SET_IDLE, 25 << 8, 0);
	for (int ms = 0; ms < 1000; ms++) {
		fw_typing_tick(&desk->device->typing);
		drain(desk);
	}
	g_assert_cmpuint(desk->host.reports, ==, 10);
}

static void test_keys_in_suspend(struct desk *desk, const void *unused)
{
	fw_device_set_suspended(desk->device, true);
	tap_key(desk, KEY_A);
	fw_device_set_suspended(desk->device, false);
	drain(desk);
	client_command(&desk->host, TO_DEVICE, USB_REQ_SET_FEATURE, USB_DEVICE_REMOTE_WAKEUP, 0);
	fw_device_set_suspended(desk->device, true);
	tap_key(desk, KEY_B);
	fw_device_set_suspended(desk->device, false);
	drain(desk);
	g_assert_cmpstr(desk->host.keys->str, ==, "+05-05");
}

static const struct debounce_case {
	const char *name, *contact, *key;
} debounce_cases[] = {
	{ "clean", "..####........", "...########..." },
	{ "spike", "..#...#.#.....", ".............." },
	{ "bouncing-press", "#.##.#...#####", "...###########" },
	{ "bouncing-release", "###.#..#.........", ".############...." },
};

static void test_debounce(const void *data)
{
	const struct debounce_case *c = data;
	g_autoptr(GString) key = g_string_new("");
	struct fw_contact contact = { 0 };

	for (const char *sample = c->contact; *sample; sample++) {
		bool was_down = contact.down;
		bool changed = fw_debounce(&contact, *sample == '#');

		g_assert_cmpint(changed, ==, contact.down != was_down);
		g_string_append_c(key, ".#"[contact.down]);
	}
	g_assert_cmpstr(key->str, ==, c->key);
}

#define ADD(name) g_test_add("/firmware/" #name, struct desk, NULL, set_up, test_##name, tear_down)

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	ADD_CASES("/firmware/geometry", geometry_cases, test_recorded_frames_arrive_unaltered);
	ADD_CASES("/firmware/debounce", debounce_cases, test_debounce);
	for (size_t i = 0; i < ARRAY_SIZE(request_cases); i++) {
		g_autofree char *path = g_strconcat("/firmware/request/", request_cases[i].name,
						    NULL);

		g_test_add(path, struct desk, &request_cases[i], set_up, test_request, tear_down);
	}
	ADD(silent_until_opened);
	ADD(flags);
	ADD(lighting);
	ADD(full_queue);
	ADD(restart_keeps_framing);
	ADD(heartbeat);
	ADD(change_wakes);
	ADD(key_wakes);
	ADD(tap_wakes_until_its_reader_dies);
	ADD(dead_reader_stops_the_scan);
	ADD(reader_dies_while_idle);
	ADD(halt);
	ADD(quick_keys_keep_their_order);
	ADD(overflow_leaves_no_key_stuck);
	ADD(boot_protocol);
	ADD(idle_rate);
	ADD(keys_in_suspend);
	return g_test_run();
}
