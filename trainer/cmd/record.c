// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>
#include <unistd.h>

#include "trainer/cmd/command.h"
#include "trainer/recording/text.h"
#include "trainer/util/error.h"
#include "trainer/util/gestures.h"
#include "trainer/view/lesson_view.h"

#define MAX_REPEATS 1000
#define MAX_SECONDS 86400

static char *device_name, *from_path, *output_path, *subject;
static int repeats = 10, seconds = 60;
static gboolean force;

static const char *check_name(const char *name)
{
	g_autofree char *class = NULL;
	size_t class_length;

	gesture_hand(name, &class_length);
	class = g_strndup(name, class_length);
	if (!class_length)
		return "is blank";
	if (class_length >= MKBD_NAME_SIZE)
		return "is longer than 59 bytes";
	if (*name == ' ' || g_str_has_suffix(name, " "))
		return "begins or ends with a space";
	if (!g_ascii_strcasecmp(class, LABEL_EMPTY))
		return "is kept for the bare sensor";
	if (!g_ascii_strcasecmp(class, LABEL_NONE) && name[class_length])
		return "is kept for what is no gesture, which has no hand";
	return text_check(name, strlen(name));
}

static bool check_arguments(char **operands, GError **error)
{
	const char *fault;

	if (!operands[0] || operands[1])
		return fail(error, "name one gesture, or 'none' to record typing");
	fault = check_name(operands[0]);
	if (fault)
		return fail(error, "the name %s; choose another", fault);
	fault = subject ? text_check(subject, strlen(subject)) : NULL;
	if (fault)
		return fail(error, "the subject %s", fault);
	if (repeats < 1 || repeats > MAX_REPEATS)
		return fail(error, "--repeats must be from 1 to %d", MAX_REPEATS);
	if (seconds < 1 || seconds > MAX_SECONDS)
		return fail(error, "--seconds must be from 1 to %d", MAX_SECONDS);
	return true;
}

static bool may_write(const char *path, GError **error)
{
	g_autofree char *shown = text_for_terminal(path);
	g_autofree char *answer = NULL;
	size_t size;

	if (force || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
		return true;
	if (isatty(STDIN_FILENO)) {
		fprintf(stderr, "%s exists. Replace it? [y/N] ", shown);
		if (getline(&answer, &size, stdin) > 0 && g_ascii_tolower(*answer) == 'y')
			return true;
	}
	return fail(error, "%s exists; choose another file with -o, or replace it with --force",
		    path);
}

static struct feed *open_feed(GError **error)
{
	g_autoptr(Device) device = NULL;

	if (from_path)
		return feed_from_recording(from_path, false, error);
	device = device_choose(device_name, error);
	return device ? feed_from_device(device, error) : NULL;
}

static void print_saved(const struct lesson *lesson, const struct feed *feed, const char *path)
{
	g_autofree char *shown = text_for_terminal(path);
	g_autofree char *quoted = g_shell_quote(shown);
	unsigned int count = lesson->repetitions->len;

	if (count)
		printf("Saved %u repetition%s of %s in %s.\n", count, count == 1 ? "" : "s",
		       lesson->label, shown);
	else
		printf("Saved %.0f s of %s in %s.\n", lesson->free_us / 1e6, LABEL_NONE, shown);
	if (feed_lost_frames(feed))
		printf("%" G_GUINT64_FORMAT " frames were lost on the way.\n",
		       feed_lost_frames(feed));
	printf("Next: motionkbd train --base default -o my.model %s%s\n", *path == '-' ? "./" : "",
	       quoted);
}

/* Takes @writer. What was recorded before a fault is saved all the same. */
static bool teach(struct lesson *lesson, struct feed *feed, struct spool *spool,
		  struct recording_writer *writer, const char *path, GError **error)
{
	g_autoptr(GError) fault = NULL;
	const GArray *spans;

	lesson_view_run(lesson, feed, spool, &fault);
	spans = lesson_finish(lesson);
	if (!lesson->repetitions->len && !lesson->free_us) {
		recording_discard(writer);
		return fail(error, "%s%snothing was recorded, so %s is not written",
			    fault ? fault->message : "", fault ? "; " : "", path);
	}
	if (!spool_write(spool, spans, subject, writer, error)) {
		recording_discard(writer);
		return false;
	}
	if (!recording_finish(writer, error))
		return false;
	print_saved(lesson, feed, path);
	return !fault || fail(error, "%s; what came before is saved", fault->message);
}

static bool record(const char *label, struct feed *feed, const char *path, GError **error)
{
	const struct mkbd_geometry *geometry = feed_geometry(feed);
	g_autofree char *folder = g_path_get_dirname(path);
	struct spool *spool = spool_new(folder, geometry, error);
	struct recording_writer *writer = spool ? recording_create(path, geometry, error) : NULL;
	struct lesson *lesson = lesson_new(geometry, label,
					   strcmp(label, LABEL_NONE) ? repeats : seconds,
					   !from_path);
	bool done = writer && teach(lesson, feed, spool, writer, path, error);

	lesson_free(lesson);
	g_clear_pointer(&spool, spool_free);
	return done;
}

static bool run_record(char **operands, GError **error)
{
	g_autofree char *label = NULL, *path = NULL;
	g_autoptr(Feed) feed = NULL;

	if (!check_arguments(operands, error))
		return false;
	label = g_strdup(g_ascii_strcasecmp(operands[0], LABEL_NONE) ? operands[0] : LABEL_NONE);
	path = output_path ? g_strdup(output_path) :
			     g_strdelimit(g_strconcat(label, ".csv.gz", NULL), "/:", '-');
	if (!may_write(path, error))
		return false;
	feed = open_feed(error);
	return feed && record(label, feed, path, error);
}

static const GOptionEntry options[] = {
	{ "output", 'o', 0, G_OPTION_ARG_FILENAME, &output_path,
	  "Where to save, instead of NAME.csv.gz", "RECORDING" },
	{ "repeats", 'n', 0, G_OPTION_ARG_INT, &repeats, "How often to make the gesture (10)",
	  "N" },
	{ "seconds", 0, 0, G_OPTION_ARG_INT, &seconds, "How long to record 'none' (60)", "N" },
	{ "subject", 0, 0, G_OPTION_ARG_FILENAME, &subject, "Who makes the gestures", "NAME" },
	{ "force", 'f', 0, G_OPTION_ARG_NONE, &force, "Replace an existing file without asking",
	  NULL },
	DEVICE_OPTION(device_name),
	{ "from", 0, 0, G_OPTION_ARG_FILENAME, &from_path,
	  "Find the repetitions in a recording, not at a keyboard", "RECORDING" },
	{ 0 },
};

COMMAND(record) = {
	.name = "record",
	.operands = "NAME",
	.summary = "Record examples of a gesture, or of typing",
	.examples =
		"Rest your hands, make the gesture when asked, and rest them again. End NAME in :left\n"
		"or :right for a gesture that differs by hand. The name 'none' records typing, which\n"
		"the model learns to ignore: type no password then. Ctrl-C saves what there is.\n\n"
		"Examples:\n"
		"  sudo motionkbd record circle\n"
		"  sudo motionkbd record -n 20 -o more.csv.gz swipe-left:right\n"
		"  sudo motionkbd record --seconds 120 none\n",
	.options = options,
	.run = run_record,
};
