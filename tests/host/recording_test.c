// SPDX-License-Identifier: GPL-2.0
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#include "tests/host/cases.h"
#include "trainer/recording/writer.h"

#define BOM "\xef\xbb\xbf"
#define HEADER "clip,label,time_ms,r0c0,r0c1\n"
#define CLEAN HEADER "1,a,0,5,4095\n1,a,200.5,6,70\n"
#define CLEAN_ROWS "2x1 200000|N 1#0 a 0 5 4095|1#1 a 200500 6 70|closing 1#2..4 0 0"

static char *folder;

static char *path_of(const char *name)
{
	return g_build_filename(folder, name, NULL);
}

static void describe_row(GString *text, const struct recording_row *row, unsigned int cells)
{
	g_string_append_printf(text, "|%s%s%s%s#%u %s %d", row->opening ? "opening " : "",
			       row->frame.flags & MKBD_FLAG_NEW_STREAM ? "N " : "",
			       row->frame.flags & MKBD_FLAG_BARE ? "B " : "", row->clip,
			       (unsigned int)row->index, row->label ?: "-",
			       (s32)row->frame.time_us);
	for (unsigned int cell = 0; cell < cells; cell++)
		g_string_append_printf(text, " %u", row->frame.readings[cell]);
	if (row->frame.light)
		g_string_append(text, " block");
	if (row->frame.flags & (MKBD_FLAG_KEY_DOWN | MKBD_FLAG_KEY_UP))
		g_string_append_printf(text, " keys=%u", row->frame.flags & 3);
	if (row->subject)
		g_string_append_printf(text, " by %s", row->subject);
}

/* All that the reader gives, with each run of closing frames as one entry; or its error. */
static char *describe(const char *path, bool labels_required)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(RecordingReader) reader = recording_open(path, NULL, &error);
	const struct mkbd_geometry *geometry;
	const struct recording_row *row;
	size_t closing_at = 0;
	GString *text;

	if (!reader)
		return g_strdup(error->message);
	if (labels_required)
		recording_require_labels(reader);
	geometry = recording_geometry(reader);
	text = g_string_new(NULL);
	g_string_printf(text, "%ux%u %u", geometry->width, geometry->height, geometry->period_us);
	while ((row = recording_next(reader, &error))) {
		if (!row->closing) {
			describe_row(text, row, mkbd_cells(geometry));
			closing_at = 0;
			continue;
		}
		if (!closing_at) {
			g_string_append_printf(text, "|closing %s#%u..", row->clip,
					       (unsigned int)row->index);
			closing_at = text->len;
		}
		g_string_append_printf(g_string_truncate(text, closing_at), "%u",
				       (unsigned int)row->index);
		for (unsigned int cell = 0; cell < mkbd_cells(geometry); cell++)
			g_string_append_printf(text, " %u", row->frame.readings[cell]);
	}
	if (error)
		g_string_assign(text, error->message);
	return g_string_free(text, false);
}

static char *describe_bytes(const char *bytes, gssize length, bool labels_required)
{
	g_autofree char *path = path_of("in.csv");
	char *text;

	g_assert_true(g_file_set_contents_full(path, bytes, length, 0, 0600, NULL));
	text = describe(path, labels_required);
	g_unlink(path);
	return text;
}

static void assert_fault(const char *text, const char *fault)
{
	g_autofree char *expected = g_strconcat(folder, "/in.csv:", fault, NULL);
	g_autofree char *start = g_strndup(text, strlen(expected));

	g_assert_cmpstr(start, ==, expected);
}

static const struct read_case {
	const char *name;
	const char *file;
	const char *rows;
} read_cases[] = {
	{ "clean", CLEAN, CLEAN_ROWS },
	{ "no-last-newline", HEADER "1,a,0,5,4095\n1,a,200.5,6,70", CLEAN_ROWS },
	{ "crlf-and-bom", BOM "clip,label,time_ms,r0c0,r0c1\r\n1,a,0,5,4095\r\n1,a,200.5,6,70\r\n",
	  CLEAN_ROWS },
	{ "cr", "clip,label,time_ms,r0c0,r0c1\r1,a,0,5,4095\r1,a,200.5,6,70\r", CLEAN_ROWS },
	{ "semicolons", "clip;label;time_ms;r0c0;r0c1\n1;a;0,0;5;4095\n1;a;200,5;6,0;70\n",
	  CLEAN_ROWS },
	{ "tabs",
	  "\tclip\tlabel\ttime_ms\tr0c0\tr0c1\n\t1\t\"a\"\t0\t5\t4095\n\t1\ta\t200.5\t6\t70\n",
	  CLEAN_ROWS },
	{ "quotes",
	  "\"clip\",\"label\",\"time_ms\",\"r0c0\",\"r0c1\",note\n"
	  "\"1\",\"a\",\"0\",\"5\",\"4095\",\"two,\n\"\"lines\"\"\"\n1,a,\"200,5\",6,70,5\" wide\n",
	  CLEAN_ROWS },
	{ "spaces",
	  "clip, label, time_ms, r0c0, r0c1\n1, a , 0, 5, 4095\xc2\xa0\n 1, \"a\", 200.5, 6, 70\n",
	  CLEAN_ROWS },
	{ "capitals", "CLIP,Label,Time (ms),R0C0,R0C1\n1,a,0,5,4095\n1,a,200.5,6,70\n",
	  CLEAN_ROWS },
	{ "title", "My \"recording, 3 May\n,,,,\n" CLEAN, CLEAN_ROWS },
	{ "empty-rows", HEADER "\n1,a,0,5,4095,,\n,,,,\n \n1,a,200.5,6,70\n\n", CLEAN_ROWS },
	{ "index-and-order", ",r0c1,time_ms,r0c0,label,clip\n0,4095,0,5,a,1\n1,70,200.5,6,a,1\n",
	  CLEAN_ROWS },
	{ "spelled-numbers", HEADER "1,a,0.00,5.0,4.095E+03\n1,a,2.005e2,+6,00070\n", CLEAN_ROWS },
	{ "header-again", HEADER "1,a,0,5,4095\n" HEADER "1,a,200.5,6,70\n", CLEAN_ROWS },
	{ "title-with-time", "Columns: clip, time (ms), readings\n" CLEAN, CLEAN_ROWS },
	{ "joined-with-marks", BOM HEADER "1,a,0,5,4095\n" BOM HEADER "1,a,200.5,6,7" BOM "0\n",
	  CLEAN_ROWS },
	{ "all-at-once",
	  BOM "sep=;\r\n\"A title; this\"\r\n\r\n"
	      "\"\"; \"R0C1\"; \"TIME_MS\"; \"LABEL\"; \"R0C0\"; \"CLIP\"\r\n"
	      "1; 4095; 0,0; \"a\"; 5; 1\r\n;;;;;\r\n2; \"70\"; \"200,5\"; a; 6; 1\r\n",
	  CLEAN_ROWS },
	{ "back-before-the-start", "time_ms,r0c0\n2,1\n1,2\n202,3\n402,4\n602,5\n",
	  "1x1 200000|N 1#0 - 2000 1|1#1 - 2000 2|1#2 - 202000 3|1#3 - 402000 4"
	  "|1#4 - 602000 5|closing 1#5..7 0" },
	{ "slightly-back",
	  "clip,time_ms,r0c0\nx,0,1\nx,200,2\nx,150,3\nx,600,4\ny,590,5\ny,549,6\ny,569,7\ny,549,8\n",
	  "1x1 124000|N x#0 - 0 1|x#1 - 200000 2|x#2 - 200000 3|x#3 - 600000 4|y#0 - 600000 5"
	  "|closing y#1..4 0|N y#5 - 549000 6|y#6 - 569000 7|closing y#7..10 0"
	  "|N y#11 - 549000 8|closing y#12..15 0" },
	{ "whole-file-is-a-clip", "time_ms,r1c0,r0c0\n0,1,2\n100,3,4\n",
	  "1x2 100000|N 1#0 - 0 2 1|1#1 - 100000 4 3|closing 1#2..6 0 0" },
	{ "runs-of-labels", "label,time_ms,r0c0\na,0,1\na,100,2\nNone,200,3\n,300,4\na,400,5\n",
	  "1x1 100000|N 1#0 a 0 1|1#1 a 100000 2|2#0 none 200000 3|3#0 - 300000 4|4#0 a 400000 5"
	  "|closing 4#1..5 0" },
	{ "split-accent", "label,time_ms,r0c0\ne\xcc\x81,0,1\ne\xcc\x81,100,2\n",
	  "1x1 100000|N 1#0 \xc3\xa9 0 1|1#1 \xc3\xa9 100000 2|closing 1#2..6 0" },
	{ "optional-columns",
	  "subject,light,keys,time_ms,r0c0\nann,single,1,0,1\nann,Block,3,100,2\n,,,200,3\n",
	  "1x1 100000|N 1#0 - 0 1 keys=1 by ann|1#1 - 100000 2 block keys=3 by ann|1#2 - 200000 3"
	  "|closing 1#3..7 0" },
	{ "streams",
	  "clip,time_ms,r0c0\nx,0,1\nx,100,2\nx,200,2\ny,1200,3\ny,2201,4\nz,0,5\nw,0,6\n",
	  "1x1 100000|N x#0 - 0 1|x#1 - 100000 2|x#2 - 200000 2|y#0 - 1200000 3|closing y#1..5 0"
	  "|N y#6 - 2201000 4|closing y#7..11 0|N z#0 - 0 5|closing z#1..5 0|N w#0 - 0 6"
	  "|closing w#1..5 0" },
	{ "background",
	  "label,time_ms,r0c0\nempty,0,10\nempty,100,20\na,200,90\nb,100,80\nempty,0,7\n",
	  "1x1 100000|N B 1#0 empty 0 10|B 1#1 empty 100000 20|2#0 a 200000 90|closing 2#1..5 15"
	  "|opening N B 2#0 empty -100000 15|3#0 b 100000 80|closing 3#1..5 15"
	  "|N B 4#0 empty 0 7|closing 4#1..5 7" },
};

static void test_read(const void *data)
{
	const struct read_case *c = data;
	g_autofree char *text = describe_bytes(c->file, -1, false);

	g_assert_cmpstr(text, ==, c->rows);
}

static const struct read_case fault_cases[] = {
	{ "empty", "", "1: the file is empty" },
	{ "no-frames", HEADER, "1: there are no frames" },
	{ "no-time", "clip,r0c0\n1,2\n", "1: no header with a time_ms column" },
	{ "no-cells", "title\nclip,time_ms\n1,2\n", "2: there are no readings" },
	{ "missing-cell", "time_ms,r0c0,r1c1,r1c0\n", "1: the 2x2 sensor has no column r0c1" },
	{ "cell-twice", "time_ms,r0c0,R0C00\n", "1: there are two columns named r0c0" },
	{ "time-twice", "time_ms,r0c0,Time ms\n", "1: there are two columns named time_ms" },
	{ "too-many-cells", "time_ms,r32c31\n", "1: a sensor of 32x33 has more than 1024 cells" },
	{ "huge-index", "time_ms,r99999999999999999999c0\n", "1: a sensor of 1x4294967295 has" },
	{ "short-row", CLEAN "1,a,400,5\n", "4: the row has 4 values, but the header has 5" },
	{ "row-into-the-last-comma", "label,time_ms,r0c0,\na,0,5,\na,200,5,6\n",
	  "3: the row has 4 values" },
	{ "long-row", CLEAN "1,a,400,5,5,5\n", "4: the row has 6 values" },
	{ "too-large", CLEAN "1,a,400,5,4096\n", "4: r0c1 is \"4096\", which is not a whole" },
	{ "wraps", CLEAN "1,a,400,4294967297,5\n", "4: r0c0 is \"4294967297\"" },
	{ "negative", CLEAN "1,a,400,-1,5\n", "4: r0c0 is \"-1\"" },
	{ "fraction", CLEAN "1,a,400,1.234,5\n", "4: r0c0 is \"1.234\"" },
	{ "blank-reading", CLEAN "1,a,400,,5\n", "4: r0c0 has no value" },
	{ "blank-clip", CLEAN ",a,400,5,5\n", "4: clip has no value" },
	{ "time-nan", CLEAN "1,a,nan,5,5\n", "4: time_ms is \"nan\", which is not a number" },
	{ "time-huge", CLEAN "1,a,1e999,5,5\n", "4: time_ms is \"1e999\", which is too large" },
	{ "time-grouped", "time_ms;r0c0\n900;1\n1.000;1\n",
	  "3: time_ms is \"1.000\", which seems to have a thousands separator" },
	{ "time-in-seconds", "time_ms,r0c0\n0,1\n0.01,1\n", "3: time_ms gives 100000 frames a" },
	{ "too-slow", "time_ms,r0c0\n0,1\n250,1\n", "3: time_ms gives 4 frames a second" },
	{ "time-stands", "time_ms,r0c0\n5,1\n5,1\n", "3: time_ms gives no rate" },
	{ "light", "label,time_ms,light,r0c0\na,0,dim,1\na,9,dim,1\n", "2: light is \"dim\"" },
	{ "keys", "label,time_ms,keys,r0c0\na,0,4,1\na,9,0,1\n", "2: keys is \"4\"" },
	{ "open-quote", CLEAN "1,\"a,400,5,5\n1,a,500,5,5\n", "4: a quotation mark is opened" },
	{ "escape", CLEAN "2,\033[2J,400,5,5\n", "4: label is \"\\033[2J\", which has a control" },
	{ "latin-1", CLEAN "2,\xe4,400,5,5\n", "4: label is \"\\344\", which is not UTF-8" },
	{ "no-labels", "time_ms,r0c0\n0,1\n9,1\n", "2: there is no column named label" },
	{ "no-label", CLEAN "1,,400,5,5\n", "4: the row has no label" },
	{ "two-labels", CLEAN "1,b,400,5,5\n", "4: label is \"b\", which differs" },
};

static void test_fault(const void *data)
{
	const struct read_case *c = data;
	g_autofree char *text = describe_bytes(c->file, -1, true);

	assert_fault(text, c->rows);
}

static void test_utf16(void)
{
	size_t length;
	g_autofree char *bytes = g_convert(CLEAN, -1, "UTF-16", "UTF-8", NULL, &length, NULL);
	g_autofree char *text = describe_bytes(bytes, length, false);
	g_autofree char *cut = describe_bytes(bytes, length - 1, false);

	g_assert_cmpstr(text, ==, CLEAN_ROWS);
	assert_fault(cut, "3: the UTF-16 text is damaged");
}

/* Files like this one are on users' disks: it never changes. */
static void test_fixture(void)
{
	g_autofree char *text = describe("tests/fixtures/recording-v1.csv", true);

	g_assert_cmpstr(text, ==,
			"3x1 100000|N B 1#0 empty 0 101 98 120 by ann"
			"|B 1#1 empty 100000 150 160 171 block by ann"
			"|2#0 none 200000 900 102 118 keys=1 by ann"
			"|2#1 none 300000 640 99 121 keys=2 by ann"
			"|3#0 swipe-right:left 400000 2800 700 119 by ann"
			"|3#1 swipe-right:left 500000 1300 4095 1250 block by ann"
			"|3#2 swipe-right:left 600000 100 810 2650 by ann|closing 3#3..7 101 98 120"
			"|opening N B 3#0 empty -200000 101 98 120 by ann"
			"|opening B 3#1 empty -100000 150 160 171 block by ann"
			"|4#0 =odd, \"name\" 0 0 1500 0 keys=3 by bo|closing 4#1..5 101 98 120");
}

static void test_endless_line(void)
{
	g_autofree char *text = describe("/dev/zero", false);

	g_assert_cmpstr(text, ==, "/dev/zero:1: the line is longer than 256 KiB");
}

static const struct period_case {
	const char *name;
	double period_ms;
	double jitter;
	double dropped;
	int clip_frames;
	const char *format;
} period_cases[] = {
	{ "whole-milliseconds", 1000 / 325.0, 0, 0, 1000, "%.0f,1\n" },
	{ "jitter", 10, 0.3, 0, 1000, "%.2f,1\n" },
	{ "jitter-that-runs-back", 3, 2, 0, 1000, "%.2f,1\n" },
	{ "dropped-frames", 50, 0.05, 0.2, 1000, "%.2f,1\n" },
	{ "two-frame-clips", 1000 / 12.0, 0, 0, 2, "%.2f,1\n" },
	{ "fastest", 1, 0.1, 0, 1000, "%.3f,1\n" },
};

static void test_period(const void *data)
{
	const struct period_case *c = data;
	g_autoptr(GString) file = g_string_new("time_ms,r0c0\n");
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	g_autofree char *text = NULL;

	for (int i = 0; i < 1000; i++) {
		double frames = i % c->clip_frames + c->jitter * g_rand_double_range(random, -1, 1);

		if (g_rand_double(random) >= c->dropped)
			g_string_append_printf(file, c->format, frames * c->period_ms);
	}
	text = describe_bytes(file->str, file->len, false);
	g_assert_true(g_str_has_prefix(text, "1x1 "));
	g_assert_cmpfloat_with_epsilon(g_ascii_strtod(text + 4, NULL) / 1000 / c->period_ms, 1,
				       0.01);
}

/* Frames 3 ms apart are stamped as they arrive, @data at a time. */
static void test_batches(const void *data)
{
	g_autoptr(GString) file = g_string_new("time_ms,r0c0\n");
	int batch = GPOINTER_TO_INT(data);
	g_autofree char *text = NULL;

	for (int i = 0; i < 1000; i++)
		g_string_append_printf(file, "%d.%02d,1\n", 3 * (i - i % batch), i % batch);
	text = describe_bytes(file->str, file->len, false);
	/* Just as likely, these are clips that were timed in seconds. */
	if (batch > 16) {
		assert_fault(text, "514: time_ms gives 100000 frames a second");
		return;
	}
	g_assert_true(g_str_has_prefix(text, "1x1 "));
	g_assert_cmpfloat_with_epsilon(g_ascii_strtod(text + 4, NULL), 3000, 30);
}

static const char *const odd_names[] = { "=1+1", "'@x", "-1", "-x", "a,\"b\";c", "it's", "日本" };

static void make_row(struct recording_row *row, u16 *readings, unsigned int cells, u32 index)
{
	for (unsigned int cell = 0; cell < cells; cell++)
		readings[cell] = (index * 131 + cell * 17) % (MKBD_MAX_READING + 1);
	*row = (struct recording_row){
		.frame = { readings, index * 3077, index % 4 == 3, index % 7 % 4 },
		.clip = odd_names[index / 50 % ARRAY_SIZE(odd_names)],
		.label = odd_names[(index / 50 + 1) % ARRAY_SIZE(odd_names)],
		.subject = index / 500 % 2 ? "ann" : NULL,
	};
}

/* Large enough to cross the reader's buffers, with the clock wrapping on the way. */
static const struct mkbd_geometry wide = { 32, 32, 3077 };
#define WRITTEN_ROWS 1200

static bool write_rows(const char *path, GError **error)
{
	struct recording_writer *writer = recording_create(path, &wide, error);
	u16 readings[MKBD_MAX_CELLS];
	struct recording_row row;

	for (u32 i = 0; writer && i < WRITTEN_ROWS; i++) {
		make_row(&row, readings, MKBD_MAX_CELLS, i);
		row.frame.time_us -= 100000;
		if (!recording_write(writer, &row, error))
			g_clear_pointer(&writer, recording_discard);
	}
	return writer && recording_finish(writer, error);
}

static void test_round_trip(const void *name)
{
	g_autofree char *path = path_of(name), *bytes = NULL;
	g_autoptr(RecordingReader) reader = NULL;
	u16 readings[MKBD_MAX_CELLS];
	struct recording_row expected;
	GStatBuf status;

	g_assert_true(write_rows(path, NULL));
	g_assert_cmpint(g_stat(path, &status), ==, 0);
	g_assert_cmpint(status.st_mode & 0777, ==, 0600);
	g_assert_true(g_file_get_contents(path, &bytes, NULL, NULL));
	if (g_str_has_suffix(name, ".gz"))
		g_assert_true(g_str_has_prefix(bytes, "\x1f\x8b"));
	else
		g_assert_nonnull(strstr(bytes, "\n'=1+1,,''@x,0.000,single,0,0,17,"));
	reader = recording_open(path, NULL, NULL);
	g_assert_cmpmem(recording_geometry(reader), sizeof(wide), &wide, sizeof(wide));
	for (u32 i = 0; i < WRITTEN_ROWS; i++) {
		const struct recording_row *row = recording_next(reader, NULL);

		make_row(&expected, readings, MKBD_MAX_CELLS, i);
		g_assert_cmpmem(row->frame.readings, sizeof(readings), readings, sizeof(readings));
		g_assert_cmpuint(row->frame.time_us, ==, expected.frame.time_us);
		g_assert_cmpuint(row->frame.light, ==, expected.frame.light);
		g_assert_cmpuint(row->frame.flags, ==,
				 expected.frame.flags | (i ? 0 : MKBD_FLAG_NEW_STREAM));
		g_assert_cmpstr(row->clip, ==, expected.clip);
		g_assert_cmpstr(row->label, ==, expected.label);
		g_assert_cmpstr(row->subject, ==, expected.subject);
	}
	g_assert_true(recording_next(reader, NULL)->closing);
	g_unlink(path);
}

static void test_cut_gzip(void)
{
	g_autofree char *path = path_of("whole.csv.gz"), *bytes = NULL, *text = NULL;
	size_t length;

	g_assert_true(write_rows(path, NULL));
	g_assert_true(g_file_get_contents(path, &bytes, &length, NULL));
	text = describe_bytes(bytes, length - 1, false);
	assert_fault(text, "1202: the gzip data are cut short");
	g_unlink(path);
}

static void test_full_disk(void)
{
	g_autofree char *path = path_of("old.csv"), *kept = NULL;
	g_autoptr(GError) error = NULL;
	struct rlimit usual;
	bool written;

	g_assert_true(g_file_set_contents(path, CLEAN, -1, NULL));
	signal(SIGXFSZ, SIG_IGN);
	getrlimit(RLIMIT_FSIZE, &usual);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 1 << 20, usual.rlim_max });
	written = write_rows(path, &error);
	setrlimit(RLIMIT_FSIZE, &usual);
	g_assert_false(written);
	g_assert_true(g_str_has_suffix(error->message, "old.csv: File too large"));
	g_assert_true(g_file_get_contents(path, &kept, NULL, NULL));
	g_assert_cmpstr(kept, ==, CLEAN);
	g_unlink(path);
}

int main(int argc, char **argv)
{
	int status;

	g_test_init(&argc, &argv, NULL);
	folder = g_dir_make_tmp("recording-XXXXXX", NULL);
	ADD_CASES("/recording/read", read_cases, test_read);
	ADD_CASES("/recording/fault", fault_cases, test_fault);
	ADD_CASES("/recording/period", period_cases, test_period);
	g_test_add_data_func("/recording/round-trip/plain", "out.csv", test_round_trip);
	g_test_add_data_func("/recording/round-trip/gzip", "out.csv.gz", test_round_trip);
	g_test_add_data_func("/recording/period/batches", GINT_TO_POINTER(5), test_batches);
	g_test_add_data_func("/recording/fault/long-batches", GINT_TO_POINTER(30), test_batches);
	g_test_add_func("/recording/read/fixture", test_fixture);
	g_test_add_func("/recording/read/utf-16", test_utf16);
	g_test_add_func("/recording/fault/endless-line", test_endless_line);
	g_test_add_func("/recording/fault/cut-gzip", test_cut_gzip);
	g_test_add_func("/recording/fault/full-disk", test_full_disk);
	status = g_test_run();
	/* This fails if the writer left a partial file. */
	return g_rmdir(folder) ? EXIT_FAILURE : status;
}
