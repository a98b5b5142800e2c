/* SPDX-License-Identifier: GPL-2.0 */
/* Labelled recordings in memory, calibrated as the driver would and averaged into grains. */
#ifndef LEARN_DATASET_H
#define LEARN_DATASET_H

#include "kmod/core/model.h"
#include "trainer/recording/reader.h"

/* The most memory that recordings may take. */
#define DATASET_MAX_BYTES (4ULL << 30)

/**
 * struct clip - one example. Its strings are interned, so they compare as pointers.
 * @label: as recorded, with the hand
 * @subject: or NULL
 * @group: its value in the column asked for, or NULL
 * @first: its first grain
 * @end: the grain after its last
 * @held_out: nothing is learned from it
 */
struct clip {
	const char *label;
	const char *subject;
	const char *group;
	u32 first;
	u32 end;
	bool held_out;
};

/**
 * struct take - one stream. The grains after its last clip are the closing half second.
 * @clips: &struct clip, in order
 * @signal: for each lighting, an image of u16 for each grain; or none if it never had that lighting
 * @keys: the key flags, a u8 for each grain
 * @simulated: the trainer made it up
 */
struct take {
	GArray *clips;
	GArray *signal[MKBD_LIGHTS];
	GArray *keys;
	bool simulated;
};

/**
 * struct dataset - takes from one sensor
 * @geometry: of the first source
 * @max_grain_us: a grain is as many frames as fit in this, and at least one
 * @grain_us: the result
 * @takes: &struct take
 * @bytes: about what the takes occupy
 */
struct dataset {
	struct mkbd_geometry geometry;
	u32 max_grain_us;
	u32 grain_us;
	GPtrArray *takes;
	u64 bytes;
};

/* Gives the next labelled row, or NULL at the end and with @error set. */
typedef const struct recording_row *(*row_source)(void *source, GError **error);

struct dataset *dataset_new(u32 max_grain_us);
void dataset_clear(struct dataset *dataset);
void dataset_free(struct dataset *dataset);
bool dataset_add(struct dataset *dataset, const struct mkbd_geometry *geometry, row_source next,
		 void *source, GError **error);
/* @group_column may be NULL. */
bool dataset_add_files(struct dataset *dataset, char **paths, const char *group_column,
		       GError **error);
struct take *dataset_add_take(struct dataset *dataset);
/* Stores the first @lights of the lightings. */
void dataset_add_grain(struct dataset *dataset, struct take *take, const struct mkbd_step *grain,
		       unsigned int lights);
/* An empty data set with the grains of @whole, for another thread to fill. */
struct dataset *dataset_new_part(const struct dataset *whole);
/* Moves the takes of @part, which came from dataset_new_part(), and frees it. */
void dataset_absorb(struct dataset *dataset, struct dataset *part);

typedef struct dataset Dataset;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dataset, dataset_free)

static inline struct take *dataset_take(const struct dataset *dataset, unsigned int index)
{
	return g_ptr_array_index(dataset->takes, index);
}

static inline struct clip *take_clip(const struct take *take, unsigned int index)
{
	return &g_array_index(take->clips, struct clip, index);
}

static inline bool label_is_gesture(const char *label)
{
	return !g_str_equal(label, LABEL_NONE) && !g_str_equal(label, LABEL_EMPTY);
}

static inline bool clip_is_gesture(const struct clip *clip)
{
	return label_is_gesture(clip->label);
}

/* All clips, in order. The array does not own them. */
GPtrArray *dataset_clips(const struct dataset *dataset);

#endif
