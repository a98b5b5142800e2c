// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "trainer/recording/reader.h"
#include "trainer/util/error.h"
#include "trainer/util/output.h"

char *output_target(const char *path)
{
	if (*path && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
		return g_strdup(path);
	/* Unlike realpath(), the kernel does not follow a stranger's link in /tmp. */
	if (!access(path, F_OK))
		return realpath(path, NULL);
	return *path && errno == ENOENT ? g_strdup(path) : NULL;
}

static bool fail_to_write(const char *path, GError **error)
{
	return fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

/* Only a trial finds every cause, such as a long name, a quota or a full disk. */
static bool try_beside(const char *path, GError **error)
{
	g_autofree char *target = output_target(path);
	g_autofree char *trial = target ? g_strconcat(target, ".XXXXXX", NULL) : NULL;
	int fd = trial ? g_mkstemp(trial) : -1;
	bool written;

	if (fd < 0)
		return fail_to_write(path, error);
	unlink(trial);
	written = write(fd, "", 1) == 1 || fail_to_write(path, error);
	close(fd);
	return written;
}

bool output_check(const char *path, GError **error)
{
	if (!g_file_test(path, G_FILE_TEST_EXISTS))
		return try_beside(path, error);
	if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
		return fail(error, "cannot write %s: it is not a regular file", path);
	if (access(path, R_OK))
		return fail_to_write(path, error);
	/* With its own name left out, the output takes that of the first recording. */
	if (recording_has_header(path))
		return fail(error, "that would replace the recording %s; name another file", path);
	return try_beside(path, error);
}

bool output_write(const char *path, const void *bytes, size_t length, int mode, GError **error)
{
	g_autofree char *target = output_target(path);
	g_autoptr(GError) cause = NULL;

	if (!target)
		return fail_to_write(path, error);
	return g_file_set_contents_full(target, bytes, length,
					G_FILE_SET_CONTENTS_CONSISTENT |
						G_FILE_SET_CONTENTS_DURABLE,
					mode, &cause) ||
	       fail(error, "%s is unchanged: %s", path, cause->message);
}
