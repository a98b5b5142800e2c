// SPDX-License-Identifier: GPL-2.0
/* Learns the default method: stages that each harvest fresh examples and boost on them. */
#include "trainer/learn/boost.h"
#include "trainer/learn/keepsakes.h"
#include "trainer/learn/method.h"
#include "trainer/learn/plan.h"
#include "trainer/learn/tune.h"

/* A typical gesture is about this many steps, of at most this length. */
#define GESTURE_STEPS 22
#define MAX_STEP_US 40000
#define MAX_GRAIN_US 13000
#define NOISE_FLOOR 32
#define WINDOW 24

/* The hand is an easy question, asked in one round of this many. */
#define HAND_EVERY 3

/* At the least effort, which is for data sets of up to one such pass. */
#define PASS_STEPS 100000
#define EXAMPLES 25000
#define MAX_EFFORT 6.0f
/* With no trees yet, every step is as good as another, and a short pass finds enough. */
#define FIRST_PASS 0.4f

/* From this effort on, one passage in so many can be spared for fitting the decision. */
#define SPARING_EFFORT 2
#define SPARE_EVERY 8
/* No class gives up more than one example in so many. */
#define SPARE_AT_MOST 4
#define REHEARSAL_STEPS 1.5e6
#define ENDLESS_REHEARSALS 3
/* Each hour of non-gestures that is supplied makes a false alarm count this much more. */
#define ALARM_WEIGHT_AN_HOUR 3

/* By then the gestures are roughly known. */
#define WARY_STAGE 2

#define FURTHER_EFFORT 3
#define NEW_CLASS_DOUBT (MKBD_VOTES_PER_BIT * 3)

const struct plan afresh_plan = { 6, 5, 3, { 256, 192, 32 }, 0.38f, 1 };

static void choose_settings(struct draft *draft, const struct dataset *dataset)
{
	u32 grains = (u32)lround((double)draft->classes.typical_grains / GESTURE_STEPS);

	draft->model.step_us = dataset->grain_us *
			       max(min(grains, MAX_STEP_US / dataset->grain_us), 1U);
	draft->model.signature = (struct mkbd_signature_settings){
		.method = MKBD_METHOD_MOTION,
		.noise_floor = NOISE_FLOOR,
		.window = WINDOW,
	};
	draft->model.decision = (struct mkbd_decision_settings){
		.smoothing = 1,
		.memory = 3,
		.threshold = (u16)(MKBD_CERTAIN * 0.6),
		.ended = (u16)(MKBD_CERTAIN * 0.6),
		.hold = 1,
		.release = (u16)(MKBD_CERTAIN * 0.3),
		.rest = 2,
	};
}

static bool has_hands(const struct classes *classes)
{
	for (unsigned int i = 0; i < classes->count; i++)
		if (class_is_per_hand(&classes->table[i]))
			return true;
	return false;
}

static void renew_passages(GArray *passages, const struct draft *draft,
			   const struct training *training, unsigned int n)
{
	g_autoptr(GArray) fresh = NULL;

	training->renew(training, n);
	fresh = passages_cut(training->dataset, draft);
	g_array_set_size(passages, 0);
	g_array_append_vals(passages, fresh->data, fresh->len);
	passages_schedule(passages, true, passages_steps(passages, true));
}

static void grow_forest(struct draft *draft, const struct training *training, GArray *passages,
			const struct plan *plan, float effort)
{
	struct round round = { .trees = { plan->class_trees, 1 },
			       .leaves = plan->leaves,
			       .rate = plan->rate,
			       .effort = effort };
	struct dice dice = dice_new(training->seed, 0);
	struct syllabus syllabus;
	struct harvest *harvest;

	syllabus_init(&syllabus, draft, passages);
	harvest = harvest_new(training->dataset, &syllabus, (u32)(EXAMPLES * (1 + effort) / 2));
	for (int stage = 0; stage < plan->stages; stage++) {
		const GPtrArray *examples;

		if (stage == WARY_STAGE)
			syllabus_grow_wary(&syllabus, plan->wariness);
		/* The first harvest has used only a part. */
		if (training->renew && stage > 1)
			renew_passages(passages, draft, training, stage);
		examples = harvest_gather(harvest, passages, draft->trees->len ? 1 : FIRST_PASS,
					  dice_bits(&dice));
		for (int i = stage * plan->rounds; i < (stage + 1) * plan->rounds; i++) {
			round.trees[QUESTION_HAND] = i % HAND_EVERY == 0 &&
						     has_hands(&draft->classes);
			boost_round(draft, examples, &round, dice_bits(&dice));
			training_report(training, (double)i / (plan->stages * plan->rounds));
		}
	}
	harvest_free(harvest);
}

/* Adds @passage's examples to @given, unless some class cannot do without them. */
static bool give_up(unsigned int given[MKBD_MAX_CLASSES], const struct passage *passage,
		    const struct classes *classes)
{
	unsigned int counts[MKBD_MAX_CLASSES];
	const struct clip *clip = NULL;

	memcpy(counts, given, sizeof(counts));
	while ((clip = passage_next_gesture(passage, clip))) {
		unsigned int class = classes_find(classes, clip->label);

		if (++counts[class] > classes->examples[class] / SPARE_AT_MOST)
			return false;
	}
	memcpy(given, counts, sizeof(counts));
	return true;
}

static GArray *spare_some(GArray *passages, const struct classes *classes)
{
	unsigned int given[MKBD_MAX_CLASSES] = { 0 };
	GArray *spared = g_array_new(FALSE, FALSE, sizeof(struct passage));
	struct passage *all = (void *)passages->data;
	unsigned int kept = 0;

	/* In runs, as neighbours tend to be of one person. */
	for (unsigned int i = 0; i < passages->len; i++) {
		u64 run = (u64)i * SPARE_EVERY * SPARE_EVERY / passages->len;

		if (run % SPARE_EVERY == SPARE_EVERY - 1 && give_up(given, &all[i], classes))
			g_array_append_val(spared, all[i]);
		else
			all[kept++] = all[i];
	}
	g_array_set_size(passages, kept);
	return spared;
}

static void rehearse(struct fitting *fitting, const struct draft *draft,
		     const struct training *training, GArray *unseen, bool simulated)
{
	double hours = (double)draft->classes.none_grains * training->dataset->grain_us / 3.6e9;
	struct rehearsal *rehearsal;

	passages_schedule(unseen, simulated,
			  min(passages_steps(unseen, simulated), REHEARSAL_STEPS));
	rehearsal = rehearsal_new(training->dataset, draft, &draft->model, unseen, training->seed);
	fitting_add(fitting, rehearsal, draft, 1 + ALARM_WEIGHT_AN_HOUR * hours);
	rehearsal_free(rehearsal);
}

/* New examples are there for the asking, so more stages see more of them. */
static void learn_endlessly(struct draft *draft, const struct training *training)
{
	const struct plan endless = { 10, 3, 3, { 228, 176, 64 }, 0.38f, 12 };
	g_autoptr(GArray) passages = passages_cut(training->dataset, draft);
	g_autofree struct fitting *fitting = fitting_new();

	passages_schedule(passages, true, PASS_STEPS * MAX_EFFORT * sqrtf(MAX_EFFORT));
	grow_forest(draft, training, passages, &endless, MAX_EFFORT);
	for (int i = 0; i < ENDLESS_REHEARSALS; i++) {
		renew_passages(passages, draft, training, endless.stages + i);
		rehearse(fitting, draft, training, passages, true);
	}
	fitting_apply(fitting, draft);
}

static void learn_afresh(struct draft *draft, const struct training *training)
{
	g_autoptr(GArray) passages = passages_cut(training->dataset, draft);
	g_autofree struct fitting *fitting = fitting_new();
	g_autoptr(GArray) spared = NULL;
	float effort;

	effort = clamp(sqrtf((float)(passages_steps(passages, false) / PASS_STEPS)), 1.0f,
		       MAX_EFFORT);
	if (effort >= SPARING_EFFORT)
		spared = spare_some(passages, &draft->classes);
	passages_schedule_recorded(passages, PASS_STEPS * effort * sqrtf(effort));
	grow_forest(draft, training, passages, &afresh_plan, effort);
	if (!spared || !spared->len)
		return;
	rehearse(fitting, draft, training, spared, false);
	fitting_apply(fitting, draft);
}

/* Trees of one leaf, so that a new class is unlikely wherever no later tree speaks for it. */
static void doubt_new_classes(struct draft *draft)
{
	for (unsigned int class = draft->inherited; class < draft->classes.count; ++class) {
		g_autoptr(GArray) tree = g_array_new(FALSE, FALSE, sizeof(struct mkbd_node));
		struct mkbd_node leaf = { 0 };

		for (int i = 0; i < MKBD_LEAF_VOTES; i++)
			leaf.votes[i] = (struct mkbd_vote){ class,
							    -NEW_CLASS_DOUBT / MKBD_LEAF_VOTES };
		g_array_append_val(tree, leaf);
		draft_add_tree(draft, tree);
	}
}

/* The base's trees and settings stay as they are; more trees correct them. */
static void learn_further(struct draft *draft, const struct training *training)
{
	const struct plan further = { 6, 5, 2, { 24, 24, 8 }, 1.0f, 4 };
	g_autoptr(GArray) passages = passages_cut(training->dataset, draft);

	passages_schedule_recorded(passages, PASS_STEPS * 0.6);
	passages_schedule(passages, true, PASS_STEPS * 2);
	doubt_new_classes(draft);
	grow_forest(draft, training, passages, &further, FURTHER_EFFORT);
}

static void learn_by_boosting(struct draft *draft, const struct training *training)
{
	if (draft->inherited) {
		learn_further(draft, training);
	} else {
		choose_settings(draft, training->dataset);
		if (training->renew)
			learn_endlessly(draft, training);
		else
			learn_afresh(draft, training);
	}
	keepsakes_store(draft, training->dataset);
}

const struct method default_method = { "default", MAX_GRAIN_US, learn_by_boosting };
