// SPDX-License-Identifier: GPL-2.0
/* The virtual keyboard's pace and patience, on a clock of the test's own. */
#include "firmware/device.h"
#include "trainer/virtual/keyboard.h"

#define FRAMES 300
#define PERIOD_US 10000
#define SECOND_US 1000000
#define KEYSTROKES 10
/* The device's clock wraps during the test. */
#define FIRST_TIME_US (U32_MAX - SECOND_US)

struct bench {
	struct source source;
	struct keyboard *keyboard;
	u16 reading;
	u64 now_us;
	unsigned int received;
	unsigned int heartbeats;
};

/* One cell, which counts the frames from 1. */
static enum source_status count(struct source *source, u8 light, struct scan *scan, GError **error)
{
	struct bench *bench = (struct bench *)source;

	if (bench->reading == FRAMES)
		return SOURCE_ENDED;
	bench->reading++;
	*scan = (struct scan){ .frame = { &bench->reading,
					  FIRST_TIME_US + bench->reading * PERIOD_US,
					  MKBD_LIGHT_BLOCK, MKBD_FLAG_BARE } };
	return SOURCE_READY;
}

/* The same, with keystrokes in the first frames. */
static enum source_status type(struct source *source, u8 light, struct scan *scan, GError **error)
{
	static const u8 key = FW_USAGE_FIRST_KEY;
	enum source_status status = count(source, light, scan, error);
	u16 frame = ((struct bench *)source)->reading;

	scan->keys = &key;
	scan->key_count = frame < 2 * KEYSTROKES && frame % 2;
	return status;
}

static void request(struct bench *bench, u8 type, u8 number, u16 value)
{
	struct peripheral *device = keyboard_peripheral(bench->keyboard);
	const struct usb_ctrlrequest setup = { type, number, cpu_to_le16(value), 0, 0 };
	u8 no_data;

	g_assert_cmpint(device->control(device, &setup, &no_data), ==, 0);
}

static void start_stream(struct bench *bench)
{
	request(bench, USB_TYPE_VENDOR | USB_RECIP_INTERFACE, MKBD_REQUEST_SET_STREAM, 1);
}

static void plug(struct bench *bench, bool verbatim, bool typing, double speed)
{
	*bench = (struct bench){
		.source = { .geometry = { 1, 1, PERIOD_US },
			    .verbatim = verbatim,
			    .types = typing,
			    .fd = -1,
			    .next = typing ? type : count },
	};
	bench->keyboard = keyboard_new(&bench->source, typing, speed, NULL);
	request(bench, 0, USB_REQ_SET_ADDRESS, 1);
	request(bench, 0, USB_REQ_SET_CONFIGURATION, 1);
}

static void take_message(struct bench *bench)
{
	struct peripheral *device = keyboard_peripheral(bench->keyboard);
	u32 packet[PERIPHERAL_MAX_PACKET / sizeof(u32)];
	const struct mkbd_message *message = (const void *)packet;
	u16 number;

	if (device->read_packet(device, FW_ENDPOINT_SENSOR, (u8 *)packet) == PERIPHERAL_NAK)
		return;
	if (message->flags & MKBD_FLAG_HEARTBEAT) {
		bench->heartbeats++;
		return;
	}
	number = mkbd_unpack_reading(message->readings, 0);
	g_assert_cmpuint(le32_to_cpu(message->time_us), ==, FIRST_TIME_US + number * PERIOD_US);
	g_assert_cmpuint(message->light, ==, MKBD_LIGHT_BLOCK);
	g_assert_cmpuint(message->flags, ==,
			 MKBD_FLAG_BARE | (number == 1 ? MKBD_FLAG_NEW_STREAM : 0));
	bench->received++;
}

/* Like a transport, this runs the keyboard only when it says that it has work. */
static void pass(struct bench *bench, u64 duration_us, bool reading)
{
	for (u64 end = bench->now_us + duration_us; bench->now_us < end;) {
		bench->now_us += PERIPHERAL_FRAME_US;
		if (keyboard_due_us(bench->keyboard) <= bench->now_us)
			g_assert_true(keyboard_run(bench->keyboard, bench->now_us, NULL));
		if (reading)
			take_message(bench);
	}
}

static void test_waits_then_keeps_pace(void)
{
	struct bench bench;

	plug(&bench, true, false, 2);
	pass(&bench, SECOND_US, true);
	g_assert_cmpint(keyboard_state(bench.keyboard), ==, KEYBOARD_WAITING);
	keyboard_hold(bench.keyboard, true);
	start_stream(&bench);
	pass(&bench, 3 * SECOND_US, true);
	g_assert_cmpuint(bench.received, ==, 0);
	g_assert_cmpuint(bench.heartbeats, ==, 5);

	keyboard_hold(bench.keyboard, false);
	pass(&bench, SECOND_US + PERIPHERAL_FRAME_US, true);
	g_assert_cmpuint(bench.received, ==, 200);
	g_assert_cmpint(keyboard_state(bench.keyboard), ==, KEYBOARD_PLAYING);
	pass(&bench, 2 * SECOND_US, true);
	g_assert_cmpuint(bench.received, ==, FRAMES);
	g_assert_cmpint(keyboard_state(bench.keyboard), ==, KEYBOARD_PLAYED);
	g_assert_cmpuint(bench.heartbeats, >, 5);
	keyboard_free(bench.keyboard);
}

static unsigned int received_despite_a_stall(bool verbatim)
{
	struct bench bench;

	plug(&bench, verbatim, false, 1);
	start_stream(&bench);
	pass(&bench, SECOND_US, false);
	pass(&bench, 3 * SECOND_US, true);
	g_assert_cmpint(keyboard_state(bench.keyboard), ==, KEYBOARD_PLAYED);
	keyboard_free(bench.keyboard);
	return bench.received;
}

static void test_slow_host(void)
{
	g_assert_cmpuint(received_despite_a_stall(true), ==, FRAMES);
	g_assert_cmpuint(received_despite_a_stall(false), <, FRAMES);
}

static unsigned int keystrokes_read_after(u64 delay_us)
{
	static const u8 no_key[FW_REPORT_SIZE];
	u8 report[PERIPHERAL_MAX_PACKET];
	unsigned int keystrokes = 0;
	struct peripheral *device;
	struct bench bench;

	plug(&bench, false, true, 1);
	device = keyboard_peripheral(bench.keyboard);
	pass(&bench, delay_us, false);
	/* The source has ended, and only the host's request makes the transport run a frame. */
	g_assert_true(keyboard_due_us(bench.keyboard) == KEYBOARD_NEVER);
	g_assert_true(keyboard_run(bench.keyboard, bench.now_us, NULL));
	while (device->read_packet(device, FW_ENDPOINT_TYPING, report) != PERIPHERAL_NAK)
		keystrokes += memcmp(report, no_key, sizeof(no_key)) != 0;
	keyboard_free(bench.keyboard);
	return keystrokes;
}

static void test_unread_keys_go_stale(void)
{
	g_assert_cmpuint(keystrokes_read_after(49 * SECOND_US / 10), ==, KEYSTROKES);
	g_assert_cmpuint(keystrokes_read_after(51 * SECOND_US / 10), ==, 0);
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/keyboard/waits-then-keeps-pace", test_waits_then_keeps_pace);
	g_test_add_func("/keyboard/slow-host", test_slow_host);
	g_test_add_func("/keyboard/unread-keys-go-stale", test_unread_keys_go_stale);
	return g_test_run();
}
