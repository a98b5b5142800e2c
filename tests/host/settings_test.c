// SPDX-License-Identifier: GPL-2.0
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#include "tests/host/cases.h"
#include "trainer/device/key_names.h"
#include "trainer/device/settings.h"

#define HEADER "[motionkbd]\nversion=1\n"
#define ODD_NAME "my [odd] näme"

static char *path;

static struct slot_names names_with(const char *slot_31, const char *slot_32)
{
	struct slot_names names;

	slot_names_of_model(&names, NULL);
	g_strlcpy(names.name[30], slot_31, GESTURE_NAME_SIZE);
	g_strlcpy(names.name[31], slot_32, GESTURE_NAME_SIZE);
	return names;
}

static struct slot_table resolve_file(const char *file, struct slot_names names)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(GKeyFile) settings = settings_read(file, &error);
	struct slot_table table;

	g_assert_no_error(error);
	settings_resolve(settings, &names, &table);
	return table;
}

#define assert_slot(table, slot, key, sensitivity, dead_ms)                                   \
	do {                                                                                  \
		g_assert_cmpint((table).values[SLOT_KEY][(slot)-1], ==, key);                 \
		g_assert_cmpint((table).values[SLOT_SENSITIVITY][(slot)-1], ==, sensitivity); \
		g_assert_cmpint((table).values[SLOT_DEAD_MS][(slot)-1], ==, dead_ms);         \
	} while (0)

static void test_format_1(void)
{
	struct slot_table table = resolve_file("tests/fixtures/settings-v1.conf",
					       names_with(ODD_NAME, "flick"));

	assert_slot(table, 1, KEY_MACRO1, 40, 0);
	assert_slot(table, 3, KEY_PREVIOUSSONG, 40, 750);
	assert_slot(table, 7, KEY_MACRO7, 0, 0);
	assert_slot(table, 31, KEY_RESERVED, 40, 0);
	assert_slot(table, 32, KEY_NEXTSONG, 70, 0);
	g_assert_false(table.hover_switch);
}

static void test_no_file_means_defaults(void)
{
	struct slot_table table = resolve_file("tests/virtual/absent.conf", names_with("", ""));

	for (int slot = 1; slot <= MKBD_SLOTS; slot++)
		assert_slot(table, slot, mkbd_default_key(slot), MKBD_SENSITIVITY_DEFAULT, 0);
	g_assert_true(table.hover_switch);
}

static void test_any_name_stays_its_own(void)
{
	static const char *const names[] = { ODD_NAME, "all", "motionkbd", "a]=b", "#",
					     " pad ",  "%5B", "[",	   "a\\n" };
	g_autoptr(GKeyFile) settings = settings_new();

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		g_assert_true(
			settings_set(settings, names[i], SETTING_KEY, key_name(KEY_Q + i), NULL));
	g_assert_true(settings_write(settings, path, NULL));
	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		struct slot_table table = resolve_file(path, names_with("other", names[i]));

		assert_slot(table, 31, mkbd_default_key(31), MKBD_SENSITIVITY_DEFAULT, 0);
		assert_slot(table, 32, KEY_Q + i, MKBD_SENSITIVITY_DEFAULT, 0);
	}
}

static void test_all_and_one(void)
{
	const struct slot_names names = names_with("flick", "dab");
	g_autoptr(GKeyFile) settings = settings_new();
	struct slot_table table;

	g_assert_true(settings_set(settings, "flick", SETTING_KEY, "a", NULL));
	g_assert_true(settings_set(settings, "flick", SETTING_STATE, "on", NULL));
	g_assert_true(settings_set(settings, "dab", SETTING_SENSITIVITY, "80", NULL));
	g_assert_true(settings_set(settings, NULL, SETTING_PRESET, "none", NULL));
	g_assert_true(settings_set(settings, NULL, SETTING_STATE, "off", NULL));
	g_assert_true(settings_set(settings, "dab", SETTING_STATE, "on", NULL));
	settings_resolve(settings, &names, &table);
	assert_slot(table, 31, KEY_A, 0, 0);
	assert_slot(table, 32, KEY_RESERVED, 80, 0);

	settings_forget(settings, "dab");
	settings_resolve(settings, &names, &table);
	assert_slot(table, 32, KEY_RESERVED, 0, 0);
}

static void test_keeps_comments(void)
{
	g_autoptr(GKeyFile) settings = NULL;
	g_autofree char *text = NULL;

	g_file_set_contents(path, HEADER "[gesture gone]\n# for slides\nkey=a\n", -1, NULL);
	settings = settings_read(path, NULL);
	g_assert_true(settings_set(settings, "pinch", SETTING_DEAD_MS, "9", NULL));
	g_assert_true(settings_write(settings, path, NULL));
	g_file_get_contents(path, &text, NULL, NULL);
	g_assert_nonnull(strstr(text, "[gesture gone]\n# for slides\nkey=a\n"));
}

/* Calibrations and saved models are written by the same function. */
static void test_full_disk(void)
{
	g_autoptr(GKeyFile) settings = settings_new();
	g_autoptr(GError) error = NULL;
	g_autofree char *kept = NULL;
	struct rlimit usual;

	g_file_set_contents(path, HEADER, -1, NULL);
	signal(SIGXFSZ, SIG_IGN);
	getrlimit(RLIMIT_FSIZE, &usual);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 8, usual.rlim_max });
	settings_write(settings, path, &error);
	setrlimit(RLIMIT_FSIZE, &usual);
	g_assert_nonnull(strstr(error->message, "is unchanged"));
	g_file_get_contents(path, &kept, NULL, NULL);
	g_assert_cmpstr(kept, ==, HEADER);
}

static const struct bad_file {
	const char *name, *text, *complaint;
} bad_files[] = {
	{ "empty", "", "no version" },
	{ "newer", "[motionkbd]\nversion=2\n", "newer motionkbd" },
	{ "no-ini", "swipe-left a\n", "swipe-left a" },
	{ "misplaced", HEADER "preset=macro\n", "only the version" },
	{ "section", HEADER "[pinch]\nkey=a\n", "[pinch]: a section is" },
	{ "misspelt", HEADER "[all]\nsensitivty=1\n", "no setting 'sensitivty'" },
	{ "zero", HEADER "[all]\nsensitivity=0\n", "from 1 to 100" },
	{ "too-long", HEADER "[all]\ndead-time=65536\n", "from 0 to 60000" },
	{ "word", HEADER "[all]\npreset=vim\n", "default, macro, none" },
	{ "one-key-for-all", HEADER "[all]\nkey=a\n", "not for all" },
	{ "preset-for-one", HEADER "[gesture a]\npreset=none\n", "not for one" },
	{ "button", HEADER "[gesture a]\nkey=BTN_LEFT\n", "is a button" },
};

static void test_bad_file(const void *row)
{
	const struct bad_file *test = row;
	g_autoptr(GError) error = NULL;

	g_file_set_contents(path, test->text, -1, NULL);
	g_assert_null(settings_read(path, &error));
	g_assert_true(g_str_has_prefix(error->message, path));
	g_assert_nonnull(strstr(error->message, test->complaint));
}

static void test_key_names(void)
{
	static const struct {
		const char *text;
		int code;
	} cases[] = {
		{ "KEY_NEXTSONG", KEY_NEXTSONG },
		{ "NextSong", KEY_NEXTSONG },
		{ "XF86AudioNext", KEY_NEXTSONG },
		{ "KEY_DASHBOARD", KEY_ALL_APPLICATIONS },
		{ "screenlock", KEY_COFFEE },
		{ "1", KEY_1 },
		{ "none", KEY_RESERVED },
		{ "", -1 },
		{ "KEY_MAX", -1 },
		{ "ctrl+a", -1 },
		{ "btn_trigger_happy1", -1 },
	};
	int code;

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		g_assert_cmpint(key_parse(cases[i].text, &code, NULL) ? code : -1, ==,
				cases[i].code);
}

/* The file holds a key by its name, so each key that can be asked for must read back. */
static void test_keys_read_back(void)
{
	char keysym[KEYSYM_NAME_SIZE];
	int asked, read;

	for (int code = 0; code < KEY_MAX; code++) {
		if (!key_parse(key_keysym(code, keysym), &asked, NULL) &&
		    !key_parse(key_name(code), &asked, NULL))
			continue;
		g_assert_true(key_parse(key_name(asked), &read, NULL));
		g_assert_cmpint(read, ==, asked);
	}
}

static void test_matching(void)
{
	const struct slot_names names = names_with("swipe", "");

	g_assert_cmphex(slot_names_match(&names, "swipe-left:right"), ==, BIT_ULL(2));
	g_assert_cmphex(slot_names_match(&names, "swipe-left"), ==, BIT_ULL(0) | BIT_ULL(2));
	g_assert_cmphex(slot_names_match(&names, "swipe"), ==, BIT_ULL(30));
	g_assert_cmphex(slot_names_match(&names, "pinch:left"), ==, 0);
	g_assert_cmphex(slot_names_match(&names, ""), ==, 0);
}

int main(int argc, char **argv)
{
	int status;

	g_test_init(&argc, &argv, NULL);
	g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
	g_test_add_func("/settings/format-1", test_format_1);
	g_test_add_func("/settings/no-file-means-defaults", test_no_file_means_defaults);
	g_test_add_func("/settings/any-name-stays-its-own", test_any_name_stays_its_own);
	g_test_add_func("/settings/all-and-one", test_all_and_one);
	g_test_add_func("/settings/keeps-comments", test_keeps_comments);
	g_test_add_func("/settings/full-disk", test_full_disk);
	ADD_CASES("/settings/bad", bad_files, test_bad_file);
	g_test_add_func("/keys/names", test_key_names);
	g_test_add_func("/keys/read-back", test_keys_read_back);
	g_test_add_func("/slots/matching", test_matching);
	status = g_test_run();
	g_unlink(path);
	return status;
}
