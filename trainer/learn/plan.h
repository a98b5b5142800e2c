/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LEARN_PLAN_H
#define LEARN_PLAN_H

#include "trainer/learn/syllabus.h"

/**
 * struct plan - the size of a forest
 * @stages: harvests
 * @rounds: of boosting on each
 * @class_trees: in a round, beside one for the end
 * @leaves: as in &struct round
 * @rate: likewise
 * @wariness: for syllabus_grow_wary()
 */
struct plan {
	int stages;
	int rounds;
	unsigned int class_trees;
	u32 leaves[QUESTIONS];
	float rate;
	float wariness;
};

/* What the default method grows from recordings, with no base. */
extern const struct plan afresh_plan;

#endif
