/* SPDX-License-Identifier: GPL-2.0 */
/* Files that the user names for a command to write. */
#ifndef UTIL_OUTPUT_H
#define UTIL_OUTPUT_H

#include <glib.h>
#include <stdbool.h>

/* The name to replace: where @path leads, so that a link stays one. NULL with errno set. */
char *output_target(const char *path);
/* Tells before the work whether output_write() can succeed, and that it will cost no recording. */
bool output_check(const char *path, GError **error);
/* Replaces @path whole or not at all. */
bool output_write(const char *path, const void *bytes, size_t length, int mode, GError **error);

#endif
