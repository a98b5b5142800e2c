// SPDX-License-Identifier: GPL-2.0
/* From frames to steps, and from the forest's opinion of each step to events. */
#include <glib.h>

#include "kmod/core/decision.h"
#include "kmod/core/odds.h"
#include "kmod/core/stepper.h"
#include "tests/host/cases.h"
#include "trainer/sim/dice.h"

#define STEP_US 10000
#define SHARE(percent) (MKBD_CERTAIN * (percent) / 100)

/*
 * A character for each step. '.' is none; 'a' and 'b' are gestures under way, 'A' and 'B' have just
 * ended; '?' is either of the two under way, and '@' has ended but is more likely 'a'; 'w' is an
 * 'A' with weak evidence, 'S' a gesture with a high threshold of its own, and 'R' the right hand's
 * 'B'. The events are slots.
 */
static const struct story {
	const char *name;
	const char *steps;
	const char *events;
	u8 sensitivity;
	u16 dead_ms;
} stories[] = {
	{ "silence", "......", "......", 50, 0 },
	{ "waits-for-the-end", ".aaaAAA...", "....1.....", 50, 0 },
	{ "never-ends", ".aaaaaa...", "..........", 50, 0 },
	{ "rivals-wait-longer", ".????bB...", "......2...", 50, 0 },
	{ "best-guess-at-the-end", ".???@@....", "....1.....", 50, 0 },
	{ "once-however-it-flickers", "aAaA.AaA..", ".1........", 50, 0 },
	{ "no-second-class-at-one-end", "aABBB.....", ".1........", 50, 0 },
	{ "twice-after-a-rest", "aA..aA..", ".1...1..", 50, 0 },
	{ "opposite-at-once", "aAbbbB..", ".1...2..", 50, 0 },
	{ "right-hand", "bR..", ".3..", 50, 0 },
	{ "own-threshold", "SSS.", "....", 50, 0 },
	{ "weak", "www.", "....", 50, 0 },
	{ "weak-but-sensitive", "www.", "1...", 100, 0 },
	{ "insensitive", "aAA.", "....", 1, 0 },
	{ "off", "aAB.", "....", 0, 0 },
	{ "dead-time", "aA..aA..aA", ".1.......1", 50, 60 },
};

static struct mkbd_opinion opinion_of(char step)
{
	static const struct {
		char step;
		u8 percent[4];
		u8 ended;
	} table[] = {
		{ '.', { 100 }, 0 },	      { 'a', { 3, 97 }, 1 },	  { 'A', { 3, 97 }, 30 },
		{ 'b', { 3, 0, 97 }, 1 },     { 'B', { 3, 0, 97 }, 30 },  { 'R', { 3, 0, 97 }, 30 },
		{ '?', { 0, 50, 50 }, 30 },   { '@', { 0, 55, 45 }, 90 }, { 'w', { 50, 50 }, 90 },
		{ 'S', { 3, 0, 0, 97 }, 90 },
	};
	struct mkbd_opinion opinion = { .hand = step == 'R' };
	size_t row = 0;

	while (table[row].step != step)
		row++;
	for (int class = 0; class < 4; ++class)
		opinion.posteriors[class] = SHARE(table[row].percent[class]);
	opinion.ended = SHARE(table[row].ended);
	return opinion;
}

static void test_story(const void *data)
{
	const struct mkbd_class classes[] = {
		{ .name = "none" },
		{ "a", { 1, 1 }, 0 },
		{ "b", { 2, 3 }, 0 },
		{ "s", { 4, 4 }, cpu_to_le16(SHARE(99)) },
	};
	const struct mkbd_decision_settings settings = {
		.smoothing = 1,
		.memory = 1,
		.threshold = SHARE(60),
		.ended = SHARE(60),
		.hold = 1,
		.release = SHARE(30),
		.rest = 2,
	};
	g_autoptr(GString) events = g_string_new("");
	const struct story *story = data;
	struct mkbd_decision decision;
	struct mkbd_tuning tuning;
	u64 memory[128];

	mkbd_tuning_init(&tuning);
	tuning.sensitivity[0] = story->sensitivity;
	tuning.dead_ms[0] = story->dead_ms;
	mkbd_decision_place(&decision, &(struct mkbd_arena){ .base = (u8 *)memory }, &settings,
			    classes, ARRAY_SIZE(classes));
	mkbd_decision_reset(&decision);
	for (const char *step = story->steps; *step; step++) {
		struct mkbd_opinion opinion = opinion_of(*step);
		u8 slot = mkbd_decide(&decision, &opinion, &tuning, STEP_US);

		g_string_append_c(events, slot ? '0' + slot : '.');
	}
	g_assert_cmpstr(events->str, ==, story->events);
}

static void test_odds(void)
{
	struct dice dice = { 1 };

	for (int trial = 0; trial < 1000; trial++) {
		u16 shares[MKBD_MAX_CLASSES];
		s32 scores[MKBD_MAX_CLASSES];
		double total = 0;

		for (int i = 0; i < MKBD_MAX_CLASSES; i++) {
			scores[i] = (s32)dice_below(&dice, trial + 1) - trial / 2;
			total += exp2((double)scores[i] / MKBD_VOTES_PER_BIT);
		}
		mkbd_softmax(scores, MKBD_MAX_CLASSES, shares);
		for (int i = 0; i < MKBD_MAX_CLASSES; i++) {
			double odds = exp2((double)scores[i] / MKBD_VOTES_PER_BIT);

			g_assert_cmpfloat_with_epsilon((double)shares[i] / MKBD_CERTAIN,
						       odds / total, 0.002);
			g_assert_cmpfloat_with_epsilon((double)mkbd_logistic(scores[i]) /
							       MKBD_CERTAIN,
						       odds / (1 + odds), 0.002);
		}
	}
}

/* Ten seconds of frames give a step for each STEP_US of them, give or take one. */
static const struct pace {
	const char *name;
	u32 model_period_us;
	u32 period_us;
	u32 jitter_us;
	unsigned int lose_every;
	unsigned int most_at_once;
} paces[] = {
	{ "a-frame-a-step", STEP_US, STEP_US, 0, 0, 1 },
	{ "jitter", STEP_US, STEP_US, STEP_US * 7 / 10, 0, 1 },
	{ "four-frames-a-step", STEP_US / 4, STEP_US / 4, STEP_US / 8, 0, 1 },
	{ "losses", STEP_US, STEP_US, 0, 7, 2 },
	{ "faster-device", STEP_US, 1300, 0, 0, 1 },
	{ "slower-device", STEP_US / 4, 23000, 0, 0, 3 },
};

static void test_pace(const void *data)
{
	const struct pace *pace = data;
	const struct mkbd_geometry geometry = { 1, 1, pace->model_period_us };
	const u16 signal = 1234;
	unsigned int total = 0, most = 0;
	struct mkbd_stepper stepper;
	struct dice dice = { 1 };
	u32 last_us = 0;
	u64 memory[16];

	mkbd_stepper_place(&stepper, &(struct mkbd_arena){ .base = (u8 *)memory }, &geometry,
			   STEP_US);
	mkbd_stepper_reset(&stepper);
	for (u32 frame = 0; frame * pace->period_us < 1000 * STEP_US; frame++) {
		u32 time_us = frame * pace->period_us +
			      (frame ? dice_below(&dice, pace->jitter_us) : 0);
		struct mkbd_step step;
		unsigned int steps;

		if (pace->lose_every && frame % pace->lose_every == 1)
			continue;
		steps = mkbd_stepper_feed(&stepper, &(struct mkbd_frame){ .readings = &signal },
					  time_us - last_us, &step);
		last_us = time_us;
		total += steps;
		most = max(most, steps);
		if (steps)
			g_assert_cmpuint(step.signal[MKBD_LIGHT_SINGLE][0], ==, signal);
	}
	g_assert_cmpfloat_with_epsilon(total, (double)(last_us + pace->model_period_us) / STEP_US,
				       1.01);
	g_assert_cmpuint(most, ==, pace->most_at_once);
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	ADD_CASES("/decision", stories, test_story);
	ADD_CASES("/stepper", paces, test_pace);
	g_test_add_func("/odds/match-floating-point", test_odds);
	return g_test_run();
}
