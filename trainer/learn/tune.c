// SPDX-License-Identifier: GPL-2.0
#include "trainer/learn/tune.h"

struct mkbd_decision_settings rehearsal_choose(const struct rehearsal *rehearsal,
					       const struct mkbd_decision_settings *choices,
					       unsigned int count)
{
	double *errors = g_new0(double, count);
	unsigned int best = 0;

#pragma omp parallel for schedule(dynamic)
	for (unsigned int i = 0; i < count; i++) {
		struct summary *summary = rehearsal_score(rehearsal, &choices[i], NULL);

		errors[i] = summary->total.event_error;
		summary_free(summary);
	}
	for (unsigned int i = 1; i < count; i++)
		if (errors[i] < errors[best])
			best = i;
	g_free(errors);
	return choices[best];
}

static const double thresholds[] = { 0.7, 0.8, 0.87, 0.92, 0.95, 0.97, 0.982, 0.99, 0.995 };
/* The settings that all classes share. */
static const struct {
	u16 memory;
	double ended;
} manners[] = { { 2, 0.6 }, { 2, 0.9 }, { 3, 0.6 }, { 3, 0.9 } };

/* That fewer than these pass a higher threshold does not show that the next one will. */
#define MANY_GESTURES 100
#define THRESHOLDS ARRAY_SIZE(thresholds)
#define MANNERS ARRAY_SIZE(manners)

struct fitting {
	double costs[MANNERS][MKBD_MAX_CLASSES][THRESHOLDS];
	u64 made[MKBD_MAX_CLASSES];
};

struct fitting *fitting_new(void)
{
	return g_new0(struct fitting, 1);
}

static struct mkbd_decision_settings settings_at(const struct draft *draft, size_t manner,
						 size_t level)
{
	struct mkbd_decision_settings settings = draft->model.decision;

	settings.memory = manners[manner].memory;
	settings.ended = (u16)(MKBD_CERTAIN * manners[manner].ended);
	settings.threshold = (u16)(MKBD_CERTAIN * thresholds[level]);
	return settings;
}

static void add_cost(double costs[THRESHOLDS], size_t level, const struct measures *measures,
		     u64 alarms, double alarm_weight)
{
	/* One that came in place of another gesture's event is that gesture's error. */
	double half = alarm_weight * (double)min(alarms, measures->stray_events) / 2;

	costs[level] += (double)(measures->gestures - measures->outcomes[OUTCOME_RIGHT]) + half;
	/* An alarm that one threshold only just stops will pass it another day. */
	costs[min(level + 1, THRESHOLDS - 1)] += half;
	costs[0] += level ? 0 : half;
}

void fitting_add(struct fitting *fitting, const struct rehearsal *rehearsal,
		 const struct draft *draft, double alarm_weight)
{
#pragma omp parallel for schedule(dynamic)
	for (size_t manner = 0; manner < MANNERS; manner++) {
		for (size_t level = 0; level < THRESHOLDS; level++) {
			struct mkbd_decision_settings settings = settings_at(draft, manner, level);
			u64 alarms[MKBD_MAX_CLASSES] = { 0 };
			struct summary *summary = rehearsal_score(rehearsal, &settings, alarms);

			for (unsigned int i = 0; i < summary->count; i++) {
				unsigned int class = classes_find(&draft->classes,
								  summary->names[i]);

				add_cost(fitting->costs[manner][class], level, &summary->classes[i],
					 alarms[class], alarm_weight);
				if (!manner && !level)
					fitting->made[class] += summary->classes[i].gestures;
			}
			summary_free(summary);
		}
	}
}

/* Of equals, the last if @strict and else the first. */
static size_t cheapest(const double *costs, size_t count, bool strict)
{
	size_t best = 0;

	for (size_t i = 1; i < count; i++)
		if (costs[i] < costs[best] || (strict && costs[i] == costs[best]))
			best = i;
	return best;
}

void fitting_apply(const struct fitting *fitting, struct draft *draft)
{
	size_t levels[MANNERS][MKBD_MAX_CLASSES], best;
	double totals[MANNERS] = { 0 };

	for (size_t manner = 0; manner < MANNERS; manner++) {
		for (unsigned int class = 1; class < draft->classes.count; ++class) {
			const double *costs = fitting->costs[manner][class];

			levels[manner][class] = cheapest(costs, THRESHOLDS,
							 fitting->made[class] >= MANY_GESTURES);
			totals[manner] += costs[levels[manner][class]];
		}
	}
	best = cheapest(totals, MANNERS, true);
	draft->model.decision = settings_at(draft, best, 0);
	for (unsigned int class = 1; class < draft->classes.count; ++class)
		draft->classes.table[class].threshold =
			cpu_to_le16((u16)(MKBD_CERTAIN * thresholds[levels[best][class]]));
}
