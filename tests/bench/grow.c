// SPDX-License-Identifier: GPL-2.0
/*
 * Grows the trees that tell classes apart, on one fixed set of examples. Prints the CPU seconds until
 * they were first as accurate as in the end, that accuracy on the last quarter of the clips, and how
 * many values an example has. Leaves both sets in files for the peers: for each example its class
 * and then its values, all as s16.
 */
#include "tests/bench/stopwatch.h"
#include "trainer/learn/boost.h"
#include "trainer/learn/method.h"
#include "trainer/learn/plan.h"
#include "trainer/util/model_file.h"

#define TEST_EXAMPLES 5000
/* Steps played for each example that is kept. */
#define CHOICE 4

struct set {
	struct syllabus syllabus;
	struct harvest *harvest;
	const GPtrArray *examples;
};

static void hold_out(const struct dataset *dataset, bool last_quarter)
{
	g_autoptr(GPtrArray) clips = dataset_clips(dataset);

	for (unsigned int i = 0; i < clips->len; i++)
		((struct clip *)clips->pdata[i])->held_out = (i >= clips->len * 3 / 4) ==
							     last_quarter;
}

/* A harvest draws steps by their weight, so from here on each counts the same. */
static void gather(struct set *set, const struct dataset *dataset, const struct draft *draft,
		   u32 count)
{
	g_autoptr(GArray) passages = passages_cut(dataset, draft);

	passages_schedule(passages, false, CHOICE * count);
	syllabus_init(&set->syllabus, draft, passages);
	set->harvest = harvest_new(dataset, &set->syllabus, count);
	set->examples = harvest_gather(set->harvest, passages, 1, 1);
	for (unsigned int i = 0; i < set->examples->len; i++)
		((struct example *)set->examples->pdata[i])->target.weight[QUESTION_CLASS] = 1;
}

static void save(const GPtrArray *examples, u32 width, const char *path)
{
	g_autoptr(GArray) file = g_array_new(FALSE, FALSE, sizeof(s16));

	for (unsigned int i = 0; i < examples->len; i++) {
		const struct example *example = examples->pdata[i];
		s16 class = example->target.answer[QUESTION_CLASS];

		g_array_append_val(file, class);
		g_array_append_vals(file, example->values, width);
	}
	MUST(g_file_set_contents(path, file->data, file->len * sizeof(s16), &error));
}

static double accuracy(const struct mkbd_model *model, const GPtrArray *examples)
{
	unsigned int right = 0;

	for (unsigned int i = 0; i < examples->len; i++) {
		struct example *example = examples->pdata[i];
		unsigned int best = 0;

		example_catch_up(example, &model->forest);
		for (unsigned int other = 1; other < model->class_count; other++)
			if (example->scores[other] > example->scores[best])
				best = other;
		right += best == example->target.answer[QUESTION_CLASS];
	}
	return (double)right / examples->len;
}

int main(int argc, char **argv)
{
	const struct plan *plan = &afresh_plan;
	const struct round round = { { plan->class_trees }, plan->leaves, plan->rate, 1 };
	const int rounds = plan->stages * plan->rounds;
	g_autoptr(Dataset) dataset = dataset_new(default_method.max_grain_us);
	g_autofree struct mkbd_model *settings = NULL;
	struct set taught, tested;
	struct mkbd_forest_bounds bounds;
	g_autoptr(Draft) draft = NULL;
	double *seconds = g_new0(double, rounds);
	double *accuracies = g_new0(double, rounds);
	int enough = 0;
	u32 width;

	if (argc != 6)
		give_up("Usage: grow MODEL RECORDING EXAMPLES TAUGHT TESTED\n"
			"The model gives only the settings of the signature.");
	settings = MUST(model_read(argv[1], &error));
	MUST(dataset_add_files(dataset, (char *[]){ argv[2], NULL }, NULL, &error));
	draft = MUST(draft_new(dataset, NULL, &error));
	draft->model.step_us = settings->step_us;
	draft->model.signature = settings->signature;
	width = mkbd_signature_method(settings->signature.method)
			->bounds(&dataset->geometry, &bounds);
	hold_out(dataset, true);
	gather(&taught, dataset, draft, strtoul(argv[3], NULL, 10));
	save(taught.examples, width, argv[4]);
	hold_out(dataset, false);
	gather(&tested, dataset, draft, TEST_EXAMPLES);
	save(tested.examples, width, argv[5]);

	for (int i = 0; i < rounds; i++) {
		double start = cpu_seconds();

		boost_round(draft, taught.examples, &round, i);
		seconds[i] = cpu_seconds() - start + (i ? seconds[i - 1] : 0);
		accuracies[i] = accuracy(&draft->model, tested.examples);
	}
	while (accuracies[enough] < accuracies[rounds - 1])
		enough++;
	printf("%.3f %.4f %u\n", seconds[enough], accuracies[rounds - 1], width);
	g_free(seconds);
	g_free(accuracies);
	harvest_free(taught.harvest);
	harvest_free(tested.harvest);
	return EXIT_SUCCESS;
}
