// SPDX-License-Identifier: GPL-2.0
#include "trainer/recording/table.h"
#include "trainer/recording/text.h"
#include "trainer/util/error.h"

#define SEPARATORS ",;\t|"
#define PLAIN_DIGITS 4
#define SHOWN_BYTES 40

bool table_fail(const struct table *table, GError **error, const char *format, ...)
{
	g_autofree char *cause = NULL;
	va_list arguments;

	va_start(arguments, format);
	cause = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	return fail(error, "%s:%" G_GUINT64_FORMAT ": %s", table->path, table->line, cause);
}

static char *shown(const char *text)
{
	return text_check(text, strlen(text)) ? g_strescape(text, NULL) : g_strdup(text);
}

bool table_refuse(const struct table *table, int column, const char *complaint, GError **error)
{
	const struct field *field = &table->fields[column];
	g_autofree char *start = g_strndup(field->text, min(field->length, (u32)SHOWN_BYTES));
	g_autofree char *value = shown(start);
	g_autofree char *name = shown(table->names[column]);

	if (!field->length)
		return table_fail(table, error, "%s has no value", name);
	return table_fail(table, error, "%s is \"%s%s\", which %s", name, value,
			  field->length > SHOWN_BYTES ? "..." : "", complaint);
}

static const char *skip_punctuation(const char *text)
{
	while (g_ascii_ispunct(*text) || g_ascii_isspace(*text))
		text++;
	return text;
}

bool table_name_is(const char *name, const char *wanted)
{
	for (;; name++, wanted++) {
		name = skip_punctuation(name);
		wanted = skip_punctuation(wanted);
		if (!*name || g_ascii_tolower(*name) != g_ascii_tolower(*wanted))
			return !*name && !*wanted;
	}
}

/* Spreadsheets and web pages also pad with the no-break space. */
static unsigned int space_at(const char *at, const char *end)
{
	if (at < end && (*at == ' ' || *at == '\t'))
		return 1;
	return end - at >= 2 && !memcmp(at, "\xc2\xa0", 2) ? 2 : 0;
}

static struct field trimmed_field(const char *start, const char *end)
{
	u32 plain = 0;

	while (space_at(start, end))
		start += space_at(start, end);
	while (start < end &&
	       (space_at(end - 1, end) || (end - start > 1 && space_at(end - 2, end) == 2)))
		end -= space_at(end - 1, end) ?: 2;
	if (start == end || end - start > PLAIN_DIGITS)
		plain = FIELD_NOT_PLAIN;
	for (const char *at = start; at < end && plain != FIELD_NOT_PLAIN; at++)
		plain = g_ascii_isdigit(*at) ? plain * 10 + (*at - '0') : FIELD_NOT_PLAIN;
	return (struct field){ start, end - start, plain };
}

/* Nearly all of a recording is short numbers with no quotes, so these are read as they are cut. */
static void split_bare(struct table *table, const struct line *line)
{
	const char separator = table->separator;
	struct field *field = table->fields;
	const char *at = line->start;

	do {
		const char *start = at;
		u32 digit, plain = 0;

		while ((digit = *at - '0') < 10) {
			plain = plain * 10 + digit;
			at++;
		}
		if (*at == separator && (size_t)(at - start - 1) < PLAIN_DIGITS) {
			*field = (struct field){ start, at - start, plain };
		} else {
			at = memchr(at, separator, line->end - at) ?: line->end;
			*field = trimmed_field(start, at);
		}
	} while (++field <= &table->fields[TABLE_MAX_COLUMNS] && at++ < line->end);
	table->count = field - table->fields;
}

static void add_field(void *text, size_t length, void *data)
{
	struct table *table = data;

	if (table->count > TABLE_MAX_COLUMNS)
		return;
	table->fields[table->count++].length = length;
	g_string_append_len(table->unquoted, text, length);
}

static void end_row(int ending, void *data)
{
	((struct table *)data)->row_ended = true;
}

/* A quoted value may go on over further lines. */
static bool split_quoted(struct table *table, struct line *line, GError **error)
{
	g_autoptr(GError) fault = NULL;
	const char *text;
	size_t total = 0;

	table->count = 0;
	table->row_ended = false;
	g_string_truncate(table->unquoted, 0);
	csv_set_delim(&table->parser, table->separator);
	do {
		size_t length = line->end - line->start;

		csv_parse(&table->parser, line->start, length, add_field, end_row, table);
		csv_parse(&table->parser, "\n", 1, add_field, end_row, table);
		total += length + 1;
	} while (!table->row_ended && total <= LINE_MAX_BYTES &&
		 lines_next(table->lines, line, &fault));
	csv_fini(&table->parser, NULL, NULL, NULL);
	if (fault)
		return fail(error, "%s", fault->message);
	if (!table->row_ended)
		return table_fail(table, error, "a quotation mark is opened and never closed");

	text = table->unquoted->str;
	for (unsigned int i = 0; i < table->count; i++) {
		const char *end = text + table->fields[i].length;

		table->fields[i] = trimmed_field(text, end);
		text = end;
	}
	return true;
}

static bool split(struct table *table, GError **error)
{
	struct line line;

	if (!lines_next(table->lines, &line, error))
		return false;
	table->line = line.number;
	if (!memchr(line.start, '"', line.end - line.start))
		split_bare(table, &line);
	else if (!split_quoted(table, &line, error))
		return false;
	if (table->count > TABLE_MAX_COLUMNS)
		return table_fail(table, error, "there are more than %d columns",
				  TABLE_MAX_COLUMNS);
	return true;
}

/* Empty fields at the end of a row do not count: spreadsheets add them freely. */
static unsigned int filled_columns(const struct table *table)
{
	unsigned int count = table->count;

	while (count && !table->fields[count - 1].length)
		count--;
	return count;
}

static bool has_column(struct table *table, const char *key)
{
	for (unsigned int i = 0; i < table->count; i++) {
		g_autofree char *name = g_strndup(table->fields[i].text, table->fields[i].length);

		if (table_name_is(name, key))
			return true;
	}
	return false;
}

/* The right separator is the one that sets @key apart. Quotes count as punctuation in a name. */
static bool is_header(struct table *table, const struct line *line, const char *key)
{
	for (const char *separator = SEPARATORS; *separator; separator++) {
		table->separator = *separator;
		split_bare(table, line);
		if (table->count > 1 && has_column(table, key))
			return true;
	}
	return false;
}

bool table_next_header(struct table *table, const char *key, GError **error)
{
	struct line line = { 0 };

	while (line.number <= TABLE_MAX_TITLE_LINES && lines_next(table->lines, &line, error)) {
		table->started = true;
		if (!is_header(table, &line, key))
			continue;
		lines_unread(table->lines, &line);
		if (!split(table, error))
			return false;
		table->columns = filled_columns(table);
		g_strfreev(table->names);
		table->names = g_new0(char *, table->columns + 1);
		for (unsigned int i = 0; i < table->columns; i++)
			table->names[i] = g_strndup(table->fields[i].text, table->fields[i].length);
		return true;
	}
	return false;
}

static bool read_header(struct table *table, const char *key, GError **error)
{
	g_autoptr(GError) fault = NULL;

	if (table_next_header(table, key, &fault))
		return true;
	if (fault)
		return fail(error, "%s", fault->message);
	table->line = 1;
	if (!table->started)
		return table_fail(table, error, "the file is empty");
	return table_fail(
		table, error,
		"no header with a %s column; expected CSV with commas, semicolons or tabs", key);
}

struct table *table_open(const char *path, const char *key, GError **error)
{
	struct lines *lines = lines_open(path, error);
	struct table *table;

	if (!lines)
		return NULL;
	table = g_new0(struct table, 1);
	table->path = g_strdup(path);
	table->lines = lines;
	table->unquoted = g_string_new(NULL);
	csv_init(&table->parser, 0);
	if (!read_header(table, key, error))
		g_clear_pointer(&table, table_close);
	return table;
}

/* Files that were joined with cat have one. */
static bool repeats_header(const struct table *table)
{
	for (unsigned int i = table->columns; i--;) {
		const struct field *field = &table->fields[i];

		if (field->length != strlen(table->names[i]) ||
		    memcmp(field->text, table->names[i], field->length) != 0)
			return false;
	}
	return true;
}

bool table_next(struct table *table, GError **error)
{
	while (split(table, error)) {
		unsigned int filled = filled_columns(table);

		if (!filled)
			continue;
		if (table->count < table->columns || filled > table->columns)
			return table_fail(table, error,
					  "the row has %u values, but the header has %u",
					  table->count, table->columns);
		if (!repeats_header(table))
			return true;
	}
	return false;
}

void table_close(struct table *table)
{
	csv_free(&table->parser);
	g_string_free(table->unquoted, true);
	g_strfreev(table->names);
	lines_close(table->lines);
	g_free(table->path);
	g_free(table);
}
