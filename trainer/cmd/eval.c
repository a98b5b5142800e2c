// SPDX-License-Identifier: GPL-2.0
#include "trainer/cmd/command.h"
#include "trainer/learn/folds.h"
#include "trainer/score/report.h"
#include "trainer/util/error.h"
#include "trainer/util/output.h"
#include "trainer/util/progress.h"

static char *method_name;
static char *hold_out;
static gint64 seed = 1;
static char *picture;
static gboolean json;

static const GOptionEntry options[] = {
	{ "hold-out", 0, 0, G_OPTION_ARG_STRING, &hold_out,
	  "Test on each value of this column in turn, or on each 'half' of each person's clips",
	  "COLUMN" },
	{ "method", 0, 0, G_OPTION_ARG_STRING, &method_name,
	  "'default', or 'paper' for the published one", "NAME" },
	{ "seed", 0, 0, G_OPTION_ARG_INT64, &seed, "For training (1)", "N" },
	{ "picture", 0, 0, G_OPTION_ARG_FILENAME, &picture, "Also draw the confusion matrix",
	  "PNG" },
	{ "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON, for programs", NULL },
	{ 0 },
};

static bool run(char **recordings, GError **error)
{
	const struct method *method = method_find(method_name, error);
	struct summary *summary;
	bool ok;

	if (!method)
		return false;
	if (!hold_out)
		return fail(error,
			    "say what to test on, such as --hold-out subject or --hold-out half");
	if (picture && !output_check(picture, error))
		return false;
	summary = cross_validate(recordings, hold_out, method, seed, progress_show, error);
	progress_clear();
	if (!summary)
		return false;
	(json ? report_print_json : report_print)(summary, stdout);
	ok = !picture || report_draw(summary, picture, error);
	summary_free(summary);
	return ok;
}

COMMAND(eval) = {
	.name = "eval",
	.operands = "RECORDING...",
	.summary =
		"Measure how well gestures are recognised in recordings that were not learned from",
	.examples = "Examples:\n"
		    "  motionkbd eval --hold-out subject --picture confusion.png people.csv.gz\n"
		    "  motionkbd eval --method paper --hold-out half --json mine.csv.gz\n",
	.options = options,
	.run = run,
};
