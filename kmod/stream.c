// SPDX-License-Identifier: GPL-2.0
/* Keeps messages coming while the input device is open, and takes each through the pipeline. */
#include <linux/jiffies.h>
#include <linux/slab.h>

#include "driver.h"

/* Three heartbeats, each of which may wait for the slowest sensor's next frame. */
#define SILENCE_MS (3 * MKBD_HEARTBEAT_MS + MKBD_MAX_PERIOD_US / 1000)
/* Noise on the cable spoils a transfer or two. More in a row are not retried at bus speed. */
#define MAX_BAD_TRANSFERS 8
/* Each costs time with interrupts off. This is twice what the fastest sensor needs. */
#define MAX_TRANSFERS_A_SECOND (2 * USEC_PER_SEC / MKBD_MIN_PERIOD_US)
/* The wait before a restart doubles with each failure, up to 8 s. */
#define RETRY_MS 16
#define MAX_RETRY_DOUBLINGS 9
/* A USB reset interrupts typing, so it is the last resort, and rare. */
#define FAILURES_BEFORE_RESET 8
#define RESET_INTERVAL (10 * 60 * HZ)

static void set_state(struct mkbd *mkbd, enum mkbd_stream_state state)
{
	static const struct mkbd_result nothing;

	lockdep_assert_held(&mkbd->frame_lock);

	mkbd->stream.state = state;
	if (state != MKBD_STREAM_RUNNING) {
		mkbd_steering_let_go(mkbd);
		mkbd_input_report(mkbd, &nothing);
	}
}

/* Control requests can take seconds to time out, hence the queue for long work. */
static void set_watchdog(struct mkbd_stream *stream, unsigned long delay)
{
	mod_delayed_work(system_long_wq, &stream->watchdog, delay);
}

static void fail(struct mkbd *mkbd, int error)
{
	struct mkbd_stream *stream = &mkbd->stream;
	unsigned int doublings;

	lockdep_assert_held(&mkbd->frame_lock);

	if (stream->state != MKBD_STREAM_RUNNING)
		return;

	dev_dbg(&mkbd->interface->dev, "the stream failed: %d\n", error);
	set_state(mkbd, MKBD_STREAM_FAILED);
	doublings = min_t(unsigned int, stream->failures++, MAX_RETRY_DOUBLINGS);
	set_watchdog(stream, msecs_to_jiffies(RETRY_MS << doublings));
}

static void take_message(struct mkbd *mkbd, const void *bytes, size_t length)
{
	struct mkbd_stream *stream = &mkbd->stream;
	struct mkbd_result result;
	struct mkbd_frame frame;
	const char *fault;

	fault = mkbd_receive(&mkbd->receiver, bytes, length, &frame);
	if (fault) {
		dev_dbg_ratelimited(&mkbd->interface->dev, "%s\n", fault);
		return;
	}

	stream->last_frame = jiffies;
	if (stream->settling) {
		stream->settling--;
		mkbd_receiver_restart(&mkbd->receiver);
		return;
	}

	mkbd_pipeline_feed(mkbd->pipeline, &frame, &result);
	mkbd_steering_report(mkbd, &result.control);
	mkbd_input_report(mkbd, &result);
}

/* Returns 0 if the stream can go on. */
static int take_transfer(struct mkbd *mkbd, const struct urb *urb)
{
	struct mkbd_stream *stream = &mkbd->stream;

	if (!__ratelimit(&stream->flood))
		return -EBUSY;

	switch (urb->status) {
	case 0:
		stream->bad_transfers = 0;
		take_message(mkbd, urb->transfer_buffer, urb->actual_length);
		return 0;
	case -ENOENT:
	case -ECONNRESET:
	case -ESHUTDOWN:
	case -ENODEV:
		return urb->status;
	case -EPIPE:
		stream->transfer_errors++;
		stream->halted = true;
		return urb->status;
	default:
		stream->transfer_errors++;
		return ++stream->bad_transfers < MAX_BAD_TRANSFERS ? 0 : urb->status;
	}
}

static void complete_urb(struct urb *urb)
{
	struct mkbd *mkbd = urb->context;
	unsigned long flags;
	int error;

	spin_lock_irqsave(&mkbd->frame_lock, flags);
	if (mkbd->stream.state == MKBD_STREAM_RUNNING) {
		error = take_transfer(mkbd, urb) ?: usb_submit_urb(urb, GFP_ATOMIC);
		if (error)
			fail(mkbd, error);
	}
	spin_unlock_irqrestore(&mkbd->frame_lock, flags);
}

/* Resume and reset come this way too, and must not wait for I/O to free memory. */
static int send_request(struct mkbd *mkbd, enum mkbd_request request, u16 value)
{
	return usb_control_msg_send(mkbd->udev, 0, request,
				    USB_DIR_OUT | USB_TYPE_VENDOR | USB_RECIP_INTERFACE, value,
				    mkbd->interface->cur_altsetting->desc.bInterfaceNumber, NULL, 0,
				    MKBD_CONTROL_TIMEOUT_MS, GFP_NOIO);
}

/* Cannot fail: what goes wrong is left to the watchdog. */
static void start(struct mkbd *mkbd)
{
	struct mkbd_stream *stream = &mkbd->stream;
	bool halted;
	int error, i;

	lockdep_assert_held(&stream->mutex);

	spin_lock_irq(&mkbd->frame_lock);
	halted = stream->halted;
	stream->halted = false;
	stream->bad_transfers = 0;
	stream->last_frame = jiffies;
	ratelimit_state_init(&stream->flood, HZ, MAX_TRANSFERS_A_SECOND);
	/* This keeps it out of the log. */
	ratelimit_set_flags(&stream->flood, RATELIMIT_MSG_ON_RELEASE);
	mkbd_receiver_restart(&mkbd->receiver);
	set_state(mkbd, MKBD_STREAM_RUNNING);
	set_watchdog(stream, msecs_to_jiffies(SILENCE_MS));
	spin_unlock_irq(&mkbd->frame_lock);

	error = halted ? usb_clear_halt(mkbd->udev, stream->urbs[0]->pipe) : 0;
	if (!error)
		error = send_request(mkbd, MKBD_REQUEST_SET_WAKE, stream->wake_threshold);
	for (i = 0; i < MKBD_URBS && !error; i++)
		error = usb_submit_urb(stream->urbs[i], GFP_NOIO);
	if (!error)
		error = send_request(mkbd, MKBD_REQUEST_SET_STREAM, 1);

	if (error) {
		spin_lock_irq(&mkbd->frame_lock);
		fail(mkbd, error);
		spin_unlock_irq(&mkbd->frame_lock);
	}
}

static void stop(struct mkbd *mkbd)
{
	struct mkbd_stream *stream = &mkbd->stream;
	int i;

	lockdep_assert_held(&stream->mutex);

	spin_lock_irq(&mkbd->frame_lock);
	set_state(mkbd, MKBD_STREAM_STOPPED);
	spin_unlock_irq(&mkbd->frame_lock);

	/* The watchdog takes the mutex, so it cannot be waited for. It will find nothing to do. */
	cancel_delayed_work(&stream->watchdog);
	/* A device that misses this merely fills its queue. */
	send_request(mkbd, MKBD_REQUEST_SET_STREAM, 0);
	for (i = 0; i < MKBD_URBS; i++)
		usb_kill_urb(stream->urbs[i]);
}

static bool is_started(const struct mkbd_stream *stream)
{
	lockdep_assert_held(&stream->mutex);

	return stream->users && !stream->paused;
}

static void check_for_silence(struct mkbd *mkbd)
{
	struct mkbd_stream *stream = &mkbd->stream;
	unsigned long deadline = stream->last_frame + msecs_to_jiffies(SILENCE_MS);
	unsigned long now = jiffies;

	if (time_before(now, deadline)) {
		stream->failures = 0;
		set_watchdog(stream, deadline - now);
	} else {
		fail(mkbd, -ETIMEDOUT);
	}
}

static void recover(struct mkbd *mkbd, unsigned int failures)
{
	/* Shared by all sensors, because a reset can end in a new probe. */
	static atomic64_t next_reset;
	u64 now = get_jiffies_64();

	stop(mkbd);
	start(mkbd);

	if (failures >= FAILURES_BEFORE_RESET && now >= atomic64_read(&next_reset)) {
		dev_warn(&mkbd->interface->dev, "the sensor keeps failing: resetting it\n");
		atomic64_set(&next_reset, now + RESET_INTERVAL);
		usb_queue_reset_device(mkbd->interface);
	}
}

static void run_watchdog(struct work_struct *work)
{
	struct mkbd *mkbd = container_of(work, struct mkbd, stream.watchdog.work);
	struct mkbd_stream *stream = &mkbd->stream;
	unsigned int failures = 0;

	mutex_lock(&stream->mutex);

	spin_lock_irq(&mkbd->frame_lock);
	if (stream->state == MKBD_STREAM_RUNNING) {
		check_for_silence(mkbd);
	} else if (stream->state == MKBD_STREAM_FAILED) {
		failures = stream->failures;
		stream->restarts++;
	}
	spin_unlock_irq(&mkbd->frame_lock);

	if (failures)
		recover(mkbd, failures);

	mutex_unlock(&stream->mutex);
}

int mkbd_stream_open(struct mkbd *mkbd)
{
	struct mkbd_stream *stream = &mkbd->stream;
	int error;

	/* This may call mkbd_stream_resume(), which takes the mutex. */
	error = usb_autopm_get_interface(mkbd->interface);
	if (error)
		return error;

	mutex_lock(&stream->mutex);
	if (!stream->users++ && !stream->paused)
		start(mkbd);
	mutex_unlock(&stream->mutex);
	return 0;
}

void mkbd_stream_close(struct mkbd *mkbd)
{
	struct mkbd_stream *stream = &mkbd->stream;

	mutex_lock(&stream->mutex);
	if (!--stream->users && !stream->paused)
		stop(mkbd);
	mutex_unlock(&stream->mutex);

	usb_autopm_put_interface(mkbd->interface);
}

void mkbd_stream_pause(struct mkbd *mkbd)
{
	struct mkbd_stream *stream = &mkbd->stream;

	mutex_lock(&stream->mutex);
	if (is_started(stream))
		stop(mkbd);
	stream->paused = true;
	mutex_unlock(&stream->mutex);
}

void mkbd_stream_resume(struct mkbd *mkbd)
{
	struct mkbd_stream *stream = &mkbd->stream;

	/* The start may come later: after a failure, or from the open that woke the device. */
	spin_lock_irq(&mkbd->frame_lock);
	stream->settling = DIV_ROUND_UP(MKBD_SETTLE_US, mkbd->sensor.period_us);
	spin_unlock_irq(&mkbd->frame_lock);

	mutex_lock(&stream->mutex);
	if (stream->paused && stream->users)
		start(mkbd);
	stream->paused = false;
	mutex_unlock(&stream->mutex);
}

/* An armed control could not tell an idle device from a stalled one. */
static int send_wake(struct mkbd *mkbd, u16 threshold)
{
	if (!is_started(&mkbd->stream))
		return 0;
	return send_request(mkbd, MKBD_REQUEST_SET_WAKE,
			    READ_ONCE(mkbd->steering.armed) ? 0 : threshold);
}

void mkbd_stream_renew_wake(struct mkbd *mkbd)
{
	mutex_lock(&mkbd->stream.mutex);
	send_wake(mkbd, mkbd->stream.wake_threshold);
	mutex_unlock(&mkbd->stream.mutex);
}

int mkbd_stream_set_wake(struct mkbd *mkbd, u16 threshold)
{
	struct mkbd_stream *stream = &mkbd->stream;
	int error;

	mutex_lock(&stream->mutex);
	error = send_wake(mkbd, threshold);
	if (!error)
		WRITE_ONCE(stream->wake_threshold, threshold);
	mutex_unlock(&stream->mutex);
	return error;
}

static void destroy_stream(void *data)
{
	struct mkbd_stream *stream = data;
	int i;

	cancel_delayed_work_sync(&stream->watchdog);
	for (i = 0; i < MKBD_URBS; i++)
		usb_free_urb(stream->urbs[i]);
}

int mkbd_stream_init(struct mkbd *mkbd, const struct usb_endpoint_descriptor *endpoint)
{
	/* No message fills its last packet, so one that is too long shows as such. */
	size_t size = round_up(mkbd_message_size(mkbd_cells(&mkbd->sensor)), MKBD_USB_PACKET_SIZE);
	unsigned int pipe = usb_rcvintpipe(mkbd->udev, usb_endpoint_num(endpoint));
	struct mkbd_stream *stream = &mkbd->stream;
	struct device *dev = &mkbd->interface->dev;
	int error, i;

	mutex_init(&stream->mutex);
	INIT_DELAYED_WORK(&stream->watchdog, run_watchdog);
	stream->wake_threshold = MKBD_WAKE_THRESHOLD;

	error = devm_add_action_or_reset(dev, destroy_stream, stream);
	if (error)
		return error;

	for (i = 0; i < MKBD_URBS; i++) {
		void *buffer = devm_kzalloc(dev, size, GFP_KERNEL);

		stream->urbs[i] = usb_alloc_urb(0, GFP_KERNEL);
		if (!buffer || !stream->urbs[i])
			return -ENOMEM;

		usb_fill_int_urb(stream->urbs[i], mkbd->udev, pipe, buffer, size, complete_urb,
				 mkbd, endpoint->bInterval);
	}
	return 0;
}
