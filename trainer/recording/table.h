/* SPDX-License-Identifier: GPL-2.0 */
/* Rows of fields under a header, from CSV as people and spreadsheets save it. */
#ifndef RECORDING_TABLE_H
#define RECORDING_TABLE_H

#include <csv.h>

#include "trainer/recording/lines.h"

#define TABLE_MAX_COLUMNS 4096
#define TABLE_MAX_TITLE_LINES 100
#define FIELD_NOT_PLAIN U32_MAX

/**
 * struct field - one value, without its quotes and the spaces around it
 * @text: not terminated
 * @length: bytes in @text
 * @plain: its value if it is one to four digits, as most are; else FIELD_NOT_PLAIN
 */
struct field {
	const char *text;
	u32 length;
	u32 plain;
};

/**
 * struct table - an open file
 * @path: for messages
 * @lines: the source, through which a caller may look ahead
 * @line: where the current row begins
 * @names: the header, ended by NULL
 * @columns: entries in @names
 * @fields: the current row, valid until the next is read
 */
struct table {
	char *path;
	struct lines *lines;
	u64 line;
	char **names;
	unsigned int columns;
	struct field fields[TABLE_MAX_COLUMNS + 1];
	/* private: */
	unsigned int count;
	bool started;
	char separator;
	struct csv_parser parser;
	GString *unquoted;
	bool row_ended;
};

/* The header is the first line that has the column @key, a name as table_name_is() takes it. */
struct table *table_open(const char *path, const char *key, GError **error);
/* Takes the header for a title, and looks for another. If there is none, no row can be read. */
bool table_next_header(struct table *table, const char *key, GError **error);
/* Skips empty rows and repeats of the header. False at the end, and with @error set at a fault. */
bool table_next(struct table *table, GError **error);
void table_close(struct table *table);

/* Compares the names of columns, with no regard to case, spaces and punctuation. */
bool table_name_is(const char *name, const char *wanted);
/* Sets @error to a message with the file and the current line, and returns false. */
bool table_fail(const struct table *table, GError **error, const char *format, ...)
	G_GNUC_PRINTF(3, 4);
/* The same for a value, as in: r0c1 is "x", which @complaint. */
bool table_refuse(const struct table *table, int column, const char *complaint, GError **error);

#endif
