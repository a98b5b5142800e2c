// SPDX-License-Identifier: GPL-2.0
#include <cairo.h>
#include <unistd.h>

#include "tests/host/cases.h"
#include "trainer/score/report.h"

#define CLOSE 1e-9

/*
 * A stream is three strings with a character for each frame. A letter is a class, in capitals
 * with the left hand and as a digit (1 for a) with the right; '.' is none. Among the labels, '_' is
 * the bare sensor and '~' a closing frame.
 */
struct stream {
	u32 period_ms;
	const char *labels;
	const char *classes;
	const char *events;
};

static char *name_of(char code)
{
	if (code == '.' || code == '_')
		return g_strdup(code == '.' ? LABEL_NONE : LABEL_EMPTY);
	if (g_ascii_isdigit(code))
		return g_strdup_printf("%c:right", 'a' + code - '1');
	return g_strdup_printf("%c%s", g_ascii_tolower(code), g_ascii_isupper(code) ? ":left" : "");
}

static void feed(struct score *score, const struct stream *stream)
{
	struct recording_row row = { 0 };
	char clip = 0;

	for (size_t i = 0; stream->labels[i]; i++) {
		g_autofree char *class = name_of(stream->classes ? stream->classes[i] : '.');
		g_autofree char *event = stream->events[i] == '.' ? NULL :
								    name_of(stream->events[i]);
		g_autofree char *label = NULL;

		row.closing = stream->labels[i] == '~';
		row.index = row.closing || stream->labels[i] == clip ? row.index + 1 : 0;
		clip = row.closing ? clip : stream->labels[i];
		label = name_of(clip);
		row.label = label;
		/* The clock wraps in every stream. */
		row.frame.time_us = (i - 2) * stream->period_ms * 1000;
		row.frame.flags = (i ? 0 : MKBD_FLAG_NEW_STREAM) |
				  (stream->labels[i] == '_' ? MKBD_FLAG_BARE : 0);
		score_feed(score, &row, class, event);
	}
}

static struct summary *summarise(const struct stream *stream)
{
	struct score *score = score_new();
	struct summary *summary;

	score_set_deadline(score, "e", 300);
	feed(score, stream);
	summary = score_summarise(score);
	score_free(score);
	return summary;
}

static const struct event_case {
	const char *name;
	u32 period_ms;
	const char *labels;
	const char *events;
	u64 outcomes[OUTCOMES];
	u64 strays;
} event_cases[] = {
	{ "first-frame", 50, ".aaa.", ".a...", { [OUTCOME_RIGHT] = 1 }, 0 },
	{ "too-early", 50, ".aaa.", "a....", { [OUTCOME_MISSED] = 1 }, 1 },
	{ "at-deadline", 30, "aa......", "......a.", { [OUTCOME_RIGHT] = 1 }, 0 },
	{ "past-deadline", 30, "aa......", ".......a", { [OUTCOME_MISSED] = 1 }, 1 },
	{ "third-slow-frame", 100, "aa~~~~", "....a.", { [OUTCOME_RIGHT] = 1 }, 0 },
	{ "fourth-slow-frame", 100, "aa~~~~", ".....a", { [OUTCOME_MISSED] = 1 }, 1 },
	{ "own-deadline", 50, "ee.......", ".......e.", { [OUTCOME_RIGHT] = 1 }, 0 },
	{ "past-own-deadline", 50, "ee.......", "........e", { [OUTCOME_MISSED] = 1 }, 1 },
	{ "twice", 50, "aaa.", ".a.a", { [OUTCOME_REPEATED] = 1 }, 0 },
	{ "wrong-then-right", 50, "aaa.", ".b.a", { [OUTCOME_WRONG_CLASS] = 1 }, 0 },
	{ "right-hand", 50, "111", "..1", { [OUTCOME_RIGHT] = 1 }, 0 },
	{ "wrong-hand", 50, "AAA", "..1", { [OUTCOME_WRONG_HAND] = 1 }, 0 },
	{ "during-the-next", 50, "aabbb", "..a.b", { [OUTCOME_RIGHT] = 2 }, 0 },
	{ "bare-sensor", 50, "__aa", "a..a", { [OUTCOME_RIGHT] = 1 }, 1 },
};

static void test_events(const void *data)
{
	const struct event_case *c = data;
	struct summary *summary =
		summarise(&(struct stream){ c->period_ms, c->labels, NULL, c->events });
	const struct measures *total = &summary->total;

	g_assert_cmpmem(total->outcomes, sizeof(c->outcomes), c->outcomes, sizeof(c->outcomes));
	g_assert_cmpuint(total->stray_events, ==, c->strays);
	g_assert_cmpfloat_with_epsilon(total->event_error * total->gestures,
				       total->gestures - c->outcomes[OUTCOME_RIGHT] + c->strays,
				       CLOSE);
	summary_free(summary);
}

static const struct stream mixed = {
	.period_ms = 50,
	.labels = "__aaaaaaaaaa........bbbbb.....aaaaa~~~~~",
	.classes = "bb...aaaaaaaaa.......bbaa......aaaabbbbb",
	.events = "............a.....b....a.........a.....b",
};

static void test_measures(void)
{
	struct summary *summary = summarise(&mixed);
	const u64 confusion[] = { 2, 0, 0, 1, 0, 0, 0, 2, 0 };

	g_assert_cmpstrv(summary->names, ((const char *[]){ "a", "b", "none", NULL }));
	g_assert_cmpmem(summary->confusion, sizeof(confusion), confusion, sizeof(confusion));
	g_assert_cmpfloat_with_epsilon(summary->total.event_error, (1 + 2) / 3.0, CLOSE);
	g_assert_cmpfloat_with_epsilon(summary->total.frame_error,
				       (1 / 12.0 + 2 / 4.0 + 2 / 13.0) / 3, CLOSE);
	g_assert_cmpfloat_with_epsilon(summary->total.false_per_hour, 3600 / 0.65, 1e-6);
	g_assert_cmpfloat(summary->total.delay_median_ms, ==, -50);
	g_assert_cmpfloat(summary->total.delay_p95_ms, ==, 50);
	summary_free(summary);
}

static void test_merge(void)
{
	const struct stream other = { 20, "cc.bb", "cc..b", ".b..b" };
	struct score *whole = score_new(), *sum = score_new(), *part = score_new();
	struct score *scores[] = { whole, sum };
	json_t *reports[2];

	feed(whole, &mixed);
	feed(whole, &other);
	feed(sum, &other);
	feed(part, &mixed);
	score_merge(sum, part);
	for (int i = 0; i < 2; i++) {
		struct summary *summary = score_summarise(scores[i]);

		reports[i] = report_json(summary);
		summary_free(summary);
		score_free(scores[i]);
	}
	g_assert_true(json_equal(reports[0], reports[1]));
	g_assert_cmpint(json_integer_value(json_object_get(reports[1], "gestures")), ==, 5);
	json_decref(reports[0]);
	json_decref(reports[1]);
	score_free(part);
}

static void test_no_data_is_null(void)
{
	struct summary *summary = summarise(&(struct stream){ 50, "aa", NULL, ".." });
	json_t *report = report_json(summary);

	g_assert_true(json_is_null(json_object_get(report, "false_events_per_hour")));
	g_assert_true(json_is_null(json_object_get(report, "delay_median_ms")));
	g_assert_cmpfloat(json_real_value(json_object_get(report, "event_error")), ==, 1);
	json_decref(report);
	summary_free(summary);
}

static void test_text(void)
{
	struct summary *summary = summarise(&mixed);
	g_autofree char *text = NULL;
	size_t length;
	FILE *out = open_memstream(&text, &length);

	g_free(summary->names[1]);
	summary->names[1] = g_strdup("%n日本");
	report_print(summary, out);
	fclose(out);
	g_assert_nonnull(
		strstr(text, "event error   100.00 %   1 of 3 gestures not right, 2 stray"));
	g_assert_nonnull(strstr(text, "     1  %n日本 taken for a\n"));
	g_assert_nonnull(strstr(text, "  1 a      2 . .\n  2 %n日本 1 . .\n  3 none   . 2 .\n"));
	summary_free(summary);
}

static void test_picture(void)
{
	struct summary *summary = summarise(&mixed);
	g_autofree char *path = NULL;
	cairo_surface_t *picture;
	const u8 *pixels;
	int side, stride;

	close(g_file_open_tmp("matrix-XXXXXX.png", &path, NULL));
	g_assert_true(report_draw(summary, path, NULL));
	picture = cairo_image_surface_create_from_png(path);
	pixels = cairo_image_surface_get_data(picture);
	side = cairo_image_surface_get_width(picture);
	stride = cairo_image_surface_get_stride(picture);
	/* A corner of each cell of 32 pixels, inside a margin of 12: right is blue, wrong is red. */
	for (int cell = 0; cell < 9; cell++) {
		int x = side - 10 - 32 * (3 - cell % 3), y = side - 10 - 32 * (3 - cell / 3);
		u32 rgb = ((const u32 *)(pixels + y * stride))[x];
		int redness = (int)(rgb >> 16 & 0xff) - (int)(rgb & 0xff);

		g_assert_cmpint(redness > 0 ? 'r' : redness ? 'b' : '.', ==, "b..r...r."[cell]);
	}
	cairo_surface_destroy(picture);
	unlink(path);
	summary_free(summary);
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	ADD_CASES("/score/events", event_cases, test_events);
	g_test_add_func("/score/measures", test_measures);
	g_test_add_func("/score/merge", test_merge);
	g_test_add_func("/score/no-data-is-null", test_no_data_is_null);
	g_test_add_func("/score/text", test_text);
	g_test_add_func("/score/picture", test_picture);
	return g_test_run();
}
