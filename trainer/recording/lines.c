// SPDX-License-Identifier: GPL-2.0
#include <errno.h>

#include "trainer/recording/lines.h"
#include "trainer/util/error.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define MARK_BYTES 3
#define CHUNK_BYTES (64 << 10)
/* A chunk grows by at most half on its way from UTF-16, and a last line may gain an ending. */
#define CHUNK_ROOM (2 * CHUNK_BYTES)
#ifndef BUFFER_BYTES
#define BUFFER_BYTES (4 << 20)
#endif

_Static_assert(BUFFER_BYTES > LINE_MAX_BYTES + CHUNK_ROOM, "the longest line must fit");

struct lines {
	char *path;
	gzFile file;
	GIConv from_utf16;
	char undecoded[CHUNK_BYTES];
	size_t undecoded_length;
	char ending;
	bool ended;
	u64 number;
	char *next;
	char *end;
	char *mark;
	u64 mark_number;
	char buffer[BUFFER_BYTES];
};

static bool fail_to_read(struct lines *lines, int status, GError **error)
{
	if (status == Z_ERRNO)
		return fail(error, "cannot read %s: %s", lines->path, g_strerror(errno));
	return fail(error, "%s:%" G_GUINT64_FORMAT ": the gzip data are %s", lines->path,
		    lines->number + 1, status == Z_BUF_ERROR ? "cut short" : "damaged");
}

static bool read_chunk(struct lines *lines, char *to, size_t room, size_t *length, GError **error)
{
	int count = gzread(lines->file, to, room);
	int status;

	gzerror(lines->file, &status);
	if (count <= 0 && status != Z_OK)
		return fail_to_read(lines, status, error);
	lines->ended = !count;
	*length += count;
	return true;
}

static u64 unfinished_line(const struct lines *lines)
{
	u64 number = lines->number + 1;

	for (const char *at = lines->next; at < lines->end; at++)
		number += *at == lines->ending;
	return number;
}

static bool decode_chunk(struct lines *lines, GError **error)
{
	char *from = lines->undecoded;
	size_t room = CHUNK_ROOM;

	if (g_iconv(lines->from_utf16, &from, &lines->undecoded_length, &lines->end, &room) ==
		    (size_t)-1 &&
	    (errno != EINVAL || lines->ended))
		return fail(error, "%s:%" G_GUINT64_FORMAT ": the UTF-16 text is damaged",
			    lines->path, unfinished_line(lines));
	memmove(lines->undecoded, from, lines->undecoded_length);
	return true;
}

static bool append_chunk(struct lines *lines, GError **error)
{
	size_t length = 0;

	if (lines->from_utf16)
		return read_chunk(lines, lines->undecoded + lines->undecoded_length,
				  CHUNK_BYTES - lines->undecoded_length, &lines->undecoded_length,
				  error) &&
		       decode_chunk(lines, error);
	if (!read_chunk(lines, lines->end, CHUNK_BYTES, &length, error))
		return false;
	lines->end += length;
	return true;
}

/* Joined files have one each, and Gnumeric's UTF-16 has them all through. */
static void drop_byte_order_marks(struct lines *lines)
{
	char *to = memchr(lines->next, BYTE_ORDER_MARK[0], lines->end - lines->next);

	if (!to)
		return;
	for (const char *from = to; from < lines->end;) {
		if (lines->end - from >= MARK_BYTES && !memcmp(from, BYTE_ORDER_MARK, MARK_BYTES))
			from += MARK_BYTES;
		else
			*to++ = *from++;
	}
	lines->end = to;
}

/* The first chunk tells the encoding and the line ending. */
static bool begin(struct lines *lines, GError **error)
{
	size_t length;

	if (!append_chunk(lines, error))
		return false;
	if (!memcmp(lines->buffer, "\xff\xfe", 2) || !memcmp(lines->buffer, "\xfe\xff", 2)) {
		lines->from_utf16 = g_iconv_open("UTF-8", "UTF-16");
		if (lines->from_utf16 == (GIConv)-1) {
			lines->from_utf16 = NULL;
			return fail(error, "%s: this system cannot read UTF-16", lines->path);
		}
		lines->undecoded_length = lines->end - lines->buffer;
		memcpy(lines->undecoded, lines->buffer, lines->undecoded_length);
		lines->end = lines->buffer;
		if (!decode_chunk(lines, error))
			return false;
	}
	drop_byte_order_marks(lines);
	length = lines->end - lines->next;
	if (!memchr(lines->next, '\n', length) && memchr(lines->next, '\r', length))
		lines->ending = '\r';
	return true;
}

struct lines *lines_open(const char *path, GError **error)
{
	gzFile file = gzopen(path, "rbe");
	struct lines *lines;

	if (!file) {
		(void)fail(error, "cannot open %s: %s", path, g_strerror(errno));
		return NULL;
	}
	gzbuffer(file, CHUNK_BYTES / 2);
	lines = g_new0(struct lines, 1);
	lines->path = g_strdup(path);
	lines->file = file;
	lines->ending = '\n';
	lines->next = lines->buffer;
	lines->end = lines->buffer;
	if (!begin(lines, error))
		g_clear_pointer(&lines, lines_close);
	return lines;
}

/* False if there is no more to read, or no room for it before the mark is given up. */
static bool refill(struct lines *lines, GError **error)
{
	size_t left = lines->end - lines->next;

	if (lines->ended) {
		if (left)
			*lines->end++ = lines->ending;
		return left;
	}
	if (!lines->mark) {
		lines->next = memmove(lines->buffer, lines->next, left);
		lines->end = lines->next + left;
	}
	if (lines->end - lines->buffer >= BUFFER_BYTES - CHUNK_ROOM || !append_chunk(lines, error))
		return false;
	drop_byte_order_marks(lines);
	return true;
}

bool lines_next(struct lines *lines, struct line *line, GError **error)
{
	char *end;

	for (;;) {
		end = memchr(lines->next, lines->ending, lines->end - lines->next);
		if ((end ?: lines->end) - lines->next > LINE_MAX_BYTES)
			return fail(error,
				    "%s:%" G_GUINT64_FORMAT ": the line is longer than %d KiB",
				    lines->path, lines->number + 1, LINE_MAX_BYTES >> 10);
		if (end)
			break;
		if (!refill(lines, error))
			return false;
	}
	line->start = lines->next;
	line->number = ++lines->number;
	lines->next = end + 1;
	while (end > line->start && end[-1] == '\r')
		end--;
	line->end = end;
	return true;
}

void lines_unread(struct lines *lines, const struct line *line)
{
	lines->next = lines->buffer + (line->start - lines->buffer);
	lines->number--;
}

void lines_mark(struct lines *lines)
{
	lines->mark = lines->next;
	lines->mark_number = lines->number;
}

void lines_rewind(struct lines *lines)
{
	lines->next = g_steal_pointer(&lines->mark);
	lines->number = lines->mark_number;
}

void lines_close(struct lines *lines)
{
	if (lines->from_utf16)
		g_iconv_close(lines->from_utf16);
	gzclose(lines->file);
	g_free(lines->path);
	g_free(lines);
}
