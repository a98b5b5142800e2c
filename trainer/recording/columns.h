/* SPDX-License-Identifier: GPL-2.0 */
/* Which column of a recording holds what, and how its values are spelled. */
#ifndef RECORDING_COLUMNS_H
#define RECORDING_COLUMNS_H

#include "kmod/core/frame.h"
#include "trainer/recording/table.h"

#define TIME_COLUMN "time_ms"
#define NO_COLUMN (-1)

/* The `light` column's values, by &enum mkbd_light. */
extern const char *const light_names[MKBD_LIGHTS];

struct columns {
	int time;
	int clip;
	int label;
	int subject;
	int light;
	int keys;
	int extra;
	int cells[MKBD_MAX_CELLS];
	unsigned int cell_count;
};

bool columns_have_readings(const struct table *table);
/* Also sets @geometry's width and height. @extra is as for recording_open(). */
bool columns_find(struct columns *columns, const struct table *table, const char *extra,
		  struct mkbd_geometry *geometry, GError **error);
/* @time_us comes in as the time of the row before, which shows up a thousands separator. */
bool columns_read_time(const struct columns *columns, const struct table *table, s64 *time_us,
		       GError **error);
/* Fills @readings, and sets @frame's light and its key flags. */
bool columns_read_frame(const struct columns *columns, const struct table *table, u16 *readings,
			struct mkbd_frame *frame, GError **error);

#endif
