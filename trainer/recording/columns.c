// SPDX-License-Identifier: GPL-2.0
#include "trainer/recording/columns.h"

#define NUMBER_MAX_BYTES 63
/* Above any date in milliseconds, and small enough for microseconds to fit 64 bits. */
#define TIME_MAX_MS 1e15
#define KEY_FLAGS (MKBD_FLAG_KEY_DOWN | MKBD_FLAG_KEY_UP)

const char *const light_names[MKBD_LIGHTS] = { "single", "block" };

static bool find_named(const struct table *table, const char *name, int *column, GError **error)
{
	*column = NO_COLUMN;
	for (unsigned int i = 0; name && i < table->columns; i++) {
		if (!table_name_is(table->names[i], name))
			continue;
		if (*column != NO_COLUMN)
			return table_fail(table, error, "there are two columns named %s", name);
		*column = i;
	}
	return true;
}

static bool parse_index(const char **at, char letter, u32 *index)
{
	char *end;

	if (g_ascii_tolower(**at) != letter || !g_ascii_isdigit((*at)[1]))
		return false;
	*index = min(g_ascii_strtoull(*at + 1, &end, 10), (guint64)U32_MAX - 1);
	*at = end;
	return true;
}

static bool parse_cell_name(const char *name, u32 *row, u32 *column)
{
	return parse_index(&name, 'r', row) && parse_index(&name, 'c', column) && !*name;
}

bool columns_have_readings(const struct table *table)
{
	u32 row, column;

	for (unsigned int i = 0; i < table->columns; i++)
		if (parse_cell_name(table->names[i], &row, &column))
			return true;
	return false;
}

static bool find_cells(struct columns *columns, const struct table *table,
		       struct mkbd_geometry *geometry, GError **error)
{
	u32 width = 0, height = 0, row, column;

	for (unsigned int i = 0; i < table->columns; i++) {
		if (parse_cell_name(table->names[i], &row, &column)) {
			height = max(height, row + 1);
			width = max(width, column + 1);
		}
	}
	if (!width)
		return table_fail(table, error, "there are no readings: columns r0c0, r0c1, ...");
	if ((u64)width * height > MKBD_MAX_CELLS)
		return table_fail(table, error, "a sensor of %ux%u has more than %d cells", width,
				  height, MKBD_MAX_CELLS);
	geometry->width = width;
	geometry->height = height;
	columns->cell_count = width * height;

	for (unsigned int cell = 0; cell < columns->cell_count; cell++)
		columns->cells[cell] = NO_COLUMN;
	for (unsigned int i = 0; i < table->columns; i++) {
		if (!parse_cell_name(table->names[i], &row, &column))
			continue;
		if (columns->cells[row * width + column] != NO_COLUMN)
			return table_fail(table, error, "there are two columns named r%uc%u", row,
					  column);
		columns->cells[row * width + column] = i;
	}
	for (unsigned int cell = 0; cell < columns->cell_count; cell++)
		if (columns->cells[cell] == NO_COLUMN)
			return table_fail(table, error, "the %ux%u sensor has no column r%uc%u",
					  width, height, cell / width, cell % width);
	return true;
}

bool columns_find(struct columns *columns, const struct table *table, const char *extra,
		  struct mkbd_geometry *geometry, GError **error)
{
	if (!find_named(table, TIME_COLUMN, &columns->time, error) ||
	    !find_named(table, "clip", &columns->clip, error) ||
	    !find_named(table, "label", &columns->label, error) ||
	    !find_named(table, "subject", &columns->subject, error) ||
	    !find_named(table, "light", &columns->light, error) ||
	    !find_named(table, "keys", &columns->keys, error) ||
	    !find_named(table, extra, &columns->extra, error))
		return false;
	if (columns->time == NO_COLUMN)
		return table_fail(table, error, "there is no column named " TIME_COLUMN);
	if (extra && columns->extra == NO_COLUMN)
		return table_fail(table, error, "there is no column named %s", extra);
	return find_cells(columns, table, geometry, error);
}

/* The decimal mark may be a point or a comma. NAN if @field is no decimal number. */
static double parse_number(const struct field *field)
{
	char text[NUMBER_MAX_BYTES + 1], *end;
	double value;

	if (field->plain != FIELD_NOT_PLAIN)
		return field->plain;
	if (!field->length || field->length > NUMBER_MAX_BYTES)
		return NAN;
	for (u32 i = 0; i < field->length; i++)
		text[i] = field->text[i] == ',' ? '.' : field->text[i];
	text[field->length] = '\0';
	if (strspn(text, "0123456789.+-eE") != field->length)
		return NAN;
	value = g_ascii_strtod(text, &end);
	return *end ? NAN : value;
}

/* After 997, "1,000" is hardly one millisecond. Past 1000 without a separator, there is none. */
static bool looks_grouped(const struct field *field, double time_ms, s64 before_us)
{
	double step_ms = time_ms * 1000 - before_us / 1000.0;

	return before_us < G_USEC_PER_SEC && time_ms >= 1 && time_ms * 1000 < before_us / 2.0 &&
	       step_ms >= 0 && step_ms <= MKBD_MAX_PERIOD_US / 1000.0 && field->length > 4 &&
	       strchr(".,", field->text[field->length - 4]);
}

bool columns_read_time(const struct columns *columns, const struct table *table, s64 *time_us,
		       GError **error)
{
	const struct field *field = &table->fields[columns->time];
	double time_ms = parse_number(field);

	if (isnan(time_ms))
		return table_refuse(
			table, columns->time,
			"is not a number like 1234.5, with no unit or thousands separator", error);
	if (fabs(time_ms) > TIME_MAX_MS)
		return table_refuse(table, columns->time, "is too large for milliseconds", error);
	if (looks_grouped(field, time_ms, *time_us))
		return table_refuse(table, columns->time,
				    "seems to have a thousands separator; save it without", error);
	*time_us = llrint(time_ms * 1000);
	return true;
}

/* Takes "12.0" and "1.2E+3" too. Returns -1 for anything but a whole number up to @limit. */
static int parse_whole(const struct field *field, int limit)
{
	double value = parse_number(field);

	return value >= 0 && value <= limit && value == floor(value) ? (int)value : -1;
}

static bool read_light(const struct table *table, int column, u8 *light, GError **error)
{
	const struct field *field;

	*light = MKBD_LIGHT_SINGLE;
	if (column == NO_COLUMN || !table->fields[column].length)
		return true;
	field = &table->fields[column];
	for (; *light < MKBD_LIGHTS; ++*light)
		if (field->length == strlen(light_names[*light]) &&
		    !g_ascii_strncasecmp(field->text, light_names[*light], field->length))
			return true;
	return table_refuse(table, column, "is neither single nor block", error);
}

static bool read_keys(const struct table *table, int column, u8 *flags, GError **error)
{
	int keys = 0;

	if (column != NO_COLUMN && table->fields[column].length)
		keys = parse_whole(&table->fields[column], KEY_FLAGS);
	*flags = keys;
	return keys >= 0 || table_refuse(table, column, "is not 0, 1, 2 or 3", error);
}

bool columns_read_frame(const struct columns *columns, const struct table *table, u16 *readings,
			struct mkbd_frame *frame, GError **error)
{
	for (unsigned int cell = 0; cell < columns->cell_count; cell++) {
		const struct field *field = &table->fields[columns->cells[cell]];
		int value = field->plain <= MKBD_MAX_READING ? (int)field->plain :
							       parse_whole(field, MKBD_MAX_READING);

		if (value < 0)
			return table_refuse(table, columns->cells[cell],
					    "is not a whole number from 0 to " G_STRINGIFY(
						    MKBD_MAX_READING),
					    error);
		readings[cell] = value;
	}
	return read_light(table, columns->light, &frame->light, error) &&
	       read_keys(table, columns->keys, &frame->flags, error);
}
