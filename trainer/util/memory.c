// SPDX-License-Identifier: GPL-2.0
#include <glib.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "trainer/util/memory.h"

u64 memory_cap(void)
{
	struct rlimit all, data;

	getrlimit(RLIMIT_AS, &all);
	getrlimit(RLIMIT_DATA, &data);
	return min(all.rlim_cur, data.rlim_cur);
}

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
	g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal, NULL);
}
