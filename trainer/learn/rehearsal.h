/* SPDX-License-Identifier: GPL-2.0 */
/* A finished forest's opinions of warped copies, kept so that decisions can be tried on them. */
#ifndef LEARN_REHEARSAL_H
#define LEARN_REHEARSAL_H

#include "trainer/learn/passage.h"
#include "trainer/score/score.h"

struct rehearsal;

/* Plays one pass for @model, which is that of @draft or of its base. */
struct rehearsal *rehearsal_new(const struct dataset *dataset, const struct draft *draft,
				const struct mkbd_model *model, const GArray *passages, u64 seed);
void rehearsal_free(struct rehearsal *rehearsal);
/* @alarms is optional, and counts by class the events where no such gesture was made. */
struct summary *rehearsal_score(const struct rehearsal *rehearsal,
				const struct mkbd_decision_settings *settings, u64 *alarms);

#endif
