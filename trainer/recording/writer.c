// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "trainer/recording/columns.h"
#include "trainer/recording/text.h"
#include "trainer/recording/writer.h"
#include "trainer/util/error.h"
#include "trainer/util/output.h"

#define GZIP_BUFFER_BYTES (128 << 10)
/* The time, light and keys, then a separator and four digits for each cell. */
#define FRAME_MAX_BYTES (64 + 5 * MKBD_MAX_CELLS)

struct recording_writer {
	char *path;
	/* Where @path leads, and the file that will replace it. NULL when writing directly. */
	char *target;
	char *partial;
	int fd;
	gzFile file;
	unsigned int cells;
	bool started;
	u32 last_us;
	u64 time_us;
	GString *names;
};

static bool fail_to_write(const struct recording_writer *writer, GError **error)
{
	return fail(error, "cannot write %s: %s", writer->path, g_strerror(errno));
}

/* Reading a keyboard needs sudo, but training on the file should not. */
static int give_to_sudo_user(int fd)
{
	const char *user = getenv("SUDO_UID"), *group = getenv("SUDO_GID");

	return !geteuid() && user && group ? fchown(fd, atol(user), atol(group)) : 0;
}

static int open_output(struct recording_writer *writer)
{
	struct stat status;
	int fd;

	if (!stat(writer->path, &status) && !S_ISREG(status.st_mode))
		return open(writer->path, O_WRONLY | O_CLOEXEC);
	writer->target = output_target(writer->path);
	if (!writer->target)
		return -1;
	writer->partial = g_strconcat(writer->target, ".part-XXXXXX", NULL);
	fd = g_mkstemp_full(writer->partial, O_WRONLY | O_CLOEXEC, 0600);
	if (fd < 0)
		g_clear_pointer(&writer->partial, g_free);
	else
		give_to_sudo_user(fd);
	return fd;
}

static bool put(struct recording_writer *writer, const char *text, size_t length, GError **error)
{
	return gzwrite(writer->file, text, length) || fail_to_write(writer, error);
}

static bool begin(struct recording_writer *writer, unsigned int width, GError **error)
{
	g_autoptr(GString) header = g_string_new("clip,subject,label," TIME_COLUMN ",light,keys");

	writer->fd = open_output(writer);
	if (writer->fd < 0)
		return fail_to_write(writer, error);
	/* zlib closes its descriptor, and ours must outlive that for fsync(). */
	writer->file = gzdopen(fcntl(writer->fd, F_DUPFD_CLOEXEC, 0),
			       g_str_has_suffix(writer->path, ".gz") ? "w1" : "wT");
	if (!writer->file)
		return fail_to_write(writer, error);
	gzbuffer(writer->file, GZIP_BUFFER_BYTES);
	for (unsigned int cell = 0; cell < writer->cells; cell++)
		g_string_append_printf(header, ",r%uc%u", cell / width, cell % width);
	g_string_append_c(header, '\n');
	return put(writer, header->str, header->len, error);
}

struct recording_writer *recording_create(const char *path, const struct mkbd_geometry *geometry,
					  GError **error)
{
	struct recording_writer *writer = g_new0(struct recording_writer, 1);

	writer->path = g_strdup(path);
	writer->cells = mkbd_cells(geometry);
	writer->names = g_string_new(NULL);
	if (!begin(writer, geometry->width, error))
		g_clear_pointer(&writer, recording_discard);
	return writer;
}

/* printf() for each cell would take most of the time of writing. */
static char *put_reading(char *at, unsigned int value)
{
	*at++ = ',';
	*at = '0' + value / 1000;
	at += value >= 1000;
	*at = '0' + value / 100 % 10;
	at += value >= 100;
	*at = '0' + value / 10 % 10;
	at += value >= 10;
	*at++ = '0' + value % 10;
	return at;
}

bool recording_write(struct recording_writer *writer, const struct recording_row *row,
		     GError **error)
{
	const char *names[] = { row->clip, row->subject, row->label };
	const struct mkbd_frame *frame = &row->frame;
	char text[FRAME_MAX_BYTES], *at = text;

	if (writer->started && !(frame->flags & MKBD_FLAG_NEW_STREAM))
		writer->time_us += (u32)(frame->time_us - writer->last_us);
	else
		writer->time_us = 0;
	writer->started = true;
	writer->last_us = frame->time_us;

	g_string_truncate(writer->names, 0);
	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		text_append_field(writer->names, names[i] ?: "");
		g_string_append_c(writer->names, ',');
	}
	at += sprintf(at, "%" G_GUINT64_FORMAT ".%03u,%s,%u", writer->time_us / 1000,
		      (unsigned int)(writer->time_us % 1000), light_names[frame->light],
		      frame->flags & (MKBD_FLAG_KEY_DOWN | MKBD_FLAG_KEY_UP));
	for (unsigned int cell = 0; cell < writer->cells; cell++)
		at = put_reading(at, frame->readings[cell]);
	*at++ = '\n';
	return put(writer, writer->names->str, writer->names->len, error) &&
	       put(writer, text, at - text, error);
}

bool recording_finish(struct recording_writer *writer, GError **error)
{
	bool done = gzclose(g_steal_pointer(&writer->file)) == Z_OK;

	if (done && writer->partial)
		done = !fsync(writer->fd) && !rename(writer->partial, writer->target);
	if (done)
		g_clear_pointer(&writer->partial, g_free);
	else
		fail_to_write(writer, error);
	recording_discard(writer);
	return done;
}

void recording_discard(struct recording_writer *writer)
{
	if (!writer)
		return;
	if (writer->file)
		gzclose(writer->file);
	if (writer->fd >= 0)
		close(writer->fd);
	if (writer->partial)
		unlink(writer->partial);
	g_string_free(writer->names, true);
	g_free(writer->partial);
	g_free(writer->target);
	g_free(writer->path);
	g_free(writer);
}
