// SPDX-License-Identifier: GPL-2.0
/* Turns the rows of a table into clips and streams. */
#include "trainer/recording/columns.h"
#include "trainer/recording/reader.h"
#include "trainer/recording/text.h"
#include "trainer/util/error.h"

#define CLOSING_US 500000
#define CLOSING_BLOCK_EVERY 4
#define PERIOD_STEPS 512
/* Rounded time stamps may put a sensor at either limit of the rate a little past it. */
#define PERIOD_TOLERANCE 1.02
/* Frames this close together were stamped as they arrived, in a batch. */
#define BATCHED_US (MKBD_MIN_PERIOD_US / 2)
/* More than this in each batch, and the time is more likely in seconds. */
#define BATCH_MAX_FRAMES 16
#define LONGEST_JITTER_US 50000

enum reader_state {
	READER_IN_STREAM,
	READER_CLOSING,
	READER_OPENING,
	READER_ENDED,
};

/* The mean of the latest run of `empty` rows under one light. */
struct background {
	u64 sums[MKBD_MAX_CELLS];
	u64 rows;
};

struct recording_reader {
	struct table *table;
	struct columns columns;
	struct mkbd_geometry geometry;
	bool labels_required;

	enum reader_state state;
	/* The table is at a row that has not been handed out, and @next_us is its time. */
	bool row_waits;
	s64 next_us;
	s64 first_us;
	s64 last_us;
	u64 stream_rows;
	unsigned int stream_lights;
	/* Frames added so far in this closing, or lights dealt with in this opening. */
	unsigned int added;

	GString *clip, *label, *subject, *extra;
	char *composed_label;
	u64 clips;
	struct recording_row row;
	struct recording_row opening;
	u16 readings[MKBD_MAX_CELLS];
	struct background backgrounds[MKBD_LIGHTS];
};

static int compare_steps(const void *a, const void *b)
{
	return *(const s32 *)a - *(const s32 *)b;
}

/* A longer step stands for missing frames. Between batches, it only makes up for the short ones. */
static double longest_plain_step(const s32 *sorted, unsigned int count)
{
	unsigned int batched = 0, batches, middle;
	s32 median = sorted[count / 2];

	while (batched < count && sorted[batched] < BATCHED_US)
		batched++;
	batches = count - batched;
	middle = batched + batches / 2;
	if (batches && batched >= count / 8.0 && (!median || batches >= count / BATCH_MAX_FRAMES))
		return sorted[middle] * 4.0;
	return median ? median * 1.75 : STREAM_MAX_STEP_US;
}

/* The median is deaf to dropped frames; the mean around it undoes jitter and rounding. */
static double typical_step(s32 *steps, unsigned int count)
{
	unsigned int used = 0;
	double sum = 0, limit;

	qsort(steps, count, sizeof(*steps), compare_steps);
	limit = longest_plain_step(steps, count);
	while (used < count && steps[used] <= limit)
		sum += steps[used++];
	return sum / used;
}

/* A short step back is jitter, unless it returns to where the stream began. Time then waits. */
static s64 steadied(s64 time_us, s64 first_us, s64 last_us)
{
	bool jitters = time_us != first_us && last_us - time_us <= LONGEST_JITTER_US;

	return jitters ? max(time_us, last_us) : time_us;
}

static bool estimate_period(struct recording_reader *reader, GError **error)
{
	struct table *table = reader->table;
	g_autoptr(GError) fault = NULL;
	unsigned int rows = 0, count = 0;
	s32 steps[PERIOD_STEPS];
	bool advancing = false;
	s64 first_us = 0, time_us = 0;
	double period;

	lines_mark(table->lines);
	while (count < PERIOD_STEPS && table_next(table, &fault)) {
		s64 before_us = time_us;

		if (!columns_read_time(&reader->columns, table, &time_us, &fault))
			break;
		if (rows)
			time_us = steadied(time_us, first_us, before_us);
		/* A coarse clock repeats its time, but so do clips of one frame. */
		advancing = rows++ && time_us >= before_us + !advancing &&
			    time_us - before_us <= STREAM_MAX_STEP_US;
		if (advancing)
			steps[count++] = time_us - before_us;
		else
			first_us = time_us;
	}
	lines_rewind(table->lines);
	if (fault)
		return fail(error, "%s", fault->message);
	if (!rows)
		return table_fail(table, error, "there are no frames after the header");
	period = count ? typical_step(steps, count) : 0;
	if (!period)
		return table_fail(table, error,
				  TIME_COLUMN
				  " gives no rate: it never advances by a second or less");
	if (period * PERIOD_TOLERANCE < MKBD_MIN_PERIOD_US ||
	    period > MKBD_MAX_PERIOD_US * PERIOD_TOLERANCE)
		return table_fail(
			table, error,
			"%s gives %.6g frames a second, not %d to %d; is it in milliseconds?",
			TIME_COLUMN, 1e6 / period, 1000000 / MKBD_MAX_PERIOD_US,
			1000000 / MKBD_MIN_PERIOD_US);
	reader->geometry.period_us = clamp_t(u32, lround(period), MKBD_MIN_PERIOD_US,
					     MKBD_MAX_PERIOD_US);
	return true;
}

struct recording_reader *recording_open(const char *path, const char *extra_column, GError **error)
{
	struct table *table = table_open(path, TIME_COLUMN, error);
	struct recording_reader *reader;

	if (!table)
		return NULL;
	/* A title may speak of the time too. */
	while (!columns_have_readings(table) && table->line <= TABLE_MAX_TITLE_LINES &&
	       table_next_header(table, TIME_COLUMN, NULL))
		continue;
	reader = g_new0(struct recording_reader, 1);
	reader->table = table;
	reader->clip = g_string_new(NULL);
	reader->label = g_string_new(NULL);
	reader->subject = g_string_new(NULL);
	reader->extra = g_string_new(NULL);
	reader->row.frame.readings = reader->readings;
	if (!columns_find(&reader->columns, table, extra_column, &reader->geometry, error) ||
	    !estimate_period(reader, error))
		g_clear_pointer(&reader, recording_close);
	return reader;
}

bool recording_has_header(const char *path)
{
	struct table *table = table_open(path, TIME_COLUMN, NULL);

	if (!table)
		return false;
	table_close(table);
	return true;
}

void recording_require_labels(struct recording_reader *reader)
{
	reader->labels_required = true;
}

const struct mkbd_geometry *recording_geometry(const struct recording_reader *reader)
{
	return &reader->geometry;
}

static bool differs(const struct recording_reader *reader, int column, const GString *text)
{
	const struct field *field;

	if (column == NO_COLUMN)
		return false;
	field = &reader->table->fields[column];
	return field->length != text->len || memcmp(field->text, text->str, text->len) != 0;
}

/* Keeps the column's text in @kept, and points @name at it, or at NULL if it is blank. */
static bool read_name(struct recording_reader *reader, int column, GString *kept, const char **name,
		      GError **error)
{
	const struct field *field;
	const char *complaint;

	if (!differs(reader, column, kept))
		return true;
	field = &reader->table->fields[column];
	complaint = text_check(field->text, field->length);
	if (complaint)
		return table_refuse(reader->table, column, complaint, error);
	g_string_append_len(g_string_truncate(kept, 0), field->text, field->length);
	*name = kept->len ? text_unguard(kept->str) : NULL;
	return true;
}

static bool starts_clip(const struct recording_reader *reader)
{
	if (reader->columns.clip == NO_COLUMN)
		return !reader->clips || differs(reader, reader->columns.label, reader->label);
	return !reader->clips || differs(reader, reader->columns.clip, reader->clip);
}

/* An accent that is saved apart from its letter must not make a second class. */
static const char *compose_label(struct recording_reader *reader)
{
	g_free(reader->composed_label);
	reader->composed_label = g_utf8_normalize(reader->row.label, -1, G_NORMALIZE_NFC);
	return reader->composed_label;
}

static bool read_label(struct recording_reader *reader, bool new_clip, GError **error)
{
	struct recording_row *row = &reader->row;
	int column = reader->columns.label;

	if (differs(reader, column, reader->label)) {
		if (reader->labels_required && !new_clip && reader->table->fields[column].length)
			return table_refuse(reader->table, column,
					    "differs from the label of the clip's earlier rows",
					    error);
		if (!read_name(reader, column, reader->label, &row->label, error))
			return false;
		if (!g_ascii_strcasecmp(reader->label->str, LABEL_NONE))
			row->label = LABEL_NONE;
		else if (!g_ascii_strcasecmp(reader->label->str, LABEL_EMPTY))
			row->label = LABEL_EMPTY;
		else if (row->label)
			row->label = compose_label(reader);
	}
	if (reader->labels_required && column == NO_COLUMN)
		return table_fail(
			reader->table, error,
			"there is no column named label, which training and scoring need");
	if (reader->labels_required && !row->label)
		return table_fail(reader->table, error,
				  "the row has no label, which training and scoring need");
	return true;
}

static bool read_names(struct recording_reader *reader, GError **error)
{
	const struct columns *columns = &reader->columns;
	struct recording_row *row = &reader->row;
	bool new_clip = starts_clip(reader);

	if (!read_label(reader, new_clip, error) ||
	    !read_name(reader, columns->clip, reader->clip, &row->clip, error) ||
	    !read_name(reader, columns->subject, reader->subject, &row->subject, error) ||
	    !read_name(reader, columns->extra, reader->extra, &row->extra, error))
		return false;
	row->index = new_clip ? 0 : row->index + 1;
	reader->clips += new_clip;
	if (new_clip && columns->clip == NO_COLUMN) {
		g_string_printf(reader->clip, "%" G_GUINT64_FORMAT, reader->clips);
		row->clip = reader->clip->str;
	}
	if (!row->clip)
		return table_refuse(reader->table, columns->clip, "is blank", error);
	if (!row->extra && columns->extra != NO_COLUMN)
		return table_refuse(reader->table, columns->extra, "is blank", error);
	return true;
}

static void learn_background(struct recording_reader *reader, bool goes_on)
{
	struct background *background = &reader->backgrounds[reader->row.frame.light];

	if (!goes_on)
		memset(reader->backgrounds, 0, sizeof(reader->backgrounds));
	for (unsigned int cell = 0; cell < reader->columns.cell_count; cell++)
		background->sums[cell] += reader->readings[cell];
	background->rows++;
}

static void show_background(struct recording_reader *reader, u8 light)
{
	const struct background *background = &reader->backgrounds[light];
	u64 rows = background->rows;

	for (unsigned int cell = 0; cell < reader->columns.cell_count; cell++)
		reader->readings[cell] = rows ? (background->sums[cell] + rows / 2) / rows : 0;
}

static const struct recording_row *waiting_row(struct recording_reader *reader, GError **error)
{
	struct recording_row *row = &reader->row;
	bool was_bare = row->frame.flags & MKBD_FLAG_BARE;

	if (!read_names(reader, error) || !columns_read_frame(&reader->columns, reader->table,
							      reader->readings, &row->frame, error))
		return NULL;
	if (row->label && !strcmp(row->label, LABEL_EMPTY)) {
		row->frame.flags |= MKBD_FLAG_BARE;
		learn_background(reader, was_bare);
	}
	if (!reader->stream_rows++)
		row->frame.flags |= MKBD_FLAG_NEW_STREAM;
	if (!reader->stream_lights)
		reader->first_us = reader->next_us;
	row->frame.time_us = reader->next_us;
	row->line = reader->table->line;
	row->closing = false;
	reader->stream_lights |= BIT(row->frame.light);
	reader->last_us = reader->next_us;
	reader->row_waits = false;
	return row;
}

/* Keeps up the lights that the stream had, so that each of them sees the hand leave. */
static const struct recording_row *closing_row(struct recording_reader *reader)
{
	struct recording_row *row = &reader->row;
	u32 period_us = reader->geometry.period_us;
	bool block;

	if (reader->added++ == (CLOSING_US + period_us / 2) / period_us)
		return NULL;
	block = reader->stream_lights & BIT(MKBD_LIGHT_BLOCK) &&
		(reader->stream_lights == BIT(MKBD_LIGHT_BLOCK) ||
		 reader->added % CLOSING_BLOCK_EVERY == 0);
	row->frame.light = block ? MKBD_LIGHT_BLOCK : MKBD_LIGHT_SINGLE;
	row->frame.flags = 0;
	row->frame.time_us += period_us;
	row->index++;
	row->closing = true;
	show_background(reader, row->frame.light);
	return row;
}

static bool brings_background(const struct recording_reader *reader)
{
	const struct field *label = &reader->table->fields[reader->columns.label];

	return label->length == strlen(LABEL_EMPTY) &&
	       !g_ascii_strncasecmp(label->text, LABEL_EMPTY, label->length);
}

static const struct recording_row *opening_row(struct recording_reader *reader)
{
	struct recording_row *row = &reader->opening;

	while (reader->added < MKBD_LIGHTS) {
		u8 light = reader->added++;

		if (!reader->backgrounds[light].rows || brings_background(reader))
			continue;
		*row = reader->row;
		row->frame.light = light;
		row->frame.flags = MKBD_FLAG_BARE |
				   (reader->stream_rows ? 0 : MKBD_FLAG_NEW_STREAM);
		row->frame.time_us = reader->next_us -
				     (s64)(MKBD_LIGHTS - light) * reader->geometry.period_us;
		row->label = LABEL_EMPTY;
		row->index = reader->stream_rows++;
		row->closing = false;
		row->opening = true;
		show_background(reader, light);
		return row;
	}
	return NULL;
}

static bool read_time(struct recording_reader *reader, GError **error)
{
	if (!columns_read_time(&reader->columns, reader->table, &reader->next_us, error))
		return false;
	if (reader->stream_rows)
		reader->next_us = steadied(reader->next_us, reader->first_us, reader->last_us);
	return true;
}

static bool continues_stream(const struct recording_reader *reader)
{
	s64 step_us = reader->next_us - reader->last_us;

	if (!reader->stream_rows)
		return true;
	/* Clips that each count from the same time, after one with a single frame. */
	if (!step_us && !reader->row.index && starts_clip(reader))
		return false;
	return step_us >= 0 && step_us <= STREAM_MAX_STEP_US;
}

static void enter(struct recording_reader *reader, enum reader_state state)
{
	reader->state = state;
	reader->added = 0;
}

const struct recording_row *recording_next(struct recording_reader *reader, GError **error)
{
	const struct recording_row *row = NULL;
	GError *fault = NULL;

	if (reader->state == READER_IN_STREAM) {
		reader->row_waits = table_next(reader->table, &fault) && read_time(reader, &fault);
		if (reader->row_waits && continues_stream(reader))
			row = waiting_row(reader, &fault);
		else if (!fault)
			enter(reader, READER_CLOSING);
	}
	if (reader->state == READER_CLOSING) {
		row = closing_row(reader);
		if (!row) {
			reader->stream_rows = 0;
			reader->stream_lights = 0;
			enter(reader, reader->row_waits ? READER_OPENING : READER_ENDED);
		}
	}
	if (reader->state == READER_OPENING) {
		row = opening_row(reader);
		if (!row) {
			enter(reader, READER_IN_STREAM);
			row = waiting_row(reader, &fault);
		}
	}
	if (fault) {
		enter(reader, READER_ENDED);
		g_propagate_error(error, fault);
	}
	return row;
}

void recording_close(struct recording_reader *reader)
{
	if (!reader)
		return;
	g_string_free(reader->clip, true);
	g_string_free(reader->label, true);
	g_string_free(reader->subject, true);
	g_string_free(reader->extra, true);
	g_free(reader->composed_label);
	table_close(reader->table);
	g_free(reader);
}
