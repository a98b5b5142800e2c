// SPDX-License-Identifier: GPL-2.0
#include "trainer/learn/classes.h"
#include "trainer/learn/dataset.h"
#include "trainer/util/error.h"
#include "trainer/util/model_file.h"

/* What GLib needs for the arrays of an empty take, and to intern a string. */
#define TAKE_BYTES 512
#define INTERNING_BYTES 64

/* The front of the pipeline, which turns one source's rows into grains. */
struct intake {
	struct dataset *dataset;
	struct mkbd_pipeline *pipeline;
	struct mkbd_stepper stepper;
	struct take *take;
	u32 last_time_us;
	unsigned int lights;
};

static void take_free(void *data)
{
	struct take *take = data;

	g_array_unref(take->clips);
	g_array_unref(take->keys);
	for (int light = 0; light < MKBD_LIGHTS; light++)
		g_array_unref(take->signal[light]);
	g_free(take);
}

struct dataset *dataset_new(u32 max_grain_us)
{
	struct dataset *dataset = g_new0(struct dataset, 1);

	dataset->max_grain_us = max_grain_us;
	dataset->takes = g_ptr_array_new_with_free_func(take_free);
	return dataset;
}

void dataset_clear(struct dataset *dataset)
{
	g_ptr_array_set_size(dataset->takes, 0);
	dataset->bytes = 0;
}

void dataset_free(struct dataset *dataset)
{
	g_ptr_array_unref(dataset->takes);
	g_free(dataset);
}

struct take *dataset_add_take(struct dataset *dataset)
{
	struct take *take = g_new0(struct take, 1);

	take->clips = g_array_new(FALSE, FALSE, sizeof(struct clip));
	take->keys = g_array_new(FALSE, FALSE, sizeof(u8));
	for (int light = 0; light < MKBD_LIGHTS; light++)
		take->signal[light] = g_array_new(FALSE, TRUE,
						  mkbd_cells(&dataset->geometry) * sizeof(u16));
	g_ptr_array_add(dataset->takes, take);
	dataset->bytes += TAKE_BYTES;
	return take;
}

void dataset_add_grain(struct dataset *dataset, struct take *take, const struct mkbd_step *grain,
		       unsigned int lights)
{
	for (unsigned int light = 0; light < lights; light++) {
		GArray *signal = take->signal[light];

		dataset->bytes += (u64)(take->keys->len + 1 - signal->len) *
				  g_array_get_element_size(signal);
		g_array_set_size(signal, take->keys->len);
		g_array_append_vals(signal, grain->signal[light], 1);
	}
	g_array_append_val(take->keys, grain->keys);
	dataset->bytes += sizeof(grain->keys);
}

static void start_take(struct intake *intake, u32 time_us)
{
	intake->take = dataset_add_take(intake->dataset);
	intake->last_time_us = time_us;
	intake->lights = 1;
	mkbd_stepper_reset(&intake->stepper);
}

static const char *intern(struct dataset *dataset, const char *text)
{
	if (text && !g_quark_try_string(text))
		dataset->bytes += strlen(text) + INTERNING_BYTES;
	return g_intern_string(text);
}

static void add_row(struct intake *intake, const struct recording_row *row)
{
	struct mkbd_frame frame = row->frame;
	struct mkbd_result unused;
	struct mkbd_step grain;
	struct take *take;
	unsigned int grains;

	if (!intake->take || frame.flags & MKBD_FLAG_NEW_STREAM)
		start_take(intake, frame.time_us);
	take = intake->take;
	if (!take->clips->len || (!row->index && !row->closing)) {
		struct clip clip = {
			.label = intern(intake->dataset, row->label),
			.subject = intern(intake->dataset, row->subject),
			.group = intern(intake->dataset, row->extra),
			.first = take->keys->len,
		};

		g_array_append_val(take->clips, clip);
		intake->dataset->bytes += sizeof(clip);
	}
	mkbd_pipeline_feed(intake->pipeline, &frame, &unused);
	frame.readings = mkbd_pipeline_signal(intake->pipeline, frame.light);
	intake->lights = max(intake->lights, frame.light + 1U);
	grains = mkbd_stepper_feed(&intake->stepper, &frame, frame.time_us - intake->last_time_us,
				   &grain);
	intake->last_time_us = frame.time_us;
	for (; grains; grains--, grain.keys = 0)
		dataset_add_grain(intake->dataset, take, &grain, intake->lights);
	if (!row->closing)
		take_clip(take, take->clips->len - 1)->end = take->keys->len;
}

static bool adopt_geometry(struct dataset *dataset, const struct mkbd_geometry *geometry,
			   GError **error)
{
	const struct mkbd_geometry *first = &dataset->geometry;

	if (!dataset->grain_us) {
		dataset->geometry = *geometry;
		dataset->grain_us = geometry->period_us *
				    max(dataset->max_grain_us / geometry->period_us, 1U);
	}
	if (geometry->width != first->width || geometry->height != first->height)
		return fail(error, "its sensor has %ux%u cells, but the one before has %ux%u",
			    geometry->width, geometry->height, first->width, first->height);
	if (geometry->period_us > MKBD_MAX_CATCH_UP * dataset->grain_us)
		return fail(error,
			    "its %.0f Hz are too slow to go with the %.0f Hz of the one before",
			    1e6 / geometry->period_us, 1e6 / first->period_us);
	return true;
}

bool dataset_add(struct dataset *dataset, const struct mkbd_geometry *geometry, row_source next,
		 void *source, GError **error)
{
	struct intake intake = { .dataset = dataset };
	const struct recording_row *row;
	struct mkbd_arena arena = { 0 };
	GError *fault = NULL;

	if (!adopt_geometry(dataset, geometry, error))
		return false;
	mkbd_stepper_place(&intake.stepper, &arena, &dataset->geometry, dataset->grain_us);
	arena = (struct mkbd_arena){ .base = g_malloc(arena.used) };
	mkbd_stepper_place(&intake.stepper, &arena, &dataset->geometry, dataset->grain_us);
	intake.pipeline = pipeline_new(geometry, NULL, NULL);
	while ((row = next(source, &fault)))
		add_row(&intake, row);
	g_free(intake.pipeline);
	g_free(arena.base);
	if (fault)
		g_propagate_error(error, fault);
	return !fault;
}

/* Users' files, which are refused at the first row that goes beyond a limit. */
struct files {
	const struct dataset *dataset;
	struct classes seen;
	const char *path;
	struct recording_reader *reader;
};

static bool within_limits(struct files *files, const struct recording_row *row, GError **error)
{
	if (files->dataset->bytes > DATASET_MAX_BYTES)
		return fail(error, "the recordings would take more than %llu GiB of memory",
			    DATASET_MAX_BYTES >> 30);
	return row->index || !label_is_gesture(row->label) ||
	       classes_admit(&files->seen, row->label, error);
}

static const struct recording_row *next_recorded(void *source, GError **error)
{
	struct files *files = source;
	const struct recording_row *row = recording_next(files->reader, error);

	if (!row || within_limits(files, row, error))
		return row;
	g_prefix_error(error, "%s:%" G_GUINT64_FORMAT ": ", files->path, row->line);
	return NULL;
}

bool dataset_add_files(struct dataset *dataset, char **paths, const char *group_column,
		       GError **error)
{
	struct files files = { .dataset = dataset, .seen.count = 1 };

	if (!*paths)
		return fail(error, "name at least one recording");
	for (; *paths; paths++) {
		g_autoptr(RecordingReader) reader = recording_open(*paths, group_column, error);

		if (!reader)
			return false;
		recording_require_labels(reader);
		if (!adopt_geometry(dataset, recording_geometry(reader), error)) {
			g_prefix_error(error, "%s: ", *paths);
			return false;
		}
		files.path = *paths;
		files.reader = reader;
		if (!dataset_add(dataset, recording_geometry(reader), next_recorded, &files, error))
			return false;
	}
	return true;
}

struct dataset *dataset_new_part(const struct dataset *whole)
{
	struct dataset *part = dataset_new(whole->max_grain_us);

	part->geometry = whole->geometry;
	part->grain_us = whole->grain_us;
	return part;
}

void dataset_absorb(struct dataset *dataset, struct dataset *part)
{
	adopt_geometry(dataset, &part->geometry, NULL);
	dataset->bytes += part->bytes;
	g_ptr_array_extend_and_steal(dataset->takes, part->takes);
	g_free(part);
}

GPtrArray *dataset_clips(const struct dataset *dataset)
{
	GPtrArray *clips = g_ptr_array_new();

	for (unsigned int i = 0; i < dataset->takes->len; i++) {
		const struct take *take = dataset_take(dataset, i);

		for (unsigned int j = 0; j < take->clips->len; j++)
			g_ptr_array_add(clips, take_clip(take, j));
	}
	return clips;
}
