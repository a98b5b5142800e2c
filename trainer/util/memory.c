// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "trainer/util/memory.h"

static void give_up(void)
{
	/* Other threads may be here too, and wait. */
	flockfile(stderr);
	fprintf(stderr, "%s: out of memory\n", g_get_prgname());
	_exit(EXIT_FAILURE);
}

static void on_fatal(const char *domain, GLogLevelFlags level, const char *message, void *unused)
{
	if (strstr(message, "failed to allocate"))
		give_up();
	g_log_default_handler(domain, level, message, NULL);
}

/* GLib's small blocks and locks call abort() themselves, past the log. */
static void on_abort(int signal)
{
	if (errno == ENOMEM)
		give_up();
}

void memory_explain_shortage(void)
{
	const struct sigaction action = { .sa_handler = on_abort, .sa_flags = SA_RESETHAND };

	g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal, NULL);
	sigaction(SIGABRT, &action, NULL);
}
