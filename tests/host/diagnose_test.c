// SPDX-License-Identifier: GPL-2.0
/* Each case changes some facts about a healthy machine, and names what status must then find. */
#include "tests/host/cases.h"
#include "trainer/device/survey.h"

static const char healthy_machine[] =
	"{'root': true, 'module': {'kernel': '6.1', 'installed': true, 'loaded': true}}";
static const char healthy_keyboard[] =
	"{'name': '1-1', 'bound': true, 'state': 'streaming', 'model': {'origin': 'saved'},"
	" 'frames_received': 1000, 'follows_settings': true, 'node': '/dev/input/event3'}";

static const struct diagnosis {
	const char *name;
	const char *machine;
	const char *keyboard;
	const char *problems;
	const char *notes;
} diagnoses[] = {
	{ "healthy", "{}", "{}", "", "" },
	{ "signed-module", "{'module': {'signature_required': true}}", "{}", "", "" },
	{ "nothing-has-asked-for-the-module",
	  "{'module': {'loaded': false, 'signature_required': true}}", NULL, "no-keyboard ", "" },
	{ "secure-boot", "{'module': {'loaded': false, 'signature_required': true}}",
	  "{'bound': false}", "secure-boot ", "" },
	{ "missing-under-secure-boot",
	  "{'module': {'loaded': false, 'installed': false, 'signature_required': true}}",
	  "{'bound': false}", "module-missing ", "" },
	{ "not-bound", "{}", "{'bound': false}", "not-bound ", "" },
	{ "saved-model-refused", "{}", "{'model': null, 'model_error': 'cut'}", "no-model ", "" },
	{ "later-model-refused", "{}", "{'model_error': 'cut'}", "", "model-refused " },
	{ "few-losses", "{}", "{'frames_lost': 10}", "", "" },
	{ "many-losses", "{}", "{'frames_lost': 6, 'frames_refused': 6}", "frames-lost ", "" },
	{ "no-frame-yet", "{}", "{'frames_received': 0}", "", "" },
	{ "silent", "{}", "{'state': 'recovering'}", "silent ", "" },
	{ "inhibited", "{}", "{'inhibited': true}", "inhibited ", "" },
	{ "hardware", "{}", "{'faults': 2, 'bad_cells': ['r0c1']}", "converter-fault bad-cells ",
	  "" },
	{ "no-evdev", "{}", "{'node': null}", "no-node ", "" },
	{ "user", "{'root': false}", "{}", "", "no-permission " },
	{ "one-cause-one-problem", "{'settings_error': 'bad'}", "{'follows_settings': false}",
	  "settings-invalid ", "" },
};

static json_t *parse(const char *text)
{
	g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');

	return json_loads(quoted, 0, NULL);
}

static json_t *changed(const char *facts, const char *changes)
{
	json_auto_t *overlay = parse(changes);
	json_t *result = parse(facts);

	g_assert_cmpint(json_object_update_recursive(result, overlay), ==, 0);
	return result;
}

static void assert_findings(const json_t *findings, const char *wanted)
{
	g_autoptr(GString) ids = g_string_new(NULL);

	for (size_t i = 0; i < json_array_size(findings); i++)
		g_string_append_printf(ids, "%s ", survey_text(json_array_get(findings, i), "id"));
	g_assert_cmpstr(ids->str, ==, wanted);
}

static void test_diagnosis(const void *row)
{
	const struct diagnosis *test = row;
	json_auto_t *survey = changed(healthy_machine, test->machine);
	json_t *keyboard = test->keyboard ? changed(healthy_keyboard, test->keyboard) : NULL;

	json_object_set_new(survey, "keyboards", json_pack("[o*]", keyboard));
	g_assert_cmpint(survey_diagnose(survey) > 0, ==, *test->problems != '\0');
	assert_findings(json_object_get(survey, "problems"), test->problems);
	assert_findings(json_object_get(survey, "notes"), test->notes);
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	ADD_CASES("/diagnose", diagnoses, test_diagnosis);
	return g_test_run();
}
