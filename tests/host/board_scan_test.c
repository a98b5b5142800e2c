// SPDX-License-Identifier: GPL-2.0
/* The shipped firmware's scan, on the emulated board. */
#include "tests/board/bench.h"
#include "tests/host/cases.h"

#define STACK_SIZE 2048

static void expect_us(const char *what, struct range range, double least, double most)
{
	g_test_message("%s: %.1f to %.1f us", what, ticks_to_us(range.least),
		       ticks_to_us(range.most));
	g_assert_cmpfloat(ticks_to_us(range.least), >=, least);
	g_assert_cmpfloat(ticks_to_us(range.most), <=, most);
}

/* Requests back to back, good and bad, of kinds that change no setting. */
static void flood(struct bench *bench, unsigned int ms)
{
	static const struct usb_ctrlrequest requests[] = {
		{ FROM_DEVICE, USB_REQ_GET_DESCRIPTOR, USB_DT_CONFIG << 8, 0, 255 },
		{ FROM_DEVICE, USB_REQ_GET_DESCRIPTOR, USB_DT_STRING << 8 | 3, 0, 255 },
		{ FROM_CHANNEL, MKBD_REQUEST_GET_INFO, 0, 1, 64 },
		{ TO_HID, FW_HID_SET_REPORT, FW_HID_OUTPUT_REPORT, 0, 1 },
		{ TO_CHANNEL, 99, 0, 1, 64 },
	};
	u64 end = bench->board->now + MILLISECONDS(ms);
	unsigned int count = 0;

	bench->port.token_gap = MICROSECONDS(5);
	while (bench->board->now < end) {
		const struct usb_ctrlrequest *setup = &requests[count++ % ARRAY_SIZE(requests)];
		int result = bench->host.device->control(bench->host.device, setup,
							 bench->host.data);

		g_assert_cmpint(result == PERIPHERAL_STALL, ==, setup->bRequest == 99);
		g_assert_cmpint(result, !=, -ETIMEDOUT);
		matrix_set_key(bench->board, 0x04,
			       (end - bench->board->now) / MILLISECONDS(25) % 2);
		bench_poll(bench);
	}
	g_test_message("%u requests in %u ms", count, ms);
}

static unsigned int stack_used(const struct board *board)
{
	unsigned int unused = 0;

	while (board->cpu.ram[unused] == RAM_JUNK)
		unused++;
	return STACK_SIZE - unused;
}

/* A Cortex-M3 needs one cycle for most instructions, and two to four for loads and branches. */
static const struct timing_case {
	const char *name;
	unsigned int cycles_per_instruction;
	bool flooded;
} timing_cases[] = {
	{ "1-cycle", 1, false },
	{ "2-cycles", 2, false },
	{ "2-cycles-flooded", 2, true },
	{ "3-cycles-flooded", 3, true },
};

static void test_timing(const void *data)
{
	const struct timing_case *c = data;
	g_autoptr(Bench) bench = bench_streaming();
	struct board *board = bench->board;
	const struct optics_record *record = &board->optics.record;
	const struct mkbd_frame_counts *counts = &bench->host.sensor.receiver.counts;
	u64 start = board->now, asleep = board->cpu.asleep_ticks, received = counts->received;
	double elapsed;

	board->cpu.cycles_per_instruction = c->cycles_per_instruction;
	client_set(&bench->host, &bench->host.sensor, MKBD_REQUEST_SET_WAKE, 20);
	client_open(&bench->host, &bench->host.tap);
	if (c->flooded)
		flood(bench, 1000);
	else
		bench_run(bench, 1000);
	elapsed = board->now - start;

	expect_us("pulse", record->pulse, 22, 26);
	expect_us("slot", record->slot, 46, 50);
	expect_us("frame", record->frame, 3075, 3079);
	g_test_message("least spare time %.1f us, processor busy %.0f %%, stack %u bytes",
		       ticks_to_us(record->least_spare),
		       100 - 100 * (board->cpu.asleep_ticks - asleep) / elapsed, stack_used(board));
	g_assert_cmpuint(record->least_spare, >=, MICROSECONDS(12));
	g_assert_cmpuint(stack_used(board), <=, STACK_SIZE / 2);

	/* A 24 us pulse in each frame, and nine (four in a corner) in each fourth. */
	g_assert_cmpfloat_with_epsilon(record->lit[20] / elapsed, 0.0078 * (3 + 9) / 4, 0.0005);
	g_assert_cmpfloat_with_epsilon(record->lit[0] / elapsed, 0.0078 * (3 + 4) / 4, 0.0003);
	g_assert_cmpfloat_with_epsilon(counts->received - received, 325, 2.5);
	g_assert_cmpfloat_with_epsilon(bench->host.tap.receiver.counts.received, 325, 2.5);
	g_assert_cmpuint(counts->lost + counts->refused + counts->jumps, ==, 0);
	if (c->flooded)
		g_assert_cmpuint(bench->host.keys->len, >=, 19 * strlen("+04-04"));
}

static void test_frames_show_the_scene(void)
{
	g_autoptr(Bench) bench = bench_streaming();
	const struct client_channel *sensor = &bench->host.sensor;

	bench_run(bench, 100);
	for (unsigned int i = 0; i < sensor->frames->len; i++) {
		const struct client_frame *frame = frame_at(sensor, i);

		g_assert_cmpuint(frame->light, ==, i % 4 == 3);
		g_assert_cmphex(frame->flags, ==, i ? 0 : MKBD_FLAG_NEW_STREAM);
		g_assert_cmpmem(frame->readings, SENSOR_CELLS * sizeof(u16),
				bench->scene.reflected[frame->light], SENSOR_CELLS * sizeof(u16));
		g_assert_cmpfloat_with_epsilon(frame->time_us - frame_at(sensor, 0)->time_us,
					       i * 3076.67, 3);
	}
}

static void test_mains_flicker_cancels(void)
{
	g_autoptr(Bench) bench = bench_new();
	const struct client_channel *sensor = &bench->host.sensor;
	int worst = 0;

	bench->scene.flicker = 200;
	client_open(&bench->host, &bench->host.sensor);
	bench_run(bench, 200);
	for (unsigned int i = 0; i < sensor->frames->len; i++) {
		const struct client_frame *frame = frame_at(sensor, i);

		for (int cell = 0; cell < SENSOR_CELLS; cell++)
			worst = max(worst, abs(frame->readings[cell] -
					       bench->scene.reflected[frame->light][cell]));
	}
	/* In 24 us a wave of 100 Hz moves by up to 1.5 % of its amplitude. */
	g_assert_cmpint(worst, >=, 1);
	g_assert_cmpint(worst, <=, 4);
}

static void test_sunlight_saturates(void)
{
	g_autoptr(Bench) bench = bench_streaming();

	bench->scene.ambient[5] = 4000;
	bench_run(bench, 20);
	g_assert_cmphex(frame_at(&bench->host.sensor, -1)->flags, ==, MKBD_FLAG_SATURATED);
	g_assert_cmpuint(frame_at(&bench->host.sensor, -1)->readings[5], ==, 95);
}

static void test_idle_and_wake(void)
{
	g_autoptr(Bench) bench = bench_streaming();
	const struct client_channel *sensor = &bench->host.sensor;
	unsigned int frames;

	client_set(&bench->host, sensor, MKBD_REQUEST_SET_WAKE, 20);
	bench_run(bench, MKBD_IDLE_AFTER_MS + 100);
	frames = sensor->frames->len;
	bench_run(bench, 2 * MKBD_HEARTBEAT_MS);
	g_assert_cmpuint(sensor->frames->len - frames, ==, 2);
	g_assert_cmphex(frame_at(sensor, -1)->flags, ==, MKBD_FLAG_HEARTBEAT);

	bench->scene.reflected[MKBD_LIGHT_BLOCK][40] += 21;
	bench_run(bench, 20);
	g_assert_cmphex(frame_at(sensor, -1)->flags, ==, 0);
	bench_expect_scene(bench, 0);
	g_assert_cmpuint(sensor->receiver.counts.lost, ==, 0);
}

static void test_clock_wraps(void)
{
	g_autoptr(Bench) bench = bench_new();
	const struct client_channel *sensor = &bench->host.sensor;

	bench->board->timers[1].zero = bench->board->now - MICROSECONDS(BIT_ULL(32) - 40000);
	client_open(&bench->host, &bench->host.sensor);
	bench_type(bench, 0x04);
	g_assert_cmpuint(frame_at(sensor, -1)->time_us, <, frame_at(sensor, 0)->time_us);
	g_assert_cmpuint(sensor->receiver.counts.jumps, ==, 0);
	g_assert_cmpstr(bench->host.keys->str, ==, "+04-04");
}

static const struct missing_case {
	const char *name;
	u16 rows;
	u16 floating_word;
} missing_cases[] = {
	{ "line-high", 0x4, 0xffff },
	{ "line-low", 0x1, 0x0000 },
	{ "all", 0xf, 0xffff },
};

static void test_missing_adc(const void *data)
{
	const struct missing_case *c = data;
	g_autoptr(Bench) bench = bench_unplugged(KEYBOARD_IMAGE);
	struct client *host = &bench->host;

	for (int row = 0; row < SENSOR_ROWS; row++) {
		bench->board->adcs[row].missing = c->rows & BIT(row);
		bench->board->adcs[row].floating_word = c->floating_word;
	}
	client_enumerate(host);
	g_assert_cmphex(client_info(host, &host->sensor).faults, ==, c->rows);
	client_open(host, &host->sensor);
	bench_type(bench, 0x04);
	g_assert_cmpstr(host->keys->str, ==, "+04-04");
	g_assert_cmphex(client_info(host, &host->sensor).faults, ==, c->rows);
	g_assert_cmphex(frame_at(&host->sensor, -1)->flags, ==, 0);
	bench_expect_scene(bench, c->rows);
}

static void test_adc_comes_and_goes(void)
{
	g_autoptr(Bench) bench = bench_streaming();

	for (int missing = 1; missing >= 0; missing--) {
		bench->board->adcs[1].missing = missing;
		bench_run(bench, 20);
		g_assert_cmphex(client_info(&bench->host, &bench->host.sensor).faults, ==,
				missing << 1);
		bench_expect_scene(bench, missing << 1);
	}
}

static void test_sensor_without_keys(void)
{
	g_autoptr(Bench) bench = bench_unplugged(SENSOR_IMAGE);
	struct client *host = &bench->host;

	client_enumerate(host);
	client_request(host, FROM_DEVICE, USB_REQ_GET_DESCRIPTOR, USB_DT_CONFIG << 8, 0, 9);
	g_assert_cmpuint(((struct usb_config_descriptor *)host->data)->bNumInterfaces, ==, 2);
	client_open(host, &host->sensor);
	bench_run(bench, 30);
	bench_expect_scene(bench, 0);
	g_assert_cmphex(bench->board->gpio.direction[KEY_ROW_PORT] & KEY_ROW_PINS, ==, 0);
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	ADD_CASES("/scan/timing", timing_cases, test_timing);
	ADD_CASES("/scan/missing-adc", missing_cases, test_missing_adc);
	g_test_add_func("/scan/frames-show-the-scene", test_frames_show_the_scene);
	g_test_add_func("/scan/mains-flicker-cancels", test_mains_flicker_cancels);
	g_test_add_func("/scan/sunlight-saturates", test_sunlight_saturates);
	g_test_add_func("/scan/idle-and-wake", test_idle_and_wake);
	g_test_add_func("/scan/clock-wraps", test_clock_wraps);
	g_test_add_func("/scan/adc-comes-and-goes", test_adc_comes_and_goes);
	g_test_add_func("/scan/sensor-without-keys", test_sensor_without_keys);
	return g_test_run();
}
