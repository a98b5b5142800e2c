// SPDX-License-Identifier: GPL-2.0
#include "kmod/core/recogniser.h"
#include "trainer/learn/rehearsal.h"

/* Up to this many steps after a gesture, its event is late rather than false. */
#define LATE_STEPS 30

struct rehearsed_step {
	const struct clip *clip;
	bool closing;
	u8 recent_class;
	struct mkbd_opinion opinion;
};

/* @runs are arrays of &struct rehearsed_step, one for each passage played. */
struct rehearsal {
	const struct mkbd_model *model;
	GArray **runs;
	unsigned int run_count;
};

static GArray *rehearse(struct player *player, const struct mkbd_model *model,
			const struct passage *passage, const struct warp *warp)
{
	GArray *run = g_array_new(FALSE, FALSE, sizeof(struct rehearsed_step));
	const struct moment *moment;

	player_start(player, passage, warp);
	while ((moment = player_next(player))) {
		struct rehearsed_step step = { .clip = moment->clip, .closing = moment->closing };

		if (moment->gesture && moment->since_end < LATE_STEPS)
			step.recent_class = moment->class;
		mkbd_classify(model, player_signature(player), &step.opinion);
		g_array_append_val(run, step);
	}
	return run;
}

struct rehearsal *rehearsal_new(const struct dataset *dataset, const struct draft *draft,
				const struct mkbd_model *model, const GArray *passages, u64 seed)
{
	g_autoptr(GPtrArray) playlist = passages_playlist(passages, 1, seed);
	struct rehearsal *rehearsal = g_new(struct rehearsal, 1);

	rehearsal->model = model;
	rehearsal->run_count = playlist->len;
	rehearsal->runs = g_new(GArray *, rehearsal->run_count);
#pragma omp parallel
	{
		struct player *player = player_new(dataset, draft);

#pragma omp for schedule(dynamic, 4)
		for (unsigned int i = 0; i < rehearsal->run_count; i++) {
			const struct passage *passage = playlist->pdata[i];
			struct dice dice = dice_new(seed, i);
			struct warp warp = warp_draw(&dataset->geometry, passage->scarcity, &dice);

			rehearsal->runs[i] = rehearse(player, model, passage, &warp);
		}
		player_free(player);
	}
	return rehearsal;
}

void rehearsal_free(struct rehearsal *rehearsal)
{
	for (unsigned int i = 0; i < rehearsal->run_count; i++)
		g_array_unref(rehearsal->runs[i]);
	g_free(rehearsal->runs);
	g_free(rehearsal);
}

static void score_run(struct score *score, const struct mkbd_model *model,
		      struct mkbd_decision *decision, const GArray *run, u64 *alarms)
{
	const struct rehearsed_step *steps = (const void *)run->data;
	struct recording_row row = { 0 };
	struct mkbd_tuning tuning;

	mkbd_tuning_init(&tuning);
	mkbd_decision_reset(decision);
	for (unsigned int i = 0; i < run->len; i++) {
		struct mkbd_result result = { .slot = mkbd_decide(decision, &steps[i].opinion,
								  &tuning, model->step_us) };

		if (alarms && result.slot && decision->candidate != steps[i].recent_class)
			alarms[decision->candidate]++;
		row.index = i && steps[i].clip == steps[i - 1].clip ? row.index + 1 : 0;
		row.label = steps[i].clip->label;
		row.closing = steps[i].closing;
		row.frame.flags = strcmp(row.label, LABEL_EMPTY) ? 0 : MKBD_FLAG_BARE;
		row.frame.time_us += model->step_us;
		result.class = decision->leader;
		score_feed_result(score, &row, model, &result);
	}
	score_break(score);
}

struct summary *rehearsal_score(const struct rehearsal *rehearsal,
				const struct mkbd_decision_settings *settings, u64 *alarms)
{
	const struct mkbd_model *model = rehearsal->model;
	struct score *score = score_new();
	struct mkbd_arena arena = { 0 };
	struct mkbd_decision decision;
	struct summary *summary;

	mkbd_decision_place(&decision, &arena, settings, model->classes, model->class_count);
	arena = (struct mkbd_arena){ .base = g_malloc(arena.used) };
	mkbd_decision_place(&decision, &arena, settings, model->classes, model->class_count);
	for (unsigned int i = 0; i < rehearsal->run_count; i++)
		score_run(score, model, &decision, rehearsal->runs[i], alarms);
	summary = score_summarise(score);
	score_free(score);
	g_free(arena.base);
	return summary;
}
