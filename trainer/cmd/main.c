// SPDX-License-Identifier: GPL-2.0
/* Finds the subcommand, parses its options and reports its error. */
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "trainer/cmd/command.h"
#include "trainer/recording/text.h"
#include "trainer/util/error.h"
#include "trainer/util/memory.h"

#define EXIT_USAGE 2

extern const struct command *const first_command[] __asm__("__start_commands");
extern const struct command *const end_of_commands[] __asm__("__stop_commands");

static void list_commands(FILE *out)
{
	fputs("Usage: motionkbd COMMAND [OPTION...]\n\n", out);
	for (const struct command *const *at = first_command; at != end_of_commands; at++)
		fprintf(out, "  %-10s %s\n", (*at)->name, (*at)->summary);
	fputs("\n'motionkbd COMMAND --help' describes each.\n", out);
}

static int report(const struct command *command, const GError *error, int status)
{
	g_autofree char *message = text_for_terminal(error->message);

	fprintf(stderr, "motionkbd %s: %s\n", command->name, message);
	return status;
}

static bool flush_output(GError **error)
{
	if (fflush(stdout) || ferror(stdout))
		return fail(error, "cannot write the output: %s", g_strerror(errno));
	return true;
}

static int run(const struct command *command, int argc, char **argv)
{
	g_autoptr(GOptionContext) context = g_option_context_new(NULL);
	g_autofree char *name = g_strconcat("motionkbd ", command->name, NULL);
	g_autoptr(GError) error = NULL;
	g_auto(GStrv) operands = NULL;
	const GOptionEntry remaining[] = {
		{ G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL,
		  command->operands },
		{ 0 },
	};
	char *no_operands[] = { NULL };

	g_set_prgname(name);
	g_option_context_set_summary(context, command->summary);
	g_option_context_set_description(context, command->examples);
	if (command->options)
		g_option_context_add_main_entries(context, command->options, NULL);
	g_option_context_add_main_entries(context, remaining, NULL);
	if (!g_option_context_parse(context, &argc, &argv, &error))
		return report(command, error, EXIT_USAGE);
	if (!command->run(operands ?: no_operands, &error) || !flush_output(&error))
		return report(command, error, EXIT_FAILURE);
	return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
	g_autofree char *shown = NULL;

	/* Only the character set: numbers in files must not follow the user's locale. */
	setlocale(LC_CTYPE, "");
	memory_explain_shortage();
	if (argc < 2) {
		list_commands(stderr);
		return EXIT_USAGE;
	}
	if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h")) {
		list_commands(stdout);
		return EXIT_SUCCESS;
	}
	for (const struct command *const *at = first_command; at != end_of_commands; at++)
		if (!strcmp(argv[1], (*at)->name))
			return run(*at, argc - 1, argv + 1);
	shown = text_for_terminal(argv[1]);
	fprintf(stderr, "motionkbd: there is no command '%s'; try 'motionkbd --help'\n", shown);
	return EXIT_USAGE;
}
