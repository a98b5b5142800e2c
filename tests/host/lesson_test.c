// SPDX-License-Identifier: GPL-2.0
#include "tests/host/cases.h"
#include "tests/host/pupil.h"

static void assert_spans(struct pupil *pupil, const char *expected)
{
	g_autofree char *spans = pupil_finish(pupil);

	g_assert_cmpstr(spans, ==, expected);
}

#define BEGIN "away 4; rest 3; "

static const struct lesson_case {
	const char *name;
	const char *script;
	const char *spans;
} lesson_cases[] = {
	{ "swipes", BEGIN "swipe-left:right; rest 2; swipe-left:right; rest 2", "-e12" },
	{ "corners", BEGIN "maximize; rest 2; maximize; rest 2", "-e12" },
	{ "through-the-air", BEGIN "loop-left; rest 2; loop-left; rest 2", "-e12" },
	{ "taps", BEGIN "hand-tap; rest 3; hand-tap; rest 3", "-e12" },
	{ "poses", BEGIN "victory; rest 2; victory; rest 2", "-e12" },
	{ "from-away", "away 6; minimize; away 2; minimize; away 2", "-e12" },
	{ "typing-between", BEGIN "zoom-in; rest 2; type 5; rest 2; zoom-in; rest 2", "-e12" },
	{ "hands-leave-and-return", BEGIN "away 3; rest 3; stroke-d; rest 2", "-e1" },
	{ "hands-never-left", "hands-on 6; maximize; rest 2", "-1" },
	{ "typing-straight-after", BEGIN "maximize; text abc; rest 2", "-e-" },
	{ "cut-short", BEGIN "maximize; rest 2; maximize", "-e1-" },
	{ "one-too-many",
	  BEGIN "maximize; rest 2; maximize; rest 2; maximize; rest 2; maximize; rest 2",
	  "-e123-" },
};

static void test_lesson(const void *data)
{
	const struct lesson_case *c = data;

	for (unsigned int subject = 0; subject < 2; subject++) {
		struct pupil pupil = pupil_new(1, subject, 3);

		pupil_act(&pupil, c->script);
		assert_spans(&pupil, c->spans);
		pupil_clear(&pupil);
	}
}

static void test_take_back(void)
{
	struct pupil pupil = pupil_new(1, 0, 2);

	pupil_act(&pupil, BEGIN "maximize; rest 2; minimize; rest 2");
	g_assert_cmpint(pupil.lesson->state, ==, LESSON_DONE);
	lesson_take_back(pupil.lesson);
	pupil_act(&pupil, "rest 2; maximize; rest 2");
	g_assert_cmpint(pupil.lesson->state, ==, LESSON_DONE);
	assert_spans(&pupil, "-e1-3-");
	pupil_clear(&pupil);
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	ADD_CASES("/lesson", lesson_cases, test_lesson);
	g_test_add_func("/lesson/take-back", test_take_back);
	return g_test_run();
}
