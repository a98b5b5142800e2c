// SPDX-License-Identifier: GPL-2.0
#include <signal.h>

#include "trainer/device/feed.h"
#include "trainer/recording/reader.h"

#define WAIT_MS 40

static const int ending_signals[] = { SIGINT, SIGTERM, SIGHUP };
static volatile sig_atomic_t interrupted;

struct feed {
	struct tap *tap;
	struct recording_reader *reader;
	bool closing;
	double speed;
	u32 frame_us;
	/* By the monotonic clock: when the last frame came, or was due. */
	gint64 came_us;
	struct sigaction usual[ARRAY_SIZE(ending_signals)];
};

static void interrupt(int signal)
{
	interrupted = true;
}

static struct feed *new_feed(struct tap *tap, struct recording_reader *reader)
{
	const struct sigaction action = { .sa_handler = interrupt, .sa_flags = SA_RESTART };
	struct feed *feed;

	if (!tap && !reader)
		return NULL;
	feed = g_new0(struct feed, 1);
	feed->tap = tap;
	feed->reader = reader;
	feed->came_us = g_get_monotonic_time();
	interrupted = false;
	for (size_t i = 0; i < ARRAY_SIZE(ending_signals); i++)
		sigaction(ending_signals[i], &action, &feed->usual[i]);
	return feed;
}

struct feed *feed_from_device(const struct device *device, GError **error)
{
	return new_feed(tap_open(device->bus, device->address, error), NULL);
}

struct feed *feed_from_recording(const char *path, bool closing, GError **error)
{
	struct feed *feed = new_feed(NULL, recording_open(path, NULL, error));

	if (feed)
		feed->closing = closing;
	return feed;
}

void feed_pace(struct feed *feed, double speed)
{
	feed->speed = speed;
}

const struct mkbd_geometry *feed_geometry(const struct feed *feed)
{
	return feed->tap ? tap_geometry(feed->tap) : recording_geometry(feed->reader);
}

u64 feed_lost_frames(const struct feed *feed)
{
	return feed->tap ? tap_counts(feed->tap)->lost : 0;
}

bool feed_is_silent(const struct feed *feed)
{
	return feed->tap && g_get_monotonic_time() - feed->came_us > TAP_SILENT_MS * 1000;
}

static enum feed_status next_live(struct feed *feed, struct mkbd_frame *frame, GError **error)
{
	switch (tap_read(feed->tap, WAIT_MS, frame, error)) {
	case TAP_FRAME:
		feed->came_us = g_get_monotonic_time();
		return FEED_FRAME;
	case TAP_NOTHING:
		return FEED_WAITING;
	default:
		return FEED_FAILED;
	}
}

/* After a pause it goes on from there, and does not rush to catch up. */
static void wait_until_due(struct feed *feed, const struct mkbd_frame *frame)
{
	u32 step_us = frame->flags & MKBD_FLAG_NEW_STREAM ? 0 : frame->time_us - feed->frame_us;
	gint64 now_us = g_get_monotonic_time();

	feed->frame_us = frame->time_us;
	feed->came_us = MAX(feed->came_us + step_us / feed->speed, now_us - WAIT_MS * 1000);
	if (feed->came_us > now_us)
		g_usleep(feed->came_us - now_us);
}

static enum feed_status next_recorded(struct feed *feed, struct mkbd_frame *frame, GError **error)
{
	const struct recording_row *row;
	GError *fault = NULL;

	do
		row = recording_next(feed->reader, &fault);
	while (row && row->closing && !feed->closing);
	if (fault) {
		g_propagate_error(error, fault);
		return FEED_FAILED;
	}
	if (!row)
		return FEED_ENDED;
	*frame = row->frame;
	if (feed->speed)
		wait_until_due(feed, frame);
	return FEED_FRAME;
}

enum feed_status feed_next(struct feed *feed, struct mkbd_frame *frame, GError **error)
{
	if (interrupted)
		return FEED_ENDED;
	return feed->tap ? next_live(feed, frame, error) : next_recorded(feed, frame, error);
}

enum feed_status feed_wait(struct feed *feed)
{
	g_usleep(WAIT_MS * 1000);
	return interrupted ? FEED_ENDED : FEED_WAITING;
}

void feed_close(struct feed *feed)
{
	if (feed->tap)
		tap_close(feed->tap);
	recording_close(feed->reader);
	for (size_t i = 0; i < ARRAY_SIZE(ending_signals); i++)
		sigaction(ending_signals[i], &feed->usual[i], NULL);
	g_free(feed);
}
