/* SPDX-License-Identifier: GPL-2.0 */
/* Reads a recording one row at a time, in constant memory, as frames for the core. */
#ifndef RECORDING_READER_H
#define RECORDING_READER_H

#include <glib.h>

#include "kmod/core/frame.h"

#define LABEL_NONE "none"
#define LABEL_EMPTY "empty"
/* A longer step in time starts a new stream. */
#define STREAM_MAX_STEP_US 1000000

/**
 * struct recording_row - one frame of a recording, valid until the next is read
 * @frame: has MKBD_FLAG_NEW_STREAM where a stream starts, MKBD_FLAG_BARE in `empty` rows and
 *	the key flags of the `keys` column
 * @clip: the clip's name
 * @label: the clip's label, or NULL if it has none
 * @subject: NULL if the file names none
 * @extra: the value in the column asked for at opening, or NULL
 * @line: where the row stands in the file
 * @index: counts from 0 in the clip
 * @closing: one of the frames of bare sensor, half a second in all, that the reader adds to the
 *	last clip of each stream. Its readings are the background, or 0 if there is none yet.
 * @opening: an `empty` row that the reader adds before a stream, to hand it the background that
 *	the file gave in an earlier one. It is fed to the core, but belongs to no clip.
 */
struct recording_row {
	struct mkbd_frame frame;
	const char *clip;
	const char *label;
	const char *subject;
	const char *extra;
	u64 line;
	u64 index;
	bool closing;
	bool opening;
};

struct recording_reader;

/* @extra_column, if not NULL, names a column that the file must have. */
struct recording_reader *recording_open(const char *path, const char *extra_column, GError **error);
/* Whether @path was meant to be a recording, however damaged its rows are. */
bool recording_has_header(const char *path);
/* For training and scoring: a row with no label, or a clip with two, is then a fault. */
void recording_require_labels(struct recording_reader *reader);
const struct mkbd_geometry *recording_geometry(const struct recording_reader *reader);
/* NULL at the end of the file, and with @error set at a fault. */
const struct recording_row *recording_next(struct recording_reader *reader, GError **error);
void recording_close(struct recording_reader *reader);

typedef struct recording_reader RecordingReader;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RecordingReader, recording_close)

#endif
