// SPDX-License-Identifier: GPL-2.0
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "trainer/util/memory.h"

static void on_fatal(const char *domain, GLogLevelFlags level, const char *message, void *unused)
{
	if (!strstr(message, "failed to allocate")) {
		g_log_default_handler(domain, level, message, NULL);
		return;
	}
	/* Other threads may be here too, and wait. */
	flockfile(stderr);
	fprintf(stderr, "%s: out of memory\n", g_get_prgname());
	_exit(EXIT_FAILURE);
}

void memory_explain_shortage(void)
{
	/* GLib's own allocator of small blocks would abort without a word to the log. */
	g_setenv("G_SLICE", "always-malloc", TRUE);
	g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal, NULL);
}
