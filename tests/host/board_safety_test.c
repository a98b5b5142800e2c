// SPDX-License-Identifier: GPL-2.0
/* The shipped images, and that the LEDs go dark whatever happens, on the emulated board. */
#include "tests/board/bench.h"
#include "tests/host/cases.h"

#define SPARE_FLASH 0x10000
#define THUMB_LOOP 0xe7fe
#define THUMB_UNDEFINED 0xde00

static const struct image_case {
	const char *name, *binary;
} image_cases[] = {
	{ KEYBOARD_IMAGE, "firmware.bin" },
	{ SENSOR_IMAGE, "firmware-sensor.bin" },
};

/* The board has checked the vectors' sum by now. */
static void test_image(const void *data)
{
	const struct image_case *c = data;
	g_autoptr(Bench) bench = bench_unplugged(c->name);
	g_autofree char *path = g_test_build_filename(G_TEST_BUILT, "..", c->binary, NULL);
	g_autofree char *binary = NULL;
	const struct cpu *cpu = &bench->board->cpu;
	gsize size;

	g_assert_true(g_file_get_contents(path, &binary, &size, NULL));
	g_test_message("%zu bytes", size);
	g_assert_cmpmem(binary, size, cpu->flash, cpu->image_size);
	g_assert_cmpuint(size, <=, 16 << 10);
	g_assert_cmphex(flash_word(cpu, 0x2fc), ==, U32_MAX);
}

static void test_dark_until_asked(void)
{
	g_autoptr(Bench) bench = bench_unplugged(KEYBOARD_IMAGE);

	bench_expect_dark(bench);
	client_enumerate(&bench->host);
	bench_expect_dark(bench);
	board_run(bench->board, MILLISECONDS(300)); /* the watchdog is content */
}

static void close_stream(struct bench *bench)
{
	client_set(&bench->host, &bench->host.sensor, MKBD_REQUEST_SET_STREAM, 0);
}

static void unconfigure(struct bench *bench)
{
	client_command(&bench->host, TO_DEVICE, USB_REQ_SET_CONFIGURATION, 0, 0);
}

static void reset_bus(struct bench *bench)
{
	usb_wire_reset(bench->board);
}

static void suspend(struct bench *bench)
{
	usb_wire_set_suspended(bench->board, true);
}

static void stop_reading(struct bench *bench)
{
	board_run(bench->board, MILLISECONDS(MKBD_READER_TIMEOUT_MS + 210));
}

static void kill_tap_reader(struct bench *bench)
{
	client_open(&bench->host, &bench->host.tap);
	close_stream(bench);
	g_assert_true(bench->board->optics.powered);
	stop_reading(bench);
}

static const struct dark_case {
	const char *name;
	void (*cause)(struct bench *bench);
} dark_cases[] = {
	{ "stream-closed", close_stream }, { "unconfigured", unconfigure },
	{ "bus-reset", reset_bus },	   { "suspend", suspend },
	{ "driver-gone", stop_reading },   { "tap-reader-gone", kill_tap_reader },
};

static void test_dark(const void *data)
{
	g_autoptr(Bench) bench = bench_streaming();

	((const struct dark_case *)data)->cause(bench);
	board_run(bench->board, MICROSECONDS(500));
	bench_expect_dark(bench);
}

static void test_resume(void)
{
	g_autoptr(Bench) bench = bench_streaming();
	const struct client_channel *sensor = &bench->host.sensor;
	unsigned int new_streams = 0;

	for (int step = 0; step < 50; step++) {
		board_run(bench->board, MICROSECONDS(step));
		suspend(bench);
		board_run(bench->board, MILLISECONDS(5));
		usb_wire_set_suspended(bench->board, false);
		bench_run(bench, 20 + step % 4);
		bench_expect_scene(bench, 0);
	}
	for (unsigned int i = 1; i < sensor->frames->len; i++)
		new_streams += frame_at(sensor, i)->flags == MKBD_FLAG_NEW_STREAM;
	g_assert_cmpuint(new_streams, ==, 50);
	g_assert_cmpuint(sensor->receiver.counts.refused + sensor->receiver.counts.lost, ==, 0);
}

static void replace_handler(struct board *board, unsigned int exception, u16 instruction)
{
	*(u16 *)(board->cpu.flash + SPARE_FLASH) = instruction;
	((u32 *)board->cpu.flash)[exception] = SPARE_FLASH | 1;
}

static void crash_scan(struct board *board)
{
	replace_handler(board, EXCEPTION_TIMER0, THUMB_UNDEFINED);
}

static void hang_tick(struct board *board)
{
	replace_handler(board, EXCEPTION_SYSTICK, THUMB_LOOP);
}

static void jam_spi(struct board *board)
{
	board->ssp.jammed = true;
}

static void stop_scan_timer(struct board *board)
{
	board->timers[0].period = 0;
}

static void raise_stray_interrupt(struct board *board)
{
	board->nvic.enabled |= BIT_ULL(EXCEPTION_USB + 1);
	nvic_set_line(board, EXCEPTION_USB + 1, true);
}

static void press_reset(struct board *board)
{
	board->reset_due = true;
}

static const struct failure_case {
	const char *name;
	void (*cause)(struct board *board);
	bool in_pulse;
	unsigned int faults;
	unsigned int reset_within_us;
} failure_cases[] = {
	{ "crash-in-a-pulse", crash_scan, true, 1, 50 },
	{ "stray-interrupt-in-a-pulse", raise_stray_interrupt, true, 0, 10 },
	{ "reset-in-a-pulse", press_reset, true, 0, 2 },
	{ "spi-jams-as-a-pulse-begins", jam_spi, false, 0, 50 },
	{ "scan-timer-stops", stop_scan_timer, false, 0, 10000 },
	{ "hang", hang_tick, false, 0, 101000 },
};

static void test_failure(const void *data)
{
	const struct failure_case *c = data;
	g_autoptr(Bench) bench = bench_streaming();
	struct board *board = bench->board;
	u8 vectors[EXCEPTIONS * sizeof(u32)];
	u64 start;

	while (!!board->optics.leds != c->in_pulse || board->nvic.depth)
		board_run(board, MICROSECONDS(1));
	memcpy(vectors, board->cpu.flash, sizeof(vectors));
	c->cause(board);
	for (start = board->now; !board->resets;) {
		g_assert_cmpuint(board->now - start, <=, MICROSECONDS(c->reset_within_us));
		board_run(board, MICROSECONDS(1 + c->reset_within_us / 100));
		g_assert_cmpstr(board->violation, ==, NULL);
	}
	memcpy(board->cpu.flash, vectors, sizeof(vectors));
	g_assert_cmpuint(board->cpu.faults, ==, c->faults);
	board->cpu.faults = 0;
	board->resets = 0;

	bench_expect_dark(bench);
	client_enumerate(&bench->host);
	client_open(&bench->host, &bench->host.sensor);
	bench_type(bench, 0x04);
	bench_expect_scene(bench, 0);
	g_assert_cmpstr(bench->host.keys->str, ==, "+04-04");
}

static void test_start_from_a_loader(void)
{
	g_autoptr(Bench) bench = bench_new();
	struct clock running = bench->board->clock;

	board_reset(bench->board);
	bench->board->resets = 0;
	bench->board->clock = running;
	client_enumerate(&bench->host);
	bench_type(bench, 0x04);
	g_assert_cmpstr(bench->host.keys->str, ==, "+04-04");
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	ADD_CASES("/safety/image", image_cases, test_image);
	ADD_CASES("/safety/dark", dark_cases, test_dark);
	ADD_CASES("/safety/failure", failure_cases, test_failure);
	g_test_add_func("/safety/dark-until-asked", test_dark_until_asked);
	g_test_add_func("/safety/resume", test_resume);
	g_test_add_func("/safety/start-from-a-loader", test_start_from_a_loader);
	return g_test_run();
}
