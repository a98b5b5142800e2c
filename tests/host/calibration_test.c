// SPDX-License-Identifier: GPL-2.0
/* The background, stuck cells, gains and the hover switch, through the pipeline. */
#include "kmod/core/gains.h"
#include "tests/host/cases.h"
#include "tests/host/scene.h"

#define PEOPLE 6
/* Less than this is noise. */
#define DARK 40

static const struct mkbd_geometry keyboard = { SIM_WIDTH, SIM_HEIGHT, SIM_PERIOD_US };

/**
 * struct bench - frames made by hand
 * @pipeline: what they go to
 * @sensor: its size and the time between frames
 * @single: what each cell reads, before noise
 * @boost: what block lighting adds to that
 * @exact: cells that have no noise
 * @block: every fourth frame has block lighting
 * @flags: for the next frame
 * @frames: how many have been fed
 * @time_us: of the next
 * @hover: the switch
 * @noise: its source
 */
struct bench {
	struct mkbd_pipeline *pipeline;
	struct mkbd_geometry sensor;
	int single[MKBD_MAX_CELLS];
	int boost[MKBD_MAX_CELLS];
	bool exact[MKBD_MAX_CELLS];
	bool block;
	u8 flags;
	unsigned int frames;
	u32 time_us;
	bool hover;
	GRand *noise;
};

static void feed(struct bench *bench)
{
	u8 light = bench->block && bench->frames++ % 4 == 3;
	u16 readings[MKBD_MAX_CELLS];
	struct mkbd_frame frame = { readings, bench->time_us, light, bench->flags };
	struct mkbd_result result;

	for (unsigned int cell = 0; cell < mkbd_cells(&bench->sensor); cell++) {
		int reading = bench->single[cell] + light * bench->boost[cell];

		if (reading && !bench->exact[cell])
			reading += g_rand_int_range(bench->noise, -8, 9);
		readings[cell] = clamp(reading, 0, MKBD_MAX_READING);
	}
	mkbd_pipeline_feed(bench->pipeline, &frame, &result);
	bench->hover = result.hover;
	bench->flags = 0;
	bench->time_us += bench->sensor.period_us;
}

static void run_ms(struct bench *bench, u32 ms)
{
	for (u64 us = 0; us < ms * 1000ULL; us += bench->sensor.period_us)
		feed(bench);
}

static void add_to_all(struct bench *bench, int change)
{
	for (unsigned int cell = 0; cell < mkbd_cells(&bench->sensor); cell++)
		bench->single[cell] += change;
}

/* The clock starts just before it wraps. */
static struct bench *bench_new(const struct mkbd_geometry *sensor, int offset)
{
	struct bench *bench = g_new0(struct bench, 1);

	bench->sensor = *sensor;
	bench->pipeline = mkbd_pipeline_init(g_malloc(mkbd_pipeline_size(sensor)), sensor);
	bench->noise = g_rand_new_with_seed(1);
	bench->time_us = U32_MAX - 400000;
	add_to_all(bench, offset);
	return bench;
}

static void bench_free(struct bench *bench)
{
	g_rand_free(bench->noise);
	g_free(bench->pipeline);
	g_free(bench);
}

static int signal_of(const struct bench *bench, unsigned int cell)
{
	return mkbd_pipeline_signal(bench->pipeline, MKBD_LIGHT_SINGLE)[cell];
}

static void test_goes_dark(const void *script)
{
	for (unsigned int subject = 0; subject < PEOPLE; subject++) {
		struct scene scene = scene_begin(&(struct sim_options){ .subject = subject });

		scene_play(&scene, script);
		g_assert_cmpfloat(scene_brightest(&scene), <, DARK);
		g_assert_false(scene.hover);
		scene_end(&scene);
	}
}

static void test_resting_hands_stay(void)
{
	struct scene scene = scene_begin(&(struct sim_options){ 0 });
	float mass;

	scene_play(&scene, "empty; rest 1");
	mass = scene_mass(&scene);
	scene_play(&scene, "pause 150");
	g_assert_cmpfloat(mass, >, 10000);
	g_assert_cmpfloat_with_epsilon(scene_mass(&scene), mass, mass / 10);
	scene_end(&scene);
}

static void test_still_finger_stays(void)
{
	struct bench *bench = bench_new(&keyboard, 150);

	run_ms(bench, 1000);
	bench->single[20] += 120;
	bench->single[28] += 2000;
	run_ms(bench, 15000);
	g_assert_cmpint(signal_of(bench, 20), >, 100);
	/* In the end the faint one is taken for a flaw; one on the keys is not. */
	run_ms(bench, 15000);
	g_assert_cmpint(signal_of(bench, 20), <, DARK);
	g_assert_cmpint(signal_of(bench, 28), >, 1980);
	bench_free(bench);
}

static void test_drift(void)
{
	static const u32 periods_us[] = { SIM_PERIOD_US, 83333, MKBD_HEARTBEAT_MS * 1000 };

	for (size_t i = 0; i < ARRAY_SIZE(periods_us); i++) {
		struct bench *bench = bench_new(&keyboard, 300);

		bench->sensor.period_us = periods_us[i];
		for (int second = 0; second < 30; second++) {
			bench->single[5] += 8;
			bench->single[40] -= 8;
			run_ms(bench, 1000);
			g_assert_cmpint(signal_of(bench, 5), <, DARK);
		}
		bench->single[40] += 200;
		feed(bench);
		g_assert_cmpint(signal_of(bench, 40), >, 160);
		bench_free(bench);
	}
}

static void test_lamp_is_absorbed(void)
{
	struct bench *bench = bench_new(&keyboard, 100);

	run_ms(bench, 1000);
	add_to_all(bench, 800);
	run_ms(bench, 1000);
	g_assert_cmpint(signal_of(bench, 9), <, DARK);
	add_to_all(bench, -800);
	run_ms(bench, 1000);
	bench->single[9] += 300;
	feed(bench);
	g_assert_cmpint(signal_of(bench, 9), >, 280);
	bench_free(bench);
}

static void test_dropout_is_no_background(void)
{
	struct bench *bench = bench_new(&keyboard, 400);

	run_ms(bench, 1100);
	add_to_all(bench, -400);
	run_ms(bench, 100);
	add_to_all(bench, 400);
	run_ms(bench, 60);
	for (int frame = 0; frame < 200; frame++) {
		feed(bench);
		g_assert_cmpint(signal_of(bench, 9), <, DARK);
	}
	bench_free(bench);
}

static void test_hand_from_the_first_frame(void)
{
	static const struct mkbd_geometry sensors[] = {
		{ 1, 1, 200000 }, { 3, 3, 11111 }, { 12, 9, 83333 }, { 1024, 1, 1000 }
	};

	for (size_t i = 0; i < ARRAY_SIZE(sensors); i++) {
		struct bench *bench = bench_new(&sensors[i], 0);

		for (unsigned int cell = 0; cell < min(mkbd_cells(&sensors[i]), 90U); cell++)
			bench->single[cell] = 300;
		run_ms(bench, 3000);
		g_assert_cmpint(signal_of(bench, 0), >, 290);
		bench_free(bench);
	}
}

static void test_uncovered_at_once(void)
{
	struct bench *bench = bench_new(&keyboard, 200);

	/* One cell under the hand has a low offset, and one a high one. */
	bench->single[20] = 2000 + 100;
	bench->single[21] = 2000 + 450;
	run_ms(bench, 2000);
	bench->single[20] -= 2000;
	bench->single[21] -= 2000;
	run_ms(bench, 20);
	bench->single[20] += 150;
	feed(bench);
	g_assert_cmpint(signal_of(bench, 20), >, 100);
	bench->single[20] -= 150;
	run_ms(bench, 2000);
	g_assert_cmpint(signal_of(bench, 21), <, DARK);
	bench_free(bench);
}

static void test_bare_frames(void)
{
	struct bench *bench = bench_new(&(struct mkbd_geometry){ 2, 1, 10000 }, 1000);

	for (int frame = 0; frame < 700; frame++) {
		bench->flags = MKBD_FLAG_BARE;
		feed(bench);
	}
	bench->exact[0] = true;
	bench->single[0] += 500;
	feed(bench);
	g_assert_cmpfloat_with_epsilon(signal_of(bench, 0), 500, 2.5);
	bench->flags = MKBD_FLAG_NEW_STREAM;
	feed(bench);
	g_assert_cmpint(signal_of(bench, 0), ==, 1500);
	bench_free(bench);
}

static void test_stuck_cell(void)
{
	static const int values[] = { 0, 90, 2000, MKBD_MAX_READING };

	for (size_t i = 0; i < ARRAY_SIZE(values); i++) {
		struct bench *bench = bench_new(&keyboard, 200);

		run_ms(bench, 1100);
		bench->exact[21] = true;
		bench->single[21] = values[i];
		run_ms(bench, 2000);
		for (unsigned int cell = 0; cell < SIM_CELLS; cell++)
			g_assert_cmpint(mkbd_pipeline_is_stuck(bench->pipeline, cell), ==,
					cell == 21);
		g_assert_cmpint(signal_of(bench, 21), <, DARK);

		bench->single[20] += 1000;
		run_ms(bench, 600);
		g_assert_cmpfloat_with_epsilon(signal_of(bench, 21), 500, 20);

		bench->exact[21] = false;
		bench->single[20] = bench->single[21] = 200;
		run_ms(bench, 600);
		g_assert_false(mkbd_pipeline_is_stuck(bench->pipeline, 21));
		g_assert_cmpint(signal_of(bench, 21), <, DARK);
		bench_free(bench);
	}
}

static void test_saturated_is_not_stuck(void)
{
	struct bench *bench = bench_new(&keyboard, 200);

	run_ms(bench, 500);
	bench->single[21] = 6000;
	bench->single[37] += 400;
	run_ms(bench, 3000);
	g_assert_false(mkbd_pipeline_is_stuck(bench->pipeline, 21));
	g_assert_cmpint(signal_of(bench, 21), >, 3800);
	bench_free(bench);
}

static void test_stored_gains(void)
{
	const struct mkbd_geometry sensor = { .width = 3, .height = 1 };
	const u16 stored[] = { MKBD_GAIN_ONE / 4, MKBD_GAIN_ONE * 3 / 2, MKBD_GAIN_ONE * 4 };
	g_autofree char *file = NULL;
	u16 gains[3];
	size_t size;

	g_assert_true(g_file_get_contents("tests/fixtures/calibration-v1", &file, &size, NULL));
	g_assert_null(mkbd_gains_parse(gains, &sensor, file, size));
	g_assert_cmpmem(gains, sizeof(gains), stored, sizeof(stored));
}

static void test_gains(void)
{
	static const struct {
		size_t byte;
		u8 value;
		int extra_bytes;
		const char *reason;
	} faults[] = {
		{ 0, 'G', -18, "cut short" }, { 0, 'G', -10, "cut short" },
		{ 0, 'G', -1, "each cell" },  { 0, 'G', 1, "each cell" },
		{ 0, 'M', 0, "not a" },	      { 4, 2, 0, "version" },
		{ 8, 4, 0, "size" },	      { 10, 2, 0, "size" },
		{ 17, 3, 0, "between" },      { 17, 0x41, 0, "between" },
	};
	struct bench *bench = bench_new(&(struct mkbd_geometry){ 3, 1, 10000 }, 2000);
	const u16 gains[] = { MKBD_GAIN_MIN, MKBD_GAIN_ONE * 3 / 2, MKBD_GAIN_MAX };
	size_t size = mkbd_gains_size(3);
	g_autofree struct mkbd_gains *file = g_malloc(size), *back = g_malloc(size);
	g_autofree u8 *spoilt = g_malloc0(size + 2);

	memset(bench->exact, true, 3);
	mkbd_gains_format(file, &bench->sensor, gains);
	for (size_t i = 0; i < ARRAY_SIZE(faults); i++) {
		const char *reason;

		memcpy(spoilt + 1, file, size);
		spoilt[1 + faults[i].byte] = faults[i].value;
		reason = mkbd_pipeline_set_gains(bench->pipeline, spoilt + 1,
						 size + faults[i].extra_bytes);
		g_assert_nonnull(strstr(reason ?: "", faults[i].reason));
		feed(bench);
		g_assert_cmpint(signal_of(bench, 0), ==, 2000);
	}
	g_assert_null(mkbd_pipeline_set_gains(bench->pipeline, file, size));
	bench->flags = MKBD_FLAG_NEW_STREAM;
	feed(bench);
	g_assert_cmpint(signal_of(bench, 0), ==, 500);
	g_assert_cmpint(signal_of(bench, 1), ==, 3000);
	g_assert_cmpint(signal_of(bench, 2), ==, MKBD_MAX_READING);
	mkbd_pipeline_get_gains(bench->pipeline, back);
	g_assert_cmpmem(back, size, file, size);
	bench_free(bench);
}

static void hold_hand(struct bench *bench, int signal)
{
	for (unsigned int cell = 0; cell < SIM_CELLS; cell++) {
		bool covered = cell % SIM_WIDTH >= 9 && cell % SIM_WIDTH < 13;

		bench->single[cell] = 100 + covered * signal;
		bench->boost[cell] = 50 + covered * signal * 2;
	}
}

static void test_hover_timing(void)
{
	for (int block = 0; block < 2; block++) {
		struct bench *bench = bench_new(&keyboard, 0);

		bench->block = block;
		hold_hand(bench, 0);
		run_ms(bench, 1000);
		hold_hand(bench, 300);
		run_ms(bench, 150);
		g_assert_false(bench->hover);
		run_ms(bench, 80);
		g_assert_true(bench->hover);
		/* Too faint to come on, but enough to stay. */
		hold_hand(bench, 95);
		run_ms(bench, 1000);
		g_assert_true(bench->hover);
		hold_hand(bench, 0);
		run_ms(bench, 180);
		g_assert_false(bench->hover);
		hold_hand(bench, 95);
		run_ms(bench, 1000);
		g_assert_false(bench->hover);

		hold_hand(bench, 300);
		run_ms(bench, 400);
		g_assert_true(bench->hover);
		bench->flags = MKBD_FLAG_KEY_DOWN;
		run_ms(bench, 130);
		g_assert_false(bench->hover);
		bench_free(bench);
	}
}

static void test_hover_after_idling(void)
{
	struct bench *bench = bench_new(&keyboard, 0);

	hold_hand(bench, 0);
	run_ms(bench, 1000);
	bench->time_us += MKBD_HEARTBEAT_MS * 1000;
	hold_hand(bench, 300);
	run_ms(bench, 150);
	g_assert_false(bench->hover);
	run_ms(bench, 80);
	g_assert_true(bench->hover);
	bench_free(bench);
}

/* The sums would overflow if only time could end a review. */
static void test_clock_stands_still(void)
{
	struct bench *bench = bench_new(&keyboard, 500);

	bench->sensor.period_us = 0;
	feed(bench);
	add_to_all(bench, -300);
	for (int frame = 0; frame < 4000; frame++)
		feed(bench);
	bench->single[9] += 200;
	feed(bench);
	g_assert_cmpint(signal_of(bench, 9), >, 180);
	bench_free(bench);
}

static const struct hover_case {
	const char *name;
	const char *before;
	const char *script;
	unsigned int switchings;
} hover_cases[] = {
	{ "alone", "pause 1", "hover 3", 1 },
	{ "beside-a-resting-hand", "pause 1; rest 1", "hover 3", 1 },
	{ "resting", "pause 1; rest 1", "rest 3; drum 2", 0 },
	{ "typing", "pause 1; rest 1", "type 8", 0 },
	{ "sunbeam", "pause 0.01", "sunbeam 12; pause 1", 0 },
	{ "lamp", "pause 0.01", "lamp 6; pause 1", 0 },
	{ "flicker", "pause 0.01", "flicker 3; pause 1", 0 },
	{ "stuck-cell", "pause 0.01", "stuck 3; pause 1", 0 },
};

static void test_hover(const void *data)
{
	const struct hover_case *test = data;

	for (unsigned int subject = 0; subject < PEOPLE; subject++) {
		struct scene scene = scene_begin(&(struct sim_options){ .subject = subject });

		scene_play(&scene, test->before);
		scene_play(&scene, test->script);
		g_assert_cmpuint(scene.switchings, ==, test->switchings);
		scene_end(&scene);
	}
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_data_func("/background/offsets-untold", "pause 0.1", test_goes_dark);
	g_test_add_data_func("/background/hands-at-plug-in", "hands-on 2; away 2", test_goes_dark);
	g_test_add_data_func("/background/object", "object 3; pause 2", test_goes_dark);
	g_test_add_data_func("/background/flicker", "pause 1; flicker 2; pause 2", test_goes_dark);
	g_test_add_func("/background/resting-hands-stay", test_resting_hands_stay);
	g_test_add_func("/background/still-finger-stays", test_still_finger_stays);
	g_test_add_func("/background/drift", test_drift);
	g_test_add_func("/background/lamp", test_lamp_is_absorbed);
	g_test_add_func("/background/dropout", test_dropout_is_no_background);
	g_test_add_func("/background/hand-from-the-first-frame", test_hand_from_the_first_frame);
	g_test_add_func("/background/uncovered-at-once", test_uncovered_at_once);
	g_test_add_func("/background/bare-frames", test_bare_frames);
	g_test_add_func("/background/clock-stands-still", test_clock_stands_still);
	g_test_add_func("/stuck/found-and-mended", test_stuck_cell);
	g_test_add_func("/stuck/saturated", test_saturated_is_not_stuck);
	g_test_add_func("/gains/applied", test_gains);
	g_test_add_func("/gains/stored", test_stored_gains);
	g_test_add_func("/hover/timing", test_hover_timing);
	g_test_add_func("/hover/after-idling", test_hover_after_idling);
	ADD_CASES("/hover", hover_cases, test_hover);
	return g_test_run();
}
