// SPDX-License-Identifier: GPL-2.0
/* Which slot each label gets, alone and beside a base. */
#include "tests/host/cases.h"
#include "trainer/learn/draft.h"
#include "trainer/util/gestures.h"
#include "trainer/util/model_file.h"

static const struct roster {
	const char *name;
	const char *base;
	const char *labels;
	const char *outcome;
} rosters[] = {
	{ "built-in", NULL, "victory none hand-tap", "7=hand-tap 28=victory" },
	{ "per-hand", NULL, "swipe-left:right", "1=swipe-left:left 3=swipe-left:right" },
	{ "own-by-name", NULL, "zig arc:left arc", "31=arc:left 32=arc:right 33=zig" },
	{ "built-in-name-without-hand", NULL, "swipe-left", "31=swipe-left" },
	{ "kept", "zig victory", "arc", "28=victory 31=zig 32=arc" },
	{ "adapted", "zig", "zig", "31=zig" },
	{ "hand-for-either", "zig", "zig:left",
	  "the label 'zig:left' names a hand, but the base takes that gesture from either" },
	{ "nothing", NULL, "none empty",
	  "there is no gesture to learn: every label is 'none' or 'empty'" },
	{ "only-none-for-a-base", "zig", "none", "31=zig" },
	{ "nothing-for-a-base", "zig", "empty",
	  "there is no gesture to learn: every label is 'none' or 'empty'" },
	{ "hand-for-none", NULL, "none:left",
	  "the label 'none:left' gives a hand to what is no gesture" },
	{ "only-a-hand", NULL, ":left", "the label ':left' needs a name of 1 to 59 bytes" },
};

/* The slots and their names, or the error. */
static char *gather(struct classes *classes, const char *labels, const struct mkbd_model *base)
{
	g_autoptr(Dataset) dataset = dataset_new(0);
	g_auto(GStrv) words = g_strsplit(labels, " ", -1);
	GString *slots = g_string_new("");
	g_autoptr(GError) error = NULL;
	char name[GESTURE_NAME_SIZE];
	struct take *take;

	dataset->geometry = (struct mkbd_geometry){ 1, 1, 1000 };
	take = dataset_add_take(dataset);
	for (char **word = words; *word; word++)
		g_array_append_vals(take->clips, &(struct clip){ .label = *word, .end = 1 }, 1);
	if (!classes_gather(classes, dataset, base, &error))
		return g_string_free(g_string_append(slots, error->message), FALSE);
	for (unsigned int slot = 1; slot <= MKBD_SLOTS; slot++)
		if (gesture_name(&(struct mkbd_model){ .classes = classes->table,
						       .class_count = classes->count },
				 slot, name))
			g_string_append_printf(slots, "%s%u=%s", slots->len ? " " : "", slot, name);
	return g_string_free(slots, FALSE);
}

static void test_roster(const void *data)
{
	const struct roster *roster = data;
	struct classes old = { 0 }, new;
	g_autofree char *outcome = NULL;

	if (roster->base)
		g_free(gather(&old, roster->base, NULL));
	outcome = gather(&new, roster->labels,
			 roster->base ? &(struct mkbd_model){ .classes = old.table,
							      .class_count = old.count } :
					NULL);
	g_assert_cmpstr(outcome, ==, roster->outcome);
}

static void test_all_slots_then_no_more(void)
{
	g_autoptr(GString) labels = g_string_new("victory");
	g_autofree char *full = NULL;
	g_autofree char *over = NULL;
	struct classes classes;

	for (int i = 1; i < MKBD_SLOTS; i++)
		g_string_append_printf(labels, " g%02d", i);
	full = gather(&classes, labels->str, NULL);
	g_assert_true(g_str_has_prefix(full, "1=g63 "));
	g_assert_nonnull(strstr(full, " 28=victory 29=g36 30=g35 31=g01 "));
	over = gather(&classes, g_string_append(labels, ":left")->str, NULL);
	g_assert_true(g_str_has_prefix(over, "no slot is left for 'g63'"));
}

/* Another program may have written the model. */
static void test_name_that_is_not_utf8(void)
{
	g_autofree struct mkbd_model *stored = model_read("tests/fixtures/paper-v1.model", NULL);
	struct draft draft = { .model = *stored };
	g_autofree struct mkbd_model *model = NULL;

	memcpy(draft.classes.table, stored->classes,
	       stored->class_count * sizeof(*stored->classes));
	g_strlcpy(draft.classes.table[1].name, "\233[2J\303\244\303", MKBD_NAME_SIZE);
	draft.model.classes = draft.classes.table;
	model = draft_finish(&draft, NULL);
	g_assert_cmpstr(model->classes[1].name, ==, "?[2J\303\244?");
	g_assert_nonnull(memmem(model->bytes, model->length, "\233[2J", 4));
}

static void test_too_much_data(void)
{
	char *paths[] = { "tests/fixtures/recording-v1.csv", NULL };
	g_autoptr(Dataset) dataset = dataset_new(10000);
	g_autoptr(GError) error = NULL;

	dataset->bytes = DATASET_MAX_BYTES;
	g_assert_false(dataset_add_files(dataset, paths, NULL, &error));
	g_assert_true(
		g_regex_match_simple("v1.csv:[0-9]+: .* more than 4 GiB", error->message, 0, 0));
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	ADD_CASES("/classes", rosters, test_roster);
	g_test_add_func("/classes/all-slots-then-no-more", test_all_slots_then_no_more);
	g_test_add_func("/classes/too-much-data", test_too_much_data);
	g_test_add_func("/classes/name-that-is-not-utf-8", test_name_that_is_not_utf8);
	return g_test_run();
}
