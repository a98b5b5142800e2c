/* SPDX-License-Identifier: GPL-2.0 */
/* A finished forest's opinions of warped copies, kept so that decisions can be tried on them. */
#ifndef LEARN_REHEARSAL_H
#define LEARN_REHEARSAL_H

#include "trainer/learn/passage.h"
#include "trainer/score/score.h"

struct rehearsal;

/**
 * struct sightings - the events of a rehearsal
 * @alarms: by class, those where no such gesture was made
 * @slots: a bit for each slot, from 1, that was reported where its class was made
 */
struct sightings {
	u64 alarms[MKBD_MAX_CLASSES];
	u64 slots;
};

/* Plays one pass for @model, which is that of @draft or of its base. */
struct rehearsal *rehearsal_new(const struct dataset *dataset, const struct draft *draft,
				const struct mkbd_model *model, const GArray *passages, u64 seed);
void rehearsal_free(struct rehearsal *rehearsal);
/* Adds to @sightings, which is optional. */
struct summary *rehearsal_score(const struct rehearsal *rehearsal,
				const struct mkbd_decision_settings *settings,
				struct sightings *sightings);

#endif
