/* SPDX-License-Identifier: GPL-2.0 */
/* The classes that a model is to have, from the labels of its training clips, and their slots. */
#ifndef LEARN_CLASSES_H
#define LEARN_CLASSES_H

#include "trainer/learn/dataset.h"

/**
 * struct classes - "none", those of the base model in their order, then the rest by name
 * @count: with "none"
 * @table: as the model stores them
 * @examples: training clips of each
 * @none_grains: the length of all clips of "none"
 * @typical_grains: the median length of a gesture
 */
struct classes {
	unsigned int count;
	struct mkbd_class table[MKBD_MAX_CLASSES];
	unsigned int examples[MKBD_MAX_CLASSES];
	u64 none_grains;
	u32 typical_grains;
};

/* @base may be NULL. */
bool classes_gather(struct classes *classes, const struct dataset *dataset,
		    const struct mkbd_model *base, GError **error);
/* Adds the class of a gesture's @label, with no slot yet, unless it is there. */
bool classes_admit(struct classes *classes, const char *label, GError **error);
/* 0 for a label that is no gesture of these. */
unsigned int classes_find(const struct classes *classes, const char *label);

static inline bool class_is_per_hand(const struct mkbd_class *class)
{
	return class->slot[MKBD_HAND_LEFT] != class->slot[MKBD_HAND_RIGHT];
}

#endif
