// SPDX-License-Identifier: GPL-2.0
/* The shipped firmware as a keyboard, on the emulated board. */
#include "tests/board/bench.h"
#include "tests/host/cases.h"

#define KEY_A 0x04
#define KEY_DELETE 0x4c
#define KEYS_ON_THE_BOARD 89

static void test_each_key_once_despite_bounce(void)
{
	g_autoptr(Bench) bench = bench_streaming();
	g_autoptr(GString) expected = g_string_new("");

	bench->board->matrix.bounce = MILLISECONDS(5);
	for (unsigned int usage = 0; usage <= U8_MAX; usage++) {
		if (!matrix_set_key(bench->board, usage, true))
			continue;
		bench_run(bench, 12);
		matrix_set_key(bench->board, usage, false);
		bench_run(bench, 14);
		g_string_append_printf(expected, "+%02x-%02x", usage, usage);
	}
	g_assert_cmpuint(expected->len, ==, KEYS_ON_THE_BOARD * strlen("+04-04"));
	g_assert_cmpstr(bench->host.keys->str, ==, expected->str);
}

/* Any three corners of a rectangle are among these, and so is each key above a free one. */
static void test_no_ghosts_and_full_rollover(void)
{
	g_autoptr(Bench) bench = bench_streaming();
	g_autoptr(GRand) rand = g_rand_new_with_seed(1);

	for (int percent = 0; percent <= 100; percent += 10) {
		bool down[U8_MAX + 1];

		for (unsigned int usage = 0; usage <= U8_MAX; usage++) {
			down[usage] = g_rand_int_range(rand, 0, 100) < percent;
			down[usage] &= matrix_set_key(bench->board, usage, down[usage]);
		}
		bench_run(bench, KEYS_ON_THE_BOARD + 10);
		g_assert_cmpmem(bench->host.down, sizeof(down), down, sizeof(down));
	}
	g_assert_cmpuint(bench->host.sensor.receiver.counts.lost, ==, 0);
}

static void test_latency(void)
{
	g_autoptr(Bench) bench = bench_streaming();
	unsigned int worst[2] = { 0 };

	/* For long enough that the host's polls drift through a whole millisecond. */
	for (int i = 1; i <= 200; i++) {
		bool down = i % 2;
		unsigned int ms = 0;

		matrix_set_key(bench->board, KEY_A, down);
		for (; bench->host.down[KEY_A] != down && ms < 100; ms++)
			bench_run(bench, 1);
		worst[down] = max(worst[down], ms);
		bench_run(bench, 6);
	}
	g_test_message("press within %u ms, release within %u ms", worst[true], worst[false]);
	g_assert_cmpuint(worst[true], <=, 3);
	g_assert_cmpuint(worst[false], <=, 7);
}

static void test_frames_tell_of_keys(void)
{
	g_autoptr(Bench) bench = bench_streaming();
	g_autoptr(GString) flags = g_string_new("");

	bench_type(bench, KEY_A);
	for (unsigned int i = 1; i < bench->host.sensor.frames->len; i++)
		if (frame_at(&bench->host.sensor, i)->flags)
			g_string_append_printf(flags, "%x",
					       frame_at(&bench->host.sensor, i)->flags);
	g_assert_cmpstr(flags->str, ==, "12");
}

static void test_lock_leds(void)
{
	g_autoptr(Bench) bench = bench_new();
	const u32 *low = &bench->board->gpio.low[LOCK_LED_PORT];

	for (int led = 0; led < FW_LOCK_LEDS; led++) {
		bench->host.data[0] = BIT(led);
		client_request(&bench->host, TO_HID, FW_HID_SET_REPORT, FW_HID_OUTPUT_REPORT, 0, 1);
		bench_run(bench, 3);
		g_assert_cmphex(*low, ==, LOCK_LED_PIN(led));
	}
	usb_wire_set_suspended(bench->board, true);
	board_run(bench->board, MILLISECONDS(2));
	g_assert_cmphex(*low, ==, 0);
}

static void test_bios_with_a_key_held(void)
{
	g_autoptr(Bench) bench = bench_unplugged(KEYBOARD_IMAGE);

	matrix_set_key(bench->board, KEY_DELETE, true);
	client_enumerate(&bench->host);
	client_command(&bench->host, TO_HID, FW_HID_SET_PROTOCOL, 0, 0);
	board_run(bench->board, MILLISECONDS(1));
	client_poll(&bench->host);
	g_assert_cmpint(bench->host.report_length, ==, 8);
	bench_type(bench, KEY_A);
	g_assert_cmpstr(bench->host.keys->str, ==, "+4c+04-04");

	client_command(&bench->host, TO_HID, FW_HID_SET_PROTOCOL, 1, 0);
	bench_type(bench, KEY_A);
	g_assert_cmpint(bench->host.report_length, ==, FW_REPORT_SIZE);
	g_assert_cmpstr(bench->host.keys->str, ==, "+4c+04-04+04-04");
}

static void test_cleared_halt_leaves_no_key_stuck(void)
{
	g_autoptr(Bench) bench = bench_new();

	matrix_set_key(bench->board, KEY_A, true);
	bench_run(bench, 10);
	matrix_set_key(bench->board, KEY_A, false);
	board_run(bench->board, MILLISECONDS(10));
	client_command(&bench->host, TO_ENDPOINT, USB_REQ_CLEAR_FEATURE, 0, FW_ENDPOINT_TYPING);
	bench_run(bench, 5);
	g_assert_cmpstr(bench->host.keys->str, ==, "+04-04");
}

static const struct unread_case {
	const char *name;
	unsigned int unread_ms;
	const char *keys;
} unread_cases[] = {
	{ "slow-host", 4500, "+04-04+04-04+04-04+4c" },
	/* The first press was in the controller already. */
	{ "inhibited-keyboard", 5100, "+04-04+4c" },
};

static void test_unread_keys(const void *data)
{
	const struct unread_case *c = data;
	g_autoptr(Bench) bench = bench_new();

	for (int change = 1; change <= 6; change++) {
		matrix_set_key(bench->board, KEY_A, change % 2);
		board_run(bench->board, MILLISECONDS(10));
	}
	board_run(bench->board, MILLISECONDS(c->unread_ms));
	matrix_set_key(bench->board, KEY_DELETE, true);
	bench_run(bench, 20);
	g_assert_cmpstr(bench->host.keys->str, ==, c->keys);
}

static const struct wakeup_case {
	const char *name;
	bool allowed;
	const char *keys;
} wakeup_cases[] = {
	{ "allowed", true, "+04-04" },
	{ "forbidden", false, "" },
};

static void test_remote_wakeup(const void *data)
{
	const struct wakeup_case *c = data;
	g_autoptr(Bench) bench = bench_streaming();

	client_command(&bench->host, TO_DEVICE,
		       c->allowed ? USB_REQ_SET_FEATURE : USB_REQ_CLEAR_FEATURE,
		       USB_DEVICE_REMOTE_WAKEUP, 0);
	usb_wire_set_suspended(bench->board, true);
	for (int down = 1; down >= 0; down--) {
		matrix_set_key(bench->board, KEY_A, down);
		board_run(bench->board, MILLISECONDS(15));
	}
	g_assert_cmpuint(bench->board->usb.wakeups, ==, c->allowed);
	usb_wire_set_suspended(bench->board, false);
	bench_run(bench, 10);
	g_assert_cmpstr(bench->host.keys->str, ==, c->keys);
}

/* A host stops polling a little before it suspends the bus. */
static const struct dozing_case {
	const char *name;
	unsigned int polled_ms, unpolled_ms, wakeups;
} dozing_cases[] = {
	{ "press-not-yet-read", 0, 10, 1 },
	{ "press-read", 5, 5, 0 },
	{ "nobody-reads-keys", 0, 200, 0 },
};

static void test_key_before_suspend(const void *data)
{
	const struct dozing_case *c = data;
	g_autoptr(Bench) bench = bench_new();

	client_command(&bench->host, TO_DEVICE, USB_REQ_SET_FEATURE, USB_DEVICE_REMOTE_WAKEUP, 0);
	matrix_set_key(bench->board, KEY_A, true);
	bench_run(bench, c->polled_ms);
	board_run(bench->board, MILLISECONDS(c->unpolled_ms));
	usb_wire_set_suspended(bench->board, true);
	matrix_set_key(bench->board, KEY_A, false);
	board_run(bench->board, MILLISECONDS(30));
	g_assert_cmpuint(bench->board->usb.wakeups, ==, c->wakeups);
	usb_wire_set_suspended(bench->board, false);
	bench_run(bench, 10);
	g_assert_cmpstr(bench->host.keys->str, ==, "+04-04");
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/keys/each-key-once-despite-bounce", test_each_key_once_despite_bounce);
	g_test_add_func("/keys/no-ghosts-and-full-rollover", test_no_ghosts_and_full_rollover);
	g_test_add_func("/keys/latency", test_latency);
	g_test_add_func("/keys/frames-tell-of-keys", test_frames_tell_of_keys);
	g_test_add_func("/keys/lock-leds", test_lock_leds);
	g_test_add_func("/keys/bios-with-a-key-held", test_bios_with_a_key_held);
	g_test_add_func("/keys/cleared-halt", test_cleared_halt_leaves_no_key_stuck);
	ADD_CASES("/keys/unread", unread_cases, test_unread_keys);
	ADD_CASES("/keys/remote-wakeup", wakeup_cases, test_remote_wakeup);
	ADD_CASES("/keys/before-suspend", dozing_cases, test_key_before_suspend);
	return g_test_run();
}
