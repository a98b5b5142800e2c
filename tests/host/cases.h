/* SPDX-License-Identifier: GPL-2.0 */
#ifndef HOST_CASES_H
#define HOST_CASES_H

#include <glib.h>

#include "trainer/util/kernel.h"

/* Adds @test for each row of a table whose rows have a name. */
#define ADD_CASES(group, cases, test)                                                     \
	for (size_t row = 0; row < ARRAY_SIZE(cases); row++) {                            \
		g_autofree char *path = g_strconcat(group, "/", (cases)[row].name, NULL); \
                                                                                          \
		g_test_add_data_func(path, &(cases)[row], test);                          \
	}

#endif
