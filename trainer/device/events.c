// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <unistd.h>

#include "trainer/device/events.h"
#include "trainer/device/key_names.h"
#include "trainer/util/error.h"

struct events {
	struct libevdev *device;
	struct gesture_event pending;
	bool ended;
};

struct events *events_open(const char *node, GError **error)
{
	int fd = open(node, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	struct libevdev *device = NULL;
	int status = fd < 0 ? -errno : libevdev_new_from_fd(fd, &device);
	struct events *events;

	if (status) {
		if (fd >= 0)
			close(fd);
		(void)fail(error, "cannot read %s: %s", node, g_strerror(-status));
		return NULL;
	}
	/* libevdev drops a key that was not declared at the open, and EVIOCSKEYCODE adds some. */
	for (unsigned int code = 1; code <= KEY_MAX; code++)
		libevdev_enable_event_code(device, EV_KEY, code, NULL);
	events = g_new0(struct events, 1);
	events->device = device;
	return events;
}

/* After an overflow, libevdev asks the kernel for the switch's state only in these reads. */
static void catch_up(struct libevdev *device)
{
	struct input_event input;

	while (libevdev_next_event(device, LIBEVDEV_READ_FLAG_SYNC, &input) ==
	       LIBEVDEV_READ_STATUS_SYNC)
		;
}

bool events_next(struct events *events, struct gesture_event *event)
{
	struct input_event input;
	int status;

	while ((status = libevdev_next_event(events->device, LIBEVDEV_READ_FLAG_NORMAL, &input)) >=
	       0) {
		if (status == LIBEVDEV_READ_STATUS_SYNC) {
			events->pending.slot = 0;
			catch_up(events->device);
		} else if (libevdev_event_is_code(&input, EV_MSC, MSC_SCAN)) {
			events->pending = (struct gesture_event){ .slot = input.value + 1 };
		} else if (input.type == EV_KEY && input.value) {
			events->pending.key = key_name(input.code);
		} else if (input.type == EV_SYN && events->pending.slot) {
			*event = events->pending;
			events->pending.slot = 0;
			return true;
		}
	}
	events->ended = status != -EAGAIN;
	return false;
}

bool events_hover(const struct events *events)
{
	return libevdev_get_event_value(events->device, EV_SW, SW_FRONT_PROXIMITY);
}

bool events_ended(const struct events *events)
{
	return events->ended;
}

void events_close(struct events *events)
{
	close(libevdev_get_fd(events->device));
	libevdev_free(events->device);
	g_free(events);
}
