// SPDX-License-Identifier: GPL-2.0
#include "trainer/device/key_names.h"
#include "trainer/learn/forecast.h"
#include "trainer/learn/rehearsal.h"
#include "trainer/recording/text.h"
#include "trainer/util/gestures.h"

#define FEW_EXAMPLES 10
#define RECORDED_STEPS 3e4
#define SIMULATED_STEPS 2e5
/* Two gestures are too alike if one is taken for the other this often, and at least twice. */
#define ALIKE_SHARE 0.2
#define NAME_WIDTH 20

static struct summary *rehearse(const struct draft *draft, const struct mkbd_model *model,
				const struct training *training)
{
	g_autoptr(GArray) passages = passages_cut(training->dataset, draft);
	struct rehearsal *rehearsal;
	struct summary *summary;

	passages_schedule_recorded(passages, RECORDED_STEPS);
	passages_schedule(passages, true, SIMULATED_STEPS);
	rehearsal = rehearsal_new(training->dataset, draft, model, passages, ~training->seed);
	summary = rehearsal_score(rehearsal, &model->decision, NULL);
	rehearsal_free(rehearsal);
	return summary;
}

static void warn_of_likeness(const struct summary *summary, FILE *out)
{
	/* The last class is "none". */
	for (unsigned int made = 0; made + 1 < summary->count; made++) {
		for (unsigned int taken = 0; taken + 1 < summary->count; taken++) {
			u64 times = summary->confusion[made * summary->count + taken];
			double share = (double)times / (double)summary->classes[made].gestures;

			if (made != taken && times > 1 && share >= ALIKE_SHARE)
				fprintf(out,
					"'%s' and '%s' are too alike: the first was taken for the second %.0f%% of the time.\n",
					summary->names[made], summary->names[taken], 100 * share);
		}
	}
}

void forecast_advise(const struct draft *draft, const struct mkbd_model *base,
		     const struct training *training, FILE *out)
{
	const struct classes *classes = &draft->classes;
	struct summary *summary;

	if (!classes->none_grains)
		fputs(base ? "There is no 'none' data, so the new gestures may be seen in your other movements.\n" :
			     "There is no 'none' data, so the model will take any movement for a gesture.\n",
		      out);
	for (unsigned int i = 1; i < classes->count; i++) {
		const char *name = classes->table[i].name;

		if (base && i < base->class_count) {
			if (classes->examples[i])
				fprintf(out,
					"'%s' is in the base already: these examples adapt it.\n",
					name);
		} else if (classes->examples[i] < FEW_EXAMPLES) {
			fprintf(out, "'%s' has too few examples: %u, where %d or more work well.\n",
				name, classes->examples[i], FEW_EXAMPLES);
		}
	}
	if (!base)
		return;
	summary = rehearse(draft, base, training);
	warn_of_likeness(summary, out);
	summary_free(summary);
}

/* NULL if @class was not tried. */
static const struct measures *measures_of(const struct summary *summary,
					  const struct mkbd_class *class)
{
	for (unsigned int i = 0; i < summary->count; i++)
		if (summary->classes[i].gestures && !strcmp(summary->names[i], class->name))
			return &summary->classes[i];
	return NULL;
}

static void print_gesture(const char *name, unsigned int slot, const struct measures *measures,
			  FILE *out)
{
	fprintf(out, "%4u  %s%*s  %-22s", slot, name, max(NAME_WIDTH - text_width(name), 0), "",
		key_name(mkbd_default_key(slot)));
	if (measures)
		fprintf(out, "%4.0f%%",
			100.0 * (double)measures->outcomes[OUTCOME_RIGHT] /
				(double)measures->gestures);
	fputc('\n', out);
}

/* Of a base's gesture that was not tried, nothing is known. */
static void warn_of_silence(const struct classes *classes, const struct summary *summary, FILE *out)
{
	for (unsigned int i = 1; i < classes->count; i++) {
		const struct measures *measures = measures_of(summary, &classes->table[i]);

		if (measures ? !measures->outcomes[OUTCOME_RIGHT] : classes->examples[i])
			fprintf(out,
				"The model never recognised '%s': record more of it, unlike your other movements.\n",
				classes->table[i].name);
	}
}

void forecast_print(const struct draft *draft, const struct training *training, FILE *out,
		    FILE *warnings)
{
	struct summary *summary = rehearse(draft, &draft->model, training);
	const struct classes *classes = &draft->classes;
	char name[GESTURE_NAME_SIZE];

	fprintf(out, "slot  %-*s  %-22s%s\n", NAME_WIDTH, "gesture", "default key", "right");
	for (unsigned int slot = 1; slot <= MKBD_SLOTS; slot++)
		if (gesture_name(&draft->model, slot, name))
			print_gesture(name, slot,
				      measures_of(summary,
						  &classes->table[classes_find(classes, name)]),
				      out);
	fputs("That is on varied copies of the examples. 'motionkbd eval' measures new attempts.\n",
	      out);
	warn_of_silence(classes, summary, warnings);
	warn_of_likeness(summary, warnings);
	summary_free(summary);
}
