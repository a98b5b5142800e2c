// SPDX-License-Identifier: GPL-2.0
/* From what an array prints to readings. */
#include <unistd.h>

#include "tests/host/cases.h"
#include "trainer/virtual/line_feed.h"
#include "trainer/virtual/number_grid.h"

/* The array has 2x2 cells. Frames are written as their readings, with '/' after each. */
static const struct printout {
	const char *name;
	const char *range;
	const char *text;
	const char *frames;
} printouts[] = {
	{ "commas", NULL, "1,2,3,4\r\n5,6,7,8,\r\n", "1 2 3 4/5 6 7 8/" },
	{ "no-last-line-end", NULL, "1 2\t3;4", "1 2 3 4/" },
	{ "labels", NULL, "a0:1 a1:2 a2=3 a3: 4\n", "1 2 3 4/" },
	{ "chatter", NULL, "Booting v1.2\n3,4\n1,2,3,4,5\n[1, 2, 3, 4]\n", "1 2 3 4/" },
	{ "rows", NULL, "9,9\n\n1,2\n3,4\n\n[5,6\n7,8\n]\n", "1 2 3 4/5 6 7 8/" },
	{ "rows-of-unknown-start", NULL, "1,2\n3,4\n1,2\n3,4\n", "" },
	{ "damaged-row", NULL, "\n1,2\n3\n5,6\n7,8\n\n1,2\n3,4\n", "1 2 3 4/" },
	{ "out-of-range", NULL, "-5 1e9 inf nan\n", "0 4095 4095 0/" },
	{ "temperatures", "20:30", "20 22.5 30.0 19.75\n", "0 1024 4095 0/" },
	{ "distances", "400:0", "400 100 0 8190\n", "0 3071 4095 0/" },
};

static void take_frames(struct line_feed *feed, struct number_grid *grid, GString *frames)
{
	const u16 *cell = grid->readings;
	char *line;

	while (line_feed_next(feed, &line) == SOURCE_READY)
		if (number_grid_feed(grid, line))
			g_string_append_printf(frames, "%u %u %u %u/", cell[0], cell[1], cell[2],
					       cell[3]);
}

/* Delivers @text in pieces of up to @longest bytes. */
static void assert_frames(const struct printout *test, int longest)
{
	g_autofree struct line_feed *feed = g_new0(struct line_feed, 1);
	g_autoptr(GString) frames = g_string_new(NULL);
	struct number_grid grid;
	int ends[2];
	char *line;

	g_assert_true(number_grid_init(&grid, "2x2", test->range, NULL));
	g_assert_no_errno(pipe(ends));
	feed->fd = ends[0];
	for (const char *at = test->text; *at;) {
		at += write(ends[1], at, strnlen(at, g_test_rand_int_range(1, longest + 1)));
		take_frames(feed, &grid, frames);
	}
	close(ends[1]);
	take_frames(feed, &grid, frames);
	g_assert_cmpint(line_feed_next(feed, &line), ==, SOURCE_ENDED);
	close(ends[0]);
	g_assert_cmpstr(frames->str, ==, test->frames);
}

static void test_printout(const void *row)
{
	assert_frames(row, 1);
	assert_frames(row, 40);
}

/* Neither end of a line that does not fit may pass for a frame. */
static void test_long_lines(void)
{
	g_autoptr(GString) text = g_string_new("1 1 1 1");

	g_string_append_printf(text, "%*s2 2 2 2\n", 2 * LINE_FEED_MAX_LENGTH, "");
	for (int i = 0; i < 2 * MKBD_MAX_CELLS; i++)
		g_string_append(text, "3,");
	g_string_append(text, "\n1 2 3 4\n");
	assert_frames(&(struct printout){ .text = text->str, .frames = "1 2 3 4/" }, 4096);
}

static void test_bad_descriptions(void)
{
	static const char *const sizes[] = { NULL, "8", "0x8", "8x", "33x32", "8x8x8", "-1x-1" };
	static const char *const ranges[] = { "", "5", "5:5", ":5", "0:5mm", "0:inf", "nan:1" };
	struct number_grid grid;

	g_assert_true(number_grid_init(&grid, "32x32", "-1:1", NULL));
	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++)
		g_assert_false(number_grid_init(&grid, sizes[i], NULL, NULL));
	for (size_t i = 0; i < ARRAY_SIZE(ranges); i++)
		g_assert_false(number_grid_init(&grid, "1x1", ranges[i], NULL));
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	ADD_CASES("/serial", printouts, test_printout);
	g_test_add_func("/serial/long-lines", test_long_lines);
	g_test_add_func("/serial/bad-descriptions", test_bad_descriptions);
	return g_test_run();
}
