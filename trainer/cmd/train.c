// SPDX-License-Identifier: GPL-2.0
#include "trainer/cmd/command.h"
#include "trainer/learn/base.h"
#include "trainer/learn/forecast.h"
#include "trainer/util/error.h"
#include "trainer/util/model_file.h"
#include "trainer/util/output.h"
#include "trainer/util/progress.h"

static char *method_name;
static gint64 seed = 1;
static char *base_name;
static char *output;

static const GOptionEntry options[] = {
	{ "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The model to write", "MODEL" },
	{ "method", 0, 0, G_OPTION_ARG_STRING, &method_name,
	  "'default', or 'paper' for the published one", "NAME" },
	{ "base", 0, 0, G_OPTION_ARG_FILENAME, &base_name,
	  "Keep the built-in gestures, or those of a model", "default|MODEL" },
	{ "seed", 0, 0, G_OPTION_ARG_INT64, &seed,
	  "With the recordings, decides every byte of the model (1)", "N" },
	{ 0 },
};

static bool write_default(struct training *training, GError **error)
{
	g_autofree struct mkbd_model *model = base_learn_default(training, error);

	progress_clear();
	return model && model_write(model, output, error);
}

static bool learn(const struct method *method, struct dataset *dataset,
		  const struct mkbd_model *base, const struct training *training, GError **error)
{
	g_autoptr(Draft) draft = draft_new(dataset, base, error);
	g_autofree struct mkbd_model *model = NULL;

	if (!draft)
		return false;
	forecast_advise(draft, base, training, stderr);
	if (base && !base_add_reminders(dataset, draft, base, seed, error))
		return false;
	method->learn(draft, training);
	progress_clear();
	model = draft_finish(draft, error);
	if (!model || !model_write(model, output, error))
		return false;
	forecast_print(draft, training, stdout, stderr);
	return true;
}

static bool run(char **recordings, GError **error)
{
	const struct method *method = method_find(method_name, error);
	struct training training = { .seed = seed, .progress = progress_show };
	g_autofree struct mkbd_model *base = NULL;
	g_autoptr(Dataset) dataset = NULL;

	if (!method)
		return false;
	if (!output)
		return fail(error, "name the model to write with -o");
	if (!output_check(output, error))
		return false;
	if (base_name && method != &default_method)
		return fail(error, "--base goes only with the default method");
	if (!*recordings && !g_strcmp0(base_name, BASE_DEFAULT))
		return write_default(&training, error);
	dataset = dataset_new(method->max_grain_us);
	training.dataset = dataset;
	if (!dataset_add_files(dataset, recordings, NULL, error))
		return false;
	if (base_name) {
		base = base_open(base_name, &training, error);
		progress_clear();
		if (!base)
			return false;
	}
	return learn(method, dataset, base, &training, error);
}

COMMAND(train) = {
	.name = "train",
	.operands = "RECORDING...",
	.summary = "Learn a model from labelled recordings",
	.examples = "Examples:\n"
		    "  motionkbd train --base default -o my.model circle.csv.gz none.csv.gz\n"
		    "  motionkbd train -o only-mine.model gestures.csv.gz typing.csv.gz\n"
		    "  motionkbd train --method paper -o paper.model gestures.csv.gz\n",
	.options = options,
	.run = run,
};
