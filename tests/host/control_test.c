// SPDX-License-Identifier: GPL-2.0
/* The tracker and the controls, behind a recogniser that is never wrong. */
#include <linux/input-event-codes.h>

#include "tests/host/cases.h"
#include "tests/host/steering.h"
#include "trainer/device/settings.h"
#include "trainer/sim/hand.h"

#define SEED 30007
#define PEOPLE 4
#define SWIPE_SLOT 3
#define PINCH_SLOT 24
#define VICTORY_SLOT 28

struct fixture {
	struct scene scene;
	struct mkbd_controls controls;
	struct mkbd_controller controller;
};

static void seat(struct fixture *fixture, u64 seed, unsigned int subject)
{
	fixture->scene = scene_begin(&(struct sim_options){ .seed = seed, .subject = subject });
	fixture->controls = steering_preset();
	fixture->controller = (struct mkbd_controller){ .controls = &fixture->controls };
}

static void begin(struct fixture *fixture, unsigned int subject)
{
	seat(fixture, SEED, subject);
	steering_play(&fixture->scene, &fixture->controller, "empty; rest 0.3", 0);
}

static struct steering play(struct fixture *fixture, const char *script, int hand)
{
	return steering_play(&fixture->scene, &fixture->controller, script, hand);
}

static const struct use {
	const char *name;
	const char *script;
	const char *control;
} uses[] = {
	{ "pan", "pinch hand=right drag=50,0 drag=0,-22 drag=-50,0", "pan" },
	{ "zoom", "victory hand=right drag=50,0 drag=-50,0", "zoom" },
	{ "volume", "index-hover hand=left drag=-45,0 drag=45,0", "volume" },
	{ "switcher", "victory hand=left drag=-45,0 drag=45,0", "switcher" },
	{ "dial", "dial hand=right drag=50,0 drag=-50,0", "arrows" },
};

static void test_use(const void *data)
{
	const struct use *use = data;

	for (unsigned int subject = 0; subject < PEOPLE; subject++) {
		struct fixture fixture;
		struct steering seen;
		float step_mm;

		begin(&fixture, subject);
		seen = play(&fixture, use->script, !!strstr(use->script, "right"));
		g_assert_cmpuint(seen.armings, ==, 1);
		g_assert_cmpstr(control_name(seen.armed), ==, use->control);
		g_assert_cmpuint(seen.gestures, ==, 0);
		g_assert_false(seen.still_armed);
		g_assert_cmpfloat(seen.stray_mm, ==, 0);
		g_assert_cmpuint(seen.drag_count, >=, 2);
		step_mm = seen.armed->step * SIM_PITCH_MM / MKBD_PITCH;
		for (struct drag *drag = seen.drags; drag < seen.drags + seen.drag_count; drag++)
			g_assert_cmpfloat_with_epsilon(drag->sent_mm, drag->true_mm,
						       5 + 1.5f * step_mm);
		scene_end(&fixture.scene);
	}
}

/* Scenes in which no control may give output, and the one gesture that they report. */
static const struct quiet {
	const char *name;
	const char *script;
	unsigned int armings;
	u8 slot;
} quiets[] = {
	{ "brief-pinch", "pinch hold=0.1; rest 1", 0, PINCH_SLOT },
	{ "brief-victory", "victory hand=left hold=0.1; rest 1", 0, VICTORY_SLOT },
	{ "pinch-that-never-moves", "pinch hold=3; rest 1", 1, PINCH_SLOT },
	{ "swipe-beside-a-key", "swipe-left:right with-key; rest 1", 0, SWIPE_SLOT },
	{ "finger-without-a-key", "trace 2", 0, 0 },
	{ "typing", "type 4; held-key 3; shortcuts; game 3; hover 1", 0, 0 },
};

static void test_quiet(const void *data)
{
	const struct quiet *quiet = data;

	for (unsigned int subject = 0; subject < PEOPLE; subject++) {
		struct fixture fixture;
		struct steering seen;

		begin(&fixture, subject);
		seen = play(&fixture, quiet->script, 0);
		g_assert_cmpuint(seen.armings, ==, quiet->armings);
		g_assert_cmpfloat(seen.stray_mm, ==, 0);
		g_assert_cmpuint(seen.gestures, ==, !!quiet->slot);
		g_assert_cmpuint(seen.slot, ==, quiet->slot);
		scene_end(&fixture.scene);
	}
}

/* Plays a frame as if it had @flags and the recogniser gave @slot. Returns the slot reported. */
static u8 feed(struct fixture *fixture, u8 flags, u8 slot)
{
	const struct mkbd_tracker *tracker = mkbd_pipeline_track(fixture->scene.pipeline);
	const struct recording_row *row = sim_next(fixture->scene.sim);
	struct mkbd_result result;

	g_assert_nonnull(row);
	mkbd_pipeline_feed(fixture->scene.pipeline, &row->frame, &result);
	mkbd_controller_feed(&fixture->controller, tracker, row->frame.flags | flags, SIM_PERIOD_US,
			     &slot, &result.control);
	return slot;
}

/* Plays a dial's beginning, in which the finger's arrival is taken for a swipe. */
static void arrive_by_swipe(struct fixture *fixture, const char *script)
{
	begin(fixture, 0);
	sim_queue_script(fixture->scene.sim, script, NULL);
	while (fixture->controller.state != MKBD_CONTROL_DWELLING ||
	       fixture->controller.waited_us < 300000)
		feed(fixture, 0, 0);
	g_assert_cmpuint(feed(fixture, 0, SWIPE_SLOT), ==, 0);
}

static void test_swipe_into_dial(void)
{
	struct fixture fixture;
	struct steering seen;

	arrive_by_swipe(&fixture, "dial 1 hand=right drag=40,0");
	seen = play(&fixture, "rest 0.5", MKBD_HAND_RIGHT);
	g_assert_cmpfloat(seen.drags[0].sent_mm, >, 30);
	g_assert_cmpuint(seen.gestures, ==, 0);
	scene_end(&fixture.scene);

	arrive_by_swipe(&fixture, "dial 1 hand=right");
	g_assert_cmpuint(play(&fixture, "rest 0.5", MKBD_HAND_RIGHT).slot, ==, SWIPE_SLOT);
	scene_end(&fixture.scene);
}

static void test_typing_drops_gesture(void)
{
	struct fixture fixture;

	arrive_by_swipe(&fixture, "dial 1 hand=right");
	while (fixture.controller.state != MKBD_CONTROL_ARMED)
		feed(&fixture, 0, 0);
	g_assert_cmpuint(feed(&fixture, MKBD_FLAG_KEY_DOWN, 0), ==, 0);
	g_assert_cmpuint(play(&fixture, "rest 0.5", MKBD_HAND_RIGHT).gestures, ==, 0);
	scene_end(&fixture.scene);
}

/* This person's left thumb outshines the fingers of the hand that holds the key. */
static void test_thumb_is_no_dial(void)
{
	struct fixture fixture;
	struct steering seen;

	seat(&fixture, 30005, 85);
	play(&fixture, "empty; type 1", MKBD_HAND_RIGHT);
	seen = play(&fixture, "dial hand=right drag=60,0 drag=-60,0", MKBD_HAND_RIGHT);
	g_assert_cmpuint(seen.armings, ==, 1);
	g_assert_cmpfloat(seen.drags[0].sent_mm, >, 50);
	scene_end(&fixture.scene);
}

/* This person's pinch is followed by its thumb, which lies beside the other hand's. */
static void test_thumb_keeps_no_pan(void)
{
	struct fixture fixture;
	struct steering seen;

	seat(&fixture, 30005, 84);
	play(&fixture, "empty; type 1", MKBD_HAND_LEFT);
	seen = play(&fixture, "pinch hand=left drag=0,-20 drag=0,35 drag=0,-35; rest 1",
		    MKBD_HAND_LEFT);
	g_assert_cmpuint(seen.armings, ==, 1);
	g_assert_false(seen.still_armed);
	scene_end(&fixture.scene);
}

static const struct interruption {
	const char *name;
	u32 flags;
	u32 gap_us;
	bool lets_go;
} interruptions[] = {
	{ "nothing", 0, 0, false },
	{ "key-up", MKBD_FLAG_KEY_UP, 0, true },
	{ "key-down", MKBD_FLAG_KEY_DOWN, 0, true },
	{ "new-stream", MKBD_FLAG_NEW_STREAM, 0, true },
	{ "few-lost-frames", 0, 20000, false },
	{ "silence", 0, 400000, true },
};

static void test_interruption(const void *data)
{
	const struct interruption *interruption = data;
	struct scene scene = scene_begin(&(struct sim_options){ .seed = SEED });
	struct mkbd_controls controls = steering_preset();
	struct mkbd_result result = { 0 };
	struct mkbd_frame frame;

	mkbd_pipeline_set_controls(scene.pipeline, &controls);
	sim_queue_script(scene.sim, "empty; dial 2", NULL);
	while (!result.control.armed) {
		const struct recording_row *row = sim_next(scene.sim);

		g_assert_nonnull(row);
		mkbd_pipeline_feed(scene.pipeline, &row->frame, &result);
	}
	frame = sim_next(scene.sim)->frame;
	frame.flags |= interruption->flags;
	frame.time_us += interruption->gap_us;
	mkbd_pipeline_feed(scene.pipeline, &frame, &result);
	g_assert_cmpint(!result.control.armed, ==, interruption->lets_go);
	scene_end(&scene);
}

static void test_resting_hands(void)
{
	struct scene scene = scene_begin(&(struct sim_options){ .seed = SEED });
	const struct mkbd_tracker *tracker = mkbd_pipeline_track(scene.pipeline);
	const struct mkbd_tip *tips = tracker->tips;

	scene_play(&scene, "empty");
	g_assert_false(tips[0].seen || tips[1].seen);
	scene_play(&scene, "rest 1");
	for (int hand = 0; hand < MKBD_HANDS; hand++) {
		const struct sim_point *truth = sim_truth(scene.sim)->tips[hand];
		float mm = SIM_PITCH_MM / MKBD_PITCH;

		g_assert_true(tips[hand].seen);
		g_assert_cmpint(tips[hand].fingers, >, 3 * MKBD_FINGER);
		g_assert_cmpfloat_with_epsilon(tips[hand].place[MKBD_X] * mm,
					       (truth[MIDDLE].x + truth[RING].x) / 2, 10);
		g_assert_cmpfloat_with_epsilon(tips[hand].place[MKBD_Y] * mm, truth[MIDDLE].y, 6);
		g_assert_cmpfloat(tips[hand].place[MKBD_Z] * mm, <, 3);
	}
	scene_end(&scene);
}

/* Under the sanitizers: no size of sensor and no picture takes the arithmetic out of range. */
static void test_any_picture(void)
{
	static const struct mkbd_geometry sensors[] = {
		{ 1, 1, 1000 }, { 1024, 1, 3077 }, { 1, 1024, 3077 }, { 32, 32, 200000 }
	};
	struct mkbd_controls controls = steering_preset();
	struct dice dice = { SEED };

	for (size_t i = 0; i < ARRAY_SIZE(sensors); i++) {
		const struct mkbd_geometry *sensor = &sensors[i];
		g_autofree void *memory = g_malloc(mkbd_pipeline_size(sensor));
		struct mkbd_pipeline *pipeline = mkbd_pipeline_init(memory, sensor);
		const struct mkbd_tip *tip = mkbd_pipeline_track(pipeline)->tips;
		u16 readings[MKBD_MAX_CELLS] = { 0 };
		struct mkbd_frame frame = { .readings = readings };
		struct mkbd_result result;

		mkbd_pipeline_set_controls(pipeline, &controls);
		for (int n = 0; n < 300; n++) {
			mkbd_pipeline_feed(pipeline, &frame, &result);
			g_assert_true(!tip->seen ||
				      tip->place[MKBD_X] < (sensor->width + 2) * MKBD_PITCH);
			for (unsigned int cell = 0; cell < mkbd_cells(sensor); cell++)
				readings[cell] = MKBD_MAX_READING >> dice_below(&dice, 14);
			frame.time_us += sensor->period_us;
			frame.flags = n % 100 ? 0 : MKBD_FLAG_KEY_DOWN;
		}
	}
}

static struct slot_table resolve(GKeyFile *settings)
{
	struct slot_names names;
	struct slot_table table;

	slot_names_of_model(&names, NULL);
	settings_resolve(settings, &names, &table);
	return table;
}

static void assert_controls(GKeyFile *settings, const char *wanted)
{
	struct slot_table table = resolve(settings);
	g_autoptr(GString) text = controls_format(&table.controls);
	struct mkbd_controls read_back;

	g_assert_cmpstr(g_strstrip(text->str), ==, wanted);
	controls_parse(&read_back, text->str);
	g_assert_cmpmem(&read_back, sizeof(read_back), &table.controls, sizeof(read_back));
}

static void test_settings(void)
{
	g_autoptr(GKeyFile) settings = settings_new();
	bool taken = true;

	assert_controls(settings, "");
	g_assert_true(settings_set(settings, "victory", SETTING_CONTROL, "none,hold", NULL));
	g_assert_true(settings_set(settings, "victory", SETTING_KEY, "leftmeta", NULL));
	assert_controls(settings, "28 1 256 125 0 0 0");
	g_assert_true(settings_set(settings, NULL, SETTING_PRESET, "scenarios", NULL));
	g_assert_true(settings_set(settings, "index-hover", SETTING_STATE, "off", NULL));
	assert_controls(settings, "0 2 64 0 0 105 106 24 2 0 0 0 0 0 28 1 256 125 0 0 0");
	g_assert_cmpint(resolve(settings).values[SLOT_KEY][10], ==, KEY_PAGEDOWN);
	g_assert_true(settings_set(settings, NULL, SETTING_STATE, "off", NULL));
	assert_controls(settings, "");

	g_assert_false(settings_set(settings, "pinch", SETTING_CONTROL, "", NULL));
	g_assert_false(settings_set(settings, "pinch", SETTING_CONTROL, "pan,pan,pan", NULL));
	g_assert_false(settings_set(settings, NULL, SETTING_CONTROL, "pan", NULL));
	g_assert_false(settings_set(settings, NULL, SETTING_DIAL, "hold", NULL));
	for (int slot = 0; slot < 12; slot++) {
		g_assert_true(taken);
		taken = settings_set(settings, builtin_gestures[slot], SETTING_CONTROL, "pan",
				     NULL);
	}
	g_assert_false(taken);
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/tracker/resting-hands", test_resting_hands);
	g_test_add_func("/tracker/any-picture", test_any_picture);
	g_test_add_func("/control/settings", test_settings);
	g_test_add_func("/control/swipe-into-dial", test_swipe_into_dial);
	g_test_add_func("/control/typing-drops-gesture", test_typing_drops_gesture);
	g_test_add_func("/control/thumb-is-no-dial", test_thumb_is_no_dial);
	g_test_add_func("/control/thumb-keeps-no-pan", test_thumb_keeps_no_pan);
	ADD_CASES("/control/use", uses, test_use);
	ADD_CASES("/control/quiet", quiets, test_quiet);
	ADD_CASES("/control/interruption", interruptions, test_interruption);
	return g_test_run();
}
